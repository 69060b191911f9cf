"""The one source of chance."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# Given a number of sides, returns a face from 1 up. Tests hand in a scripted one.
Die = Callable[[int], int]


class Throw(NamedTuple):
    sides: int
    face: int


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def draw(die: Die, entries: Sequence[T]) -> tuple[Throw, T]:
    """Roll on a table, with a die as large as the table is long."""
    face = die(len(entries))
    return Throw(len(entries), face), entries[face - 1]
