"""The action roll: one rule for tasks, traps, attacks, Fix and the odds."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct

from rules import limits
from rules.chance import Die
from rules.refusal import Refusal
from rules.rulesets.house import HouseRules
from rules.rulesets.schema import Ability, Ruleset
from rules.sheets.sheet import Sheet, burden
from rules.text.lists import split_list
from rules.text.matching import Named, find, is_word

NO_ITEMS = "none"
TAGGED_ITEMS = "auto"

# Typed as a comma-separated list, or ticked on a form.
ItemChoice = str | Sequence[str]


class Aptitude(NamedTuple):
    """What a character brings to one ability's rolls."""

    score: int
    overload: int


class Bonus(Struct, frozen=True, omit_defaults=True):
    """Everything that is added to the dice."""

    ability: str
    score: int
    items: tuple[str, ...] = ()
    from_items: int = 0
    modifier: int = 0
    overload: int = 0

    @property
    def total(self) -> int:
        return self.score + self.from_items + self.modifier - self.overload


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


def throw_dice(die: Die) -> tuple[int, int]:
    return die(6), die(6)


def aptitudes(game: Ruleset, house: HouseRules, sheet: Sheet) -> dict[str, Aptitude]:
    carrying = burden(game, house, sheet)
    return {
        key: Aptitude(score, carrying.excess if key in carrying.hinders else 0)
        for key, score in sheet.abilities.items()
    }


def named_items(choice: ItemChoice | None, carried: Collection[Named]) -> tuple[str, ...]:
    """The carried items that the player named. Two of one name count once."""
    if isinstance(choice, str):
        choice = () if is_word(choice, NO_ITEMS) else split_list(choice, carried)
    if choice and not carried:
        raise Refusal("This character carries nothing. Leave items out, or use /item add first.")
    return tuple(dict.fromkeys(find(name, carried, "carried item").name for name in choice or ()))


def bonus_for(
    house: HouseRules, ability: Ability, aptitude: Aptitude, items: tuple[str, ...], modifier: int
) -> Bonus:
    limits.check_modifier(modifier)
    from_items = min(len(items), house.item_cap or len(items))
    return Bonus(ability.name, aptitude.score, items, from_items, modifier, aptitude.overload)


def judge(house: HouseRules, thrown: int, bonus: Bonus, stakes: Stakes) -> Verdict:
    total = thrown + bonus.total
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
    if foe_attack is None or house.miss_damage == "margin":
        return margin
    return foe_attack if house.miss_damage == "fixed" else min(margin, foe_attack)
