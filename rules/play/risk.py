"""The chance that anyone dies in a fight.

The party takes turns in order, each with their usual attack, at the foe with the least health,
and nobody flees. Every throw is judged by the rule that resolves a real roll.
"""

import bisect
import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product, takewhile
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules import limits
from rules.play.checks import Bonus, Edge, Intent, Stakes, ways_to_throw
from rules.play.foes import Foe
from rules.play.odds import is_stalemate, verdicts, victory_chance
from rules.play.rolls import attack_stakes, intended_bonus
from rules.play.stance import approach
from rules.rulesets.house import HouseRules, Rules
from rules.sheets.sheet import Sheet

Danger = Literal["easy", "fair", "deadly"]
RISKS: dict[Danger, float] = {"easy": 0.02, "fair": 0.10, "deadly": 0.40}

# With this many fights, an estimate is within 3 points all but once in ten thousand.
_FIGHTS = 4500
_FIGHTS_WHILE_SIZING = 700
# Enormous fights are sampled less, so that an answer always comes quickly.
_ROLLS_PER_FIGHT = 80
_NEAR_ENOUGH = 0.01


class Fighter(NamedTuple):
    health: int
    bonus: Bonus


class Risk(NamedTuple):
    chance: float
    points: int  # how far off it may be, of 100; 0 if it is exact


def fighter(rules: Rules, sheet: Sheet) -> Fighter:
    plan = approach(rules.game, sheet)
    return Fighter(sheet.health, intended_bonus(rules, sheet, Intent(plan.ability.key, plan.items)))


def risk(
    house: HouseRules, party: Sequence[Fighter], foes: Sequence[Foe], fights: int = _FIGHTS
) -> Risk:
    in_order = sorted(foes, key=lambda foe: foe.health)
    stakes = list(
        takewhile(
            lambda foe: not all(is_stalemate(house, each.bonus, foe) for each in party),
            (attack_stakes(foe.health, foe, safe=False) for foe in in_order),
        )
    )
    if len(party) == 1:
        return Risk(1 - victory_chance(house, party[0].bonus, stakes, party[0].health), 0)
    throws = [_Throws(house, party, each) for each in stakes]
    if all(min(map(min, foe[foe.health])) >= 0 for foe in throws):
        return Risk(0, 0)
    deaths, played = _play(party, throws, fights)
    return Risk(deaths / played, min(100, ceil(200 / math.sqrt(played))))


def sized(
    house: HouseRules,
    party: Sequence[Fighter],
    standing: Sequence[Foe],
    new: Sequence[Foe],
    danger: Danger,
) -> list[Foe]:
    """The new foes, their health moved as little and as evenly as brings the risk nearest."""

    def moved(total: int, tilt: int) -> list[Foe]:
        """`tilt` passes health from the first to the last, for risks between two totals."""
        shifts = [(total + place) // len(new) for place in range(len(new))]
        shifts[0] -= tilt
        shifts[-1] += tilt
        healths = (
            max(1, min(foe.health + by, limits.HEALTH)) for foe, by in zip(new, shifts, strict=True)
        )
        return [
            replace(foe, health=each, max_health=each)
            for foe, each in zip(new, healths, strict=True)
        ]

    @cache
    def excess(total: int, tilt: int) -> float:
        foes = [*standing, *moved(total, tilt)]
        return risk(house, party, foes, _FIGHTS_WHILE_SIZING).chance - RISKS[danger]

    bonuses, healths = [each.bonus.total for each in party], [foe.health for foe in new]
    lowest = len(new) * (min(bonuses) + min(ways_to_throw()) - max(healths))
    highest = len(new) * (max(bonuses) + max(ways_to_throw()) - min(healths))
    over = lowest + bisect.bisect(range(lowest, highest), 0.0, key=lambda total: excess(total, 0))
    tilts = (1, -1, 2) if len(new) > 1 else ()
    options = [(0, 0), (over - 1, 0), (over, 0), *product((over - 1, over - 2), tilts), (over, -1)]
    near = (each for each in options if abs(excess(*each)) <= _NEAR_ENOUGH + RISKS[danger] / 20)
    return moved(*(next(near, None) or min(options, key=lambda each: abs(excess(*each)))))


class _Throws(dict[int, list[tuple[int, ...]]]):
    """By one foe's health, then by fighter: what each throw deals, or if negative, costs."""

    def __init__(self, house: HouseRules, party: Sequence[Fighter], stakes: Stakes) -> None:
        self._house, self._attack = house, stakes.foe_attack
        self._bonuses = [(each.bonus.total, each.bonus.edge, each.bonus.armour) for each in party]
        self.health = stakes.difficulty or 0

    def __missing__(self, health: int) -> list[tuple[int, ...]]:
        self[health] = [
            _results(self._house, health - total, self._attack, edge, armour)
            for total, edge, armour in self._bonuses
        ]
        return self[health]


@lru_cache(maxsize=2048)
def _results(
    house: HouseRules, needed: int, attack: int | None, edge: Edge | None, armour: int
) -> tuple[int, ...]:
    """Only what the dice themselves must reach matters, so fighters and foes share these."""
    stakes = Stakes(needed, dangerous=True, attack=True, foe_attack=attack)
    judged = verdicts(house, Bonus("", (), edge, armour), stakes)
    return tuple(each.dealt - each.suffered for each, ways in judged for _ in range(ways))


def _play(party: Sequence[Fighter], foes: Sequence[_Throws], fights: int) -> tuple[int, int]:
    """How many fights had a death, of how many. The chance is seeded, and is no real die."""
    draw, ways = random.Random(0).random, ways_to_throw().total()
    healths, size = [each.health for each in party], len(party)
    deaths, rolls, most_rolls = 0, 0, fights * _ROLLS_PER_FIGHT
    for played in range(fights):
        own, turn, alive = healths.copy(), 0, True
        for foe in foes:
            health = foe.health
            while health > 0 and alive:
                if (rolls := rolls + 1) > most_rolls:
                    return (deaths, played) if played else (1, 1)
                if (result := foe[health][turn][int(draw() * ways)]) >= 0:
                    health -= result
                else:
                    own[turn] += result
                    alive = own[turn] > 0
                turn = (turn + 1) % size
        deaths += not alive
    return deaths, fights
