"""The sum of an action roll, and how it is judged."""

from collections import Counter
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from msgspec import Struct

from rules import limits
from rules.chance import Die
from rules.refusal import Refusal
from rules.rulesets.house import HouseRules, Rules
from rules.rulesets.trackers import modifier_to
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet, burden, trackers_of

Source = Literal["ability", "item", "item_cap", "modifier", "overload", "curse", "tracker"]
Edge = Literal["advantage", "disadvantage"]


class BonusTerm(Struct, frozen=True, array_like=True, omit_defaults=True):
    source: Source
    value: int
    name: str = ""  # of an item or a tracker


BonusTerms = tuple[BonusTerm, ...]


class Bonus(Struct, frozen=True, omit_defaults=True):
    """Everything that a character brings to a roll."""

    ability: str
    terms: BonusTerms
    edge: Edge | None = None
    armour: int = 0

    @property
    def total(self) -> int:
        return sum([term.value for term in self.terms])

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.terms if term.source == "item")

    @property
    def modifier(self) -> int:
        return sum(term.value for term in self.terms if term.source == "modifier")


class ActionDice(Struct, frozen=True, array_like=True):
    thrown: tuple[int, ...]
    kept: tuple[int, ...]


class Stakes(Struct, frozen=True, omit_defaults=True):
    """What the roll is up against. An attack is dangerous unless it is made from safety."""

    difficulty: int | None = None
    dangerous: bool = False
    attack: bool = False
    foe_attack: int | None = None


class Verdict(Struct, frozen=True, omit_defaults=True):
    total: int
    success: bool | None = None  # None when there was no difficulty to judge by
    dealt: int = 0
    suffered: int = 0
    absorbed: int = 0  # what armour spared them besides


def throw_dice(die: Die, edge: Edge | None = None, already: tuple[int, ...] = ()) -> ActionDice:
    """Only the dice that are missing are thrown, so a Fix of the edge keeps those it has."""
    thrown = already or (die(6), die(6))
    if edge and len(thrown) == 2:
        thrown = (*thrown, die(6))
    return ActionDice(thrown, _kept(thrown, edge))


def _kept(thrown: tuple[int, ...], edge: Edge | None) -> tuple[int, ...]:
    if edge is None:
        return thrown[:2]
    dropped = thrown.index(min(thrown) if edge == "advantage" else max(thrown))
    return thrown[:dropped] + thrown[dropped + 1 :]


@cache
def ways_to_throw(edge: Edge | None = None) -> Counter[int]:
    """How many throws keep each sum."""
    throws = product(range(1, 7), repeat=3 if edge else 2)
    return Counter(sum(_kept(thrown, edge)) for thrown in throws)


def innate_terms(rules: Rules, sheet: Sheet) -> dict[str, BonusTerms]:
    """What a character brings to each ability's rolls, whatever the player chooses."""
    innate: dict[str, BonusTerms] = {
        key: (BonusTerm("ability", score),) for key, score in sheet.abilities.items()
    }
    carrying = burden(rules, sheet)
    for key in innate.keys() & carrying.hinders if carrying.excess else ():
        innate[key] += (BonusTerm("overload", -carrying.excess),)
    for item in (each for each in sheet.items if each.bonus < 0):
        for key in (each for each in innate if item.ability in (None, each)):
            innate[key] += (BonusTerm("curse", item.bonus, item.name),)
    for tracker, key in product(trackers_of(rules.game, sheet) + rules.trackers, innate):
        if modifier := modifier_to(tracker, key):
            innate[key] += (BonusTerm("tracker", modifier, tracker.name),)
    return innate


class Intent(NamedTuple):
    """What the player chose."""

    ability: str
    items: Items = ()
    modifier: int = 0
    edge: Edge | None = None


def bonus_for(house: HouseRules, intent: Intent, innate: BonusTerms, armour: int) -> Bonus:
    limits.check_modifier(intent.modifier)
    score, *unasked = innate
    terms = [BonusTerm("item", item.bonus, item.name) for item in intent.items if item.bonus >= 0]
    if house.item_cap and (over := sum(term.value for term in terms) - house.item_cap) > 0:
        terms.append(BonusTerm("item_cap", -over))
    if intent.modifier:
        terms.append(BonusTerm("modifier", intent.modifier))
    return Bonus(intent.ability, (score, *terms, *unasked), intent.edge, armour)


def judge(house: HouseRules, total: int, stakes: Stakes, armour: int = 0) -> Verdict:
    if stakes.difficulty is None:
        if stakes.dangerous:
            raise Refusal("A dangerous roll needs a difficulty to fail against. Add one.")
        return Verdict(total)
    margin = total - stakes.difficulty
    if margin >= 0:
        return Verdict(total, success=True, dealt=margin if stakes.attack else 0)
    cost = _miss_cost(house, -margin, stakes.foe_attack) if stakes.dangerous else 0
    absorbed = min(cost, armour)
    return Verdict(total, success=False, suffered=cost - absorbed, absorbed=absorbed)


def _miss_cost(house: HouseRules, margin: int, foe_attack: int | None) -> int:
    if foe_attack is None or house.miss_damage in (None, "margin"):
        return margin
    return foe_attack if house.miss_damage == "fixed" else min(margin, foe_attack)
