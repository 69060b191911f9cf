"""A dice expression as understood. `str()` of any part is its echo."""

import operator
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

_COMPARISONS = {
    "=": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
_TENS_AND_ONES = tuple(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7))

FATE = "F"
PERCENT = "%"
D66 = "66"


class Condition(Struct, frozen=True):
    comparison: str
    value: int

    def __call__(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.value))

    def __str__(self) -> str:
        return f"{self.comparison.removeprefix('=')}{self.value}"


class Selection(Struct, frozen=True):
    """Keep or drop the highest or lowest dice."""

    kind: Literal["kh", "kl", "dh", "dl"]
    count: int

    def kept(self, dice: int) -> int:
        return min(self.count, dice) if self.kind[0] == "k" else dice - self.count

    def __str__(self) -> str:
        return f"{self.kind}{self.count}"


class Rule(Struct, frozen=True):
    """Explode, reroll once, reroll until clear, or count successes."""

    kind: Literal["!", "ro", "rr", "cs"]
    condition: Condition | None  # None: the highest face

    def __str__(self) -> str:
        return f"{self.kind}{self.condition or ''}"


class Dice(Struct, frozen=True):
    count: int
    sides: str
    modifiers: tuple[Selection | Rule, ...] = ()

    @property
    def faces(self) -> Sequence[int]:
        """Every face, lowest first."""
        if self.sides == FATE:
            return (-1, 0, 1)
        if self.sides == D66:
            return _TENS_AND_ONES
        return range(1, 101 if self.sides == PERCENT else int(self.sides) + 1)

    @property
    def throws_per_die(self) -> int:
        return 2 if self.sides == D66 else 1

    def condition_of(self, rule: Rule) -> Condition:
        return rule.condition or Condition("=", self.faces[-1])

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{''.join(map(str, self.modifiers))}"


class Signed(Struct, frozen=True):
    sign: str
    operand: "Term"

    def __str__(self) -> str:
        return f"{self.sign}{self.operand}"


class Operation(Struct, frozen=True):
    left: "Term"
    symbol: str
    right: "Term"

    def __str__(self) -> str:
        return f"{self.left} {self.symbol} {self.right}"


class Brackets(Struct, frozen=True):
    inner: "Term"

    def __str__(self) -> str:
        return f"({self.inner})"


Term = int | Dice | Signed | Operation | Brackets


class Expression(Struct, frozen=True):
    term: Term
    repeats: int = 1
    target: int | None = None
    note: str = ""

    def __str__(self) -> str:
        """The echo, which leaves the note out."""
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        target = "" if self.target is None else f" vs {self.target}"
        return f"{repeats}{self.term}{target}"


def with_modifier(term: Term, modifier: int) -> Term:
    return Operation(term, "+" if modifier > 0 else "-", abs(modifier)) if modifier else term


TWO_D6 = Expression(Dice(2, "6"))
