"""Fix: the same dice, judged again, with all that followed played out once more."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.chance import Die
from rules.ids import EntryId, FoeId
from rules.play.checks import Bonus, Edge, Intent, Stakes, Verdict, bonus_for, judge, throw_dice
from rules.play.foes import Foe
from rules.play.health import History, corrected
from rules.play.rolls import Roll, Wound, attack_stakes
from rules.play.stance import tagged_items
from rules.refusal import Refusal
from rules.rulesets.house import Rules
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item, Items, countable
from rules.sheets.sheet import Sheet
from rules.sheets.typed_items import TAGGED_ITEMS, ItemChoice, named_items
from rules.text.matching import is_word


class Correction(NamedTuple):
    """None leaves that part of the roll as it is."""

    ability: str | None = None
    items: ItemChoice | None = None
    modifier: int | None = None
    difficulty: str | None = None
    dangerous: bool | None = None
    cancel: bool = False
    edge: Edge | Literal["none"] | None = None


class Opponent(NamedTuple):
    id: FoeId
    foe: Foe
    history: History


class Scene(NamedTuple):
    """A roll as it was last judged, and those whose health a Fix of it can move."""

    roll_id: EntryId
    roll: Roll
    sheet: Sheet
    history: History
    former: Opponent | None = None  # whom it was judged against
    target: Opponent | None = None  # whom it is to be judged against


class Rejudged(NamedTuple):
    roll: Roll
    spared: Wound | None  # the foe that is no longer the target


def rejudge(rules: Rules, scene: Scene, correction: Correction, die: Die) -> Rejudged:
    attempt, former, target = scene.roll.attempt, scene.former, scene.target
    bonus, stakes = _bonus(rules, scene, correction), _stakes(rules.game, scene, correction)
    attempt = replace(attempt, dice=throw_dice(die, bonus.edge, attempt.dice.thrown))
    verdict = judge(rules.house, sum(attempt.dice.kept) + bonus.total, stakes, bonus.armour)
    if correction.cancel:
        verdict = Verdict(verdict.total)

    def wound(opponent: Opponent, damage: int) -> Wound:
        hurt = corrected(opponent.history, scene.roll_id, damage)
        return Wound(opponent.id, opponent.foe.name, hurt, opponent.foe.removed)

    hurt = corrected(scene.history, scene.roll_id, verdict.suffered)
    struck = wound(target, verdict.dealt) if target else None
    spared = wound(former, 0) if former and _changes_target(scene) else None
    return Rejudged(Roll(attempt, bonus, stakes, verdict, hurt, struck), spared)


def countable_items(game: Ruleset, roll: Roll, sheet: Sheet) -> Items:
    """What was counted can stay counted as it was, even if it was used up or edited since."""
    carried = {item.key: item for item in sheet.items}
    counted = {it.key: replace(carried.get(it.key, it), bonus=it.bonus) for it in _counted(roll)}
    return countable(game, (counted | carried | counted).values())


def _counted(roll: Roll) -> Items:
    return tuple(Item(it.name, bonus=it.value) for it in roll.bonus.terms if it.source == "item")


def _bonus(rules: Rules, scene: Scene, correction: Correction) -> Bonus:
    game, before = rules.game, scene.roll.bonus
    ability = game.ability(correction.ability).key if correction.ability else before.ability
    if (innate := scene.roll.attempt.innate.get(ability)) is None:
        name = game.ability_name(ability)
        raise Refusal(f"The game had no {name} when that was rolled. Roll it again.")
    choice = correction.items
    if choice is None:
        items = _counted(scene.roll)
    elif isinstance(choice, str) and is_word(choice, TAGGED_ITEMS):
        items = tagged_items(game, scene.sheet, ability)
    else:
        items = named_items(game, choice, countable_items(game, scene.roll, scene.sheet))
    modifier = before.modifier if correction.modifier is None else correction.modifier
    edge = None if correction.edge == "none" else correction.edge or before.edge
    return bonus_for(rules.house, Intent(ability, items, modifier, edge), innate, before.armour)


def _stakes(game: Ruleset, scene: Scene, correction: Correction) -> Stakes:
    stakes = scene.roll.stakes
    if scene.target and _changes_target(scene):
        # The dice meet the foe as it stood then, so that later rolls keep their meaning.
        foe_id, foe, _ = scene.target
        defense = scene.roll.attempt.defenses.get(foe_id, foe.health)
        stakes = attack_stakes(defense, foe, safe=stakes.attack and not stakes.dangerous)
    if correction.difficulty:
        stakes = replace(stakes, difficulty=game.difficulty(correction.difficulty))
    if correction.dangerous is not None:
        stakes = replace(stakes, dangerous=correction.dangerous)
    return stakes


def _changes_target(scene: Scene) -> bool:
    return (scene.former and scene.former.id) != (scene.target and scene.target.id)
