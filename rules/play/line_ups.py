"""A list of foes in the book's own notation: `Lich H14 A4, 4 Skeleton`."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules import limits
from rules.chance import Die
from rules.play.foes import Foe
from rules.play.tables import RolledMonsters, monster_choices, roll_monsters
from rules.refusal import Refusal
from rules.rulesets.schema import Monster, Ruleset
from rules.text.cleaning import excerpt, one_line
from rules.text.lists import split_list
from rules.text.matching import Named, exactly, in_any_number, without_label

_NUMBERS = re.compile(r"(?:(?:^| )\(?(?:h ?[0-9]{1,4}|a ?[0-9]{1,4})\)?)+$", re.IGNORECASE)
_COUNTS = (
    re.compile(r"(?P<count>[0-9]{1,4}) ?(?:[x×] | |×)(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?: x| ?×) ?(?P<count>[0-9]{1,4})", re.IGNORECASE),
)


class Wanted(NamedTuple):
    name: str | None
    number: int = 1
    health: int | None = None
    attack: int | None = None


def read_line_up(game: Ruleset, text: str) -> list[Wanted]:
    choices = monster_choices(game)
    if exactly(text, choices) and "," not in without_label(text):
        return [Wanted(text)]
    pieces = split_list(text, choices)
    limits.within(len(pieces), 1, limits.STANDING_FOES, "The number of foes")
    wanted = [
        Wanted(piece) if exactly(piece, choices) else _read(one_line(piece), choices)
        for piece in pieces
    ]
    limits.within(
        sum(each.number for each in wanted), 1, limits.STANDING_FOES, "The number of foes"
    )
    return wanted


def has_numbers(text: str) -> bool:
    return any(_NUMBERS.search(one_line(piece)) for piece in split_list(text))


def roll_line_up(game: Ruleset, die: Die, line_up: Iterable[Wanted]) -> RolledMonsters:
    rolled = []
    for name, count, health, attack in line_up:
        if attack is not None:
            limits.within(attack, 1, limits.HEALTH, "A foe's attack")
        rolled += [
            (throws, replace(monster, attack=attack or monster.attack))
            for throws, monster in roll_monsters(game, die, count, name, health)
        ]
    return rolled


def as_foes(monsters: Iterable[Monster], encounter: int = 0) -> list[Foe]:
    return [Foe(each.name, each.health, each.health, encounter, each.attack) for each in monsters]


def _read(piece: str, choices: Collection[Named]) -> Wanted:
    piece, count = _counted(piece, _COUNTS[1:])
    numbers = found[0] if (found := _NUMBERS.search(piece)) else ""
    scores = {letter.lower(): int(n) for letter, n in re.findall(r"([a-zA-Z]) ?([0-9]+)", numbers)}
    name, more = _counted(piece.removesuffix(numbers), _COUNTS)
    if not name:
        raise Refusal(f"“{excerpt(piece)}” needs a name before it, with no comma: Lich H14 A4.")
    count = limits.within(count * more, 1, limits.STANDING_FOES, "The number of foes")
    known = in_any_number(name, choices)
    return Wanted(known.name if known else name, count, scores.get("h"), scores.get("a"))


def _counted(text: str, patterns: Sequence[re.Pattern[str]]) -> tuple[str, int]:
    found = next(filter(None, (each.fullmatch(text) for each in patterns)), None)
    return (found["name"], int(found["count"])) if found else (text, 1)
