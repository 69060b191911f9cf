"""The one source of chance."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# Given a number of sides, returns a face from 1 up. Tests hand in a scripted one.
Die = Callable[[int], int]


class Throw(NamedTuple):
    sides: int
    face: int


_LARGEST_IN_A_BYTE = 255
_BYTES_AT_A_TIME = 256
_NONE_LEFT: Iterator[int] = iter(())
_unused_faces: dict[int, Iterator[int]] = {}  # by sides


def fair_die(sides: int) -> int:
    """From the operating system, in batches, since asking it costs more than all else in a roll."""
    if sides > _LARGEST_IN_A_BYTE:
        return secrets.randbelow(sides) + 1
    while not (face := next(_unused_faces.get(sides, _NONE_LEFT), 0)):
        _unused_faces[sides] = iter(faces_from(secrets.token_bytes(_BYTES_AT_A_TIME), sides))
    return face


def faces_from(noise: bytes, sides: int) -> list[int]:
    """The few highest bytes are thrown away, as they would favour the low faces."""
    usable = 256 - 256 % sides
    return [byte % sides + 1 for byte in noise if byte < usable]


def draw(die: Die, entries: Sequence[T]) -> tuple[Throw, T]:
    """Roll on a table, with a die as large as the table is long."""
    face = die(len(entries))
    return Throw(len(entries), face), entries[face - 1]
