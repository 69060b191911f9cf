"""How many foes a room holds, and how much health they have.

A foe's health is the party's usual bonus plus a lead, in tenths. The leads are tuned with
`python -m benchmarks.survival`.
"""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from msgspec.structs import replace

from rules import limits
from rules.chance import Die
from rules.delves.delve import Delve, Way
from rules.delves.rooms import with_monsters
from rules.play.risk import Danger
from rules.play.tables import roll_monsters
from rules.rulesets.schema import Monster, Ruleset


class _Leads(NamedTuple):
    first_fight: int
    boss: int
    crowd: float  # added each time that the party doubles, since its wounded can stand back


_LEADS: dict[Danger, _Leads] = {
    "easy": _Leads(53, 66, 5),
    "fair": _Leads(61, 78, 5),
    "deadly": _Leads(70, 86, 3.5),
}
_RISE_TO_THE_BOSS = 10
_RICH = 10
_ALARM = 3
ALARM_FOR_FLEEING = 2


def foes_of(
    game: Ruleset, die: Die, delve: Delve, way: Way, mights: Sequence[int]
) -> list[Monster]:
    """One for each living member. `delve` is as it stands before the room."""
    leads = _LEADS[delve.danger]
    usual = 10 * sum(mights) // len(mights) + round(leads.crowd * log2(len(mights)))
    rise = _RISE_TO_THE_BOSS * len(delve.trail) // (delve.length - 1)
    rolled = [each for _, each in roll_monsters(with_monsters(game), die, len(mights), None, None)]
    healths = [usual + leads.first_fight + rise + _RICH * way.rich] * len(rolled)
    if way.room.kind == "boss":
        rolled[0] = replace(rolled[0], name=way.room.foe or rolled[0].name, about="")
        healths = [usual + leads.first_fight] * len(rolled)
        healths[0] = usual + leads.boss + _ALARM * delve.alarm + _RICH * way.rich
    return [
        replace(monster, health=max(1, min((tenths + die(10) - 1) // 10, limits.HEALTH)))
        for monster, tenths in zip(rolled, healths, strict=True)
    ]
