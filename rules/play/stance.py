"""The ability and items that an attack uses, and what is remembered for the next one."""

from typing import NamedTuple

from rules.rulesets.schema import Ability, Ruleset
from rules.sheets.items import Items, countable, counts_by_default
from rules.sheets.sheet import Sheet, Stance
from rules.sheets.typed_items import TAGGED_ITEMS, ItemChoice, named_items
from rules.text.cleaning import fold
from rules.text.matching import is_word


class Approach(NamedTuple):
    ability: Ability
    items: Items
    uncounted: tuple[str, ...]
    stance: Stance


def approach(
    game: Ruleset, sheet: Sheet, ability: str | None = None, items: ItemChoice | None = None
) -> Approach:
    """Combine what the player says now with what they said before."""
    before = sheet.stance or Stance()
    usual = _usual_ability(game, sheet, before)
    chosen = game.ability(ability) if ability else usual
    tagged = tagged_items(game, sheet, chosen.key)
    remembered = chosen.key if ability else before.ability

    if items is None and chosen == usual and before.items is not None:
        carried = {item.key: item for item in countable(game, sheet.items)}
        named = tuple(carried[fold(name)] for name in before.items if fold(name) in carried)
    elif items is None or (isinstance(items, str) and is_word(items, TAGGED_ITEMS)):
        return Approach(chosen, tagged, (), Stance(remembered))
    else:
        named = named_items(game, items, sheet.items)
    uncounted = tuple(item.name for item in tagged if item not in named)
    return Approach(chosen, named, uncounted, Stance(remembered, tuple(it.name for it in named)))


def tagged_items(game: Ruleset, sheet: Sheet, ability: str) -> Items:
    return tuple([item for item in sheet.items if counts_by_default(game, item, ability)])


def _usual_ability(game: Ruleset, sheet: Sheet, stance: Stance) -> Ability:
    if stance.ability:
        return next(ability for ability in game.abilities if ability.key == stance.ability)
    return max(game.abilities, key=lambda ability: sheet.abilities[ability.key])
