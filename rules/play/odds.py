"""Exact chances, from running the real rule over every throw of the dice."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from math import nextafter

from msgspec.structs import replace

from rules.play.checks import Bonus, Stakes, Verdict, judge, ways_to_throw
from rules.rulesets.house import HouseRules


def success_chance(house: HouseRules, bonus: Bonus, stakes: Stakes) -> Fraction:
    wins = (ways for verdict, ways in verdicts(house, bonus, stakes) if verdict.success)
    return Fraction(sum(wins), ways_to_throw(bonus.edge).total())


def verdicts(house: HouseRules, bonus: Bonus, stakes: Stakes) -> list[tuple[Verdict, int]]:
    """Each way that the roll can go, and how many throws lead to it."""
    added = bonus.total
    return [
        (judge(house, kept + added, stakes, bonus.armour), ways)
        for kept, ways in ways_to_throw(bonus.edge).items()
    ]


def is_stalemate(house: HouseRules, bonus: Bonus, stakes: Stakes) -> bool:
    """Armour can make a foe harmless that is still too strong to wound."""
    return not any(each.dealt or each.suffered for each, _ in verdicts(house, bonus, stakes))


def victory_chance(house: HouseRules, bonus: Bonus, foes: Sequence[Stakes], health: int) -> float:
    """The chance of felling the foes alone, in order, attacking until one side drops.

    It is exactly 0 or 1 only when the fight can end in just one way.
    """

    @cache
    def by_own_health(place: int, foe_health: int) -> list[float]:
        if foe_health > 0:
            stakes = replace(foes[place], difficulty=foe_health)
            return _chances(house, bonus, stakes, health, partial(by_own_health, place))
        if place + 1 == len(foes):
            return [1.0] * (health + 1)
        return by_own_health(place + 1, foes[place + 1].difficulty or 0)

    return by_own_health(-1, 0)[health]


def _chances(
    house: HouseRules,
    bonus: Bonus,
    stakes: Stakes,
    health: int,
    against: Callable[[int], list[float]],
) -> list[float]:
    """The chance of victory at each own health from 0 up, against the foe as it stands."""
    outcomes = verdicts(house, bonus, stakes)
    misses = [(verdict.suffered, ways) for verdict, ways in outcomes if verdict.suffered]
    # A wounded foe only gets easier, so whoever cannot be hurt now never will be.
    if not misses:
        return [0.0] * (health + 1) if is_stalemate(house, bonus, stakes) else against(0)
    foe_health = stakes.difficulty or 0
    hits = [(against(foe_health - each.dealt), ways) for each, ways in outcomes if each.dealt]
    # Ties change nothing, so only the other throws share the chance.
    decisive = sum(ways for _, ways in misses) + sum(ways for _, ways in hits)
    almost_certain = nextafter(1, 0)
    chances = [0.0]
    for own in range(1, health + 1):
        total = 0.0
        for afterwards, ways in hits:
            total += ways * afterwards[own]
        for cost, ways in misses:
            if cost < own:
                total += ways * chances[own - cost]
        chances.append(min(total / decisive, almost_certain))
    return chances
