"""The ability and items that an attack uses, and what is remembered for the next one."""

from typing import NamedTuple

from rules.play.checks import TAGGED_ITEMS, ItemChoice, named_items
from rules.rulesets.schema import Ability, Ruleset
from rules.sheets.items import counts_by_default
from rules.sheets.sheet import Sheet, Stance
from rules.text.cleaning import fold
from rules.text.matching import is_word


class Approach(NamedTuple):
    ability: Ability
    items: tuple[str, ...]
    uncounted: tuple[str, ...]
    stance: Stance


def approach(
    game: Ruleset, sheet: Sheet, ability: str | None = None, items: ItemChoice | None = None
) -> Approach:
    """Combine what the player says now with what they said before."""
    before = sheet.stance or Stance()
    usual = _usual_ability(game, sheet, before)
    chosen = game.ability(ability) if ability else usual
    tagged = tuple(item.name for item in sheet.items if counts_by_default(game, item, chosen.key))

    named: tuple[str, ...] | None
    if isinstance(items, str) and is_word(items, TAGGED_ITEMS):
        named = None
    elif items is not None:
        named = named_items(items, sheet.items)
    elif chosen == usual and before.items is not None:
        carried = {fold(item.name): item.name for item in sheet.items}
        named = tuple(carried[fold(name)] for name in before.items if fold(name) in carried)
    else:
        named = None

    counted = tagged if named is None else named
    uncounted = () if named is None else tuple(name for name in tagged if name not in named)
    stance = Stance(chosen.key if ability else before.ability, named)
    return Approach(chosen, counted, uncounted, stance)


def _usual_ability(game: Ruleset, sheet: Sheet, stance: Stance) -> Ability:
    if stance.ability:
        return game.ability(stance.ability)
    return max(game.abilities, key=lambda ability: sheet.abilities[ability.key])
