"""The sum of an action roll, and how it is judged."""

from collections import Counter
from functools import cache
from itertools import product
from typing import Literal

from msgspec import Struct

from rules import limits
from rules.chance import Die
from rules.refusal import Refusal
from rules.rulesets.house import HouseRules, Rules
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet, burden

Source = Literal["ability", "item", "item_cap", "modifier", "overload"]


class BonusTerm(Struct, frozen=True, array_like=True, omit_defaults=True):
    source: Source
    value: int
    name: str = ""  # of an item


BonusTerms = tuple[BonusTerm, ...]


class Bonus(Struct, frozen=True):
    """Everything that is added to the dice."""

    ability: str
    terms: BonusTerms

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


def throw_dice(die: Die) -> ActionDice:
    faces = die(6), die(6)
    return ActionDice(faces, faces)


@cache
def ways_to_throw() -> Counter[int]:
    """How many throws keep each sum."""
    return Counter(map(sum, product(range(1, 7), repeat=2)))


def innate_terms(rules: Rules, sheet: Sheet) -> dict[str, BonusTerms]:
    """What a character brings to each ability's rolls, whatever the player chooses."""
    carrying = burden(rules, sheet)
    overload = (BonusTerm("overload", -carrying.excess),) if carrying.excess else ()
    return {
        key: (BonusTerm("ability", score), *(overload if key in carrying.hinders else ()))
        for key, score in sheet.abilities.items()
    }


def bonus_for(
    house: HouseRules, ability: str, innate: BonusTerms, items: Items, modifier: int
) -> Bonus:
    limits.check_modifier(modifier)
    score, *hindrances = innate
    terms = [score, *(BonusTerm("item", 1, item.name) for item in items)]
    if house.item_cap and len(items) > house.item_cap:
        terms.append(BonusTerm("item_cap", house.item_cap - len(items)))
    if modifier:
        terms.append(BonusTerm("modifier", modifier))
    return Bonus(ability, (*terms, *hindrances))


def judge(house: HouseRules, total: int, stakes: Stakes) -> Verdict:
    if stakes.difficulty is None:
        if stakes.dangerous:
            raise Refusal("A dangerous roll needs a difficulty to fail against. Add one.")
        return Verdict(total)
    margin = total - stakes.difficulty
    if margin >= 0:
        return Verdict(total, success=True, dealt=margin if stakes.attack else 0)
    cost = _miss_cost(house, -margin, stakes.foe_attack) if stakes.dangerous else 0
    return Verdict(total, success=False, suffered=cost)


def _miss_cost(house: HouseRules, margin: int, foe_attack: int | None) -> int:
    if foe_attack is None or house.miss_damage in (None, "margin"):
        return margin
    return foe_attack if house.miss_damage == "fixed" else min(margin, foe_attack)
