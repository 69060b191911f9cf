"""The rooms that a game has, and the two ways on from each."""

import tomllib
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count, cycle

from msgspec import convert
from msgspec.structs import replace

from rules import limits
from rules.chance import Die, draw
from rules.delves.delve import Delve, Way
from rules.dice.random_tables import roll_table
from rules.play.risk import Danger
from rules.rulesets.file import bundled, bundled_source
from rules.rulesets.schema import Room, RoomKind, Ruleset
from rules.text.cleaning import fold
from rules.text.matching import exactly

_LENDER = "undead-adventures"
# Each way as a kind of room, and whether it is rich. No fork has a way that is simply better.
_Fork = tuple[tuple[RoomKind, bool], tuple[RoomKind, bool]]
_FIRST: _Fork = ("fight", False), ("fight", True)
_BREATHER: _Fork = ("rest", False), ("find", False)
_LAST: _Fork = ("boss", False), ("boss", True)
_PERILS: tuple[_Fork, ...] = (("trap", False), ("fight", False)), (("fight", True), ("trap", False))
_PUZZLES: tuple[_Fork, ...] = (
    (("obstacle", False), ("fight", True)),
    (("fight", False), ("obstacle", False)),
)
_ROOMS_TO_A_BREATHER = 5
_DIFFICULTY_SHIFTS: dict[Danger, int] = {"easy": -1, "fair": 0, "deadly": 1}


def fork(game: Ruleset, die: Die, delve: Delve) -> tuple[Way, ...]:
    """The ways into the next room, each among those that have been offered least."""
    seen, ways, shift = Counter(delve.seen), [], _DIFFICULTY_SHIFTS[delve.danger]
    for kind, rich in _pattern(die, len(delve.trail) + 1, delve.length):
        rooms = _rooms_of(game, "obstacle" if kind == "find" and not game.loot else kind)
        least = min(seen[each.hint] for each in rooms)
        room = draw(die, [each for each in rooms if seen[each.hint] == least])[1]
        seen[room.hint] += delve.length  # so that the other way is another room, if there is one
        means = (replace(it, difficulty=max(1, it.difficulty + shift)) for it in room.means)
        ways.append(Way(replace(room, means=tuple(means)), rich))
    return tuple(ways)


def with_monsters(game: Ruleset) -> Ruleset:
    return game if game.monsters else bundled(_LENDER)


def random_name(game: Ruleset, die: Die, is_taken: Callable[[str], object]) -> str:
    table = exactly("Name", game.random) or exactly("Name", bundled(_LENDER).random)
    assert table
    for _ in range(5):
        name = roll_table(table.entries, die)[1][: limits.NAME_LENGTH - 6]
        if not is_taken(name):
            return name
    return next(each for number in count(2) if not is_taken(each := f"{name} {number}"))


def _pattern(die: Die, depth: int, length: int) -> _Fork:
    to_go = length - depth
    if depth == 1 or to_go == 0:
        return _FIRST if to_go else _LAST
    if to_go % _ROOMS_TO_A_BREATHER == 1:
        return _BREATHER
    return draw(die, _PUZZLES if to_go % 2 else _PERILS)[1]


def _rooms_of(game: Ruleset, kind: RoomKind) -> list[Room]:
    """For a kind that the game has none of, the bundled ones, with abilities by position."""
    if own := [room for room in game.rooms if room.kind == kind]:
        return own
    keys = dict(zip(bundled(_LENDER).ability_names, cycle(game.ability_names)))
    return [
        replace(room, means=tuple(replace(it, ability=keys[fold(it.ability)]) for it in room.means))
        for room in _bundled_rooms()
        if room.kind == kind
    ]


@cache
def _bundled_rooms() -> tuple[Room, ...]:
    return convert(tomllib.loads(bundled_source("delve"))["rooms"], tuple[Room, ...])
