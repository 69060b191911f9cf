"""Foes, and how they stand together."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.text.cleaning import fold


class Foe(Struct, frozen=True, omit_defaults=True):
    kind: str
    health: int
    max_health: int
    encounter: int
    attack: int | None = None
    letter: str = ""
    removed: bool = False  # by a GM, so no Fix brings it back
    loot: int = 1  # how many rolls it leaves

    @property
    def name(self) -> str:
        if not self.letter:
            return self.kind
        return f"{self.kind[: limits.NAME_LENGTH - 2].rstrip()} {self.letter}"

    @property
    def standing(self) -> bool:
        return self.health > 0 and not self.removed


def lined_up(foes: Sequence[Foe]) -> list[Foe]:
    """The foes as they can stand together: few enough, and twins told apart by letters."""
    if len(foes) > limits.STANDING_FOES:
        raise Refusal(
            f"Up to {limits.STANDING_FOES} foes can stand at once, and that would make "
            f"{len(foes)}. Remove some with /encounter edit."
        )
    line = list(foes)
    for index, foe in enumerate(line):
        others = line[:index] + line[index + 1 :]
        twins = [other for other in others if fold(other.kind) == fold(foe.kind)]
        clashes = any(fold(other.name) == fold(foe.name) for other in line[:index])
        if clashes or (twins and not foe.letter):
            line[index] = _lettered(foe, max((twin.letter for twin in twins), default=""), others)
    return line


def _lettered(foe: Foe, last_letter: str, others: Sequence[Foe]) -> Foe:
    """The next free letter after the last one standing."""
    letters = sorted(ascii_uppercase, key=lambda letter: letter <= last_letter)
    taken = {fold(other.name) for other in others}
    options = (replace(foe, letter=letter) for letter in letters)
    return next(option for option in options if fold(option.name) not in taken)
