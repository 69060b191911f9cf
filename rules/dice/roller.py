"""Throwing an expression's dice, keeping every face for the player to see."""

import operator
from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from rules import limits
from rules.chance import Die
from rules.dice.expression import (
    D66,
    Brackets,
    Condition,
    Dice,
    Expression,
    Operation,
    Rule,
    Selection,
    Signed,
    Term,
)
from rules.refusal import Refusal

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Status(Enum):
    KEPT = auto()
    DROPPED = auto()
    REROLLED = auto()


class Face(Struct, gc=False):
    value: int
    status: Status = Status.KEPT
    exploded: bool = False
    success: bool = False


class Pool(Struct, frozen=True):
    dice: Dice
    faces: list[Face]
    total: int


class Result(Struct, frozen=True):
    """A total and its working: the expression's own text, with each pool in its place."""

    total: int
    working: list[str | Pool]
    success: bool | None


def roll(expression: Expression, die: Die) -> list[Result]:
    """One result for each repeat."""
    roller = _Roller(die)
    results = []
    for _ in range(expression.repeats):
        working: list[str | Pool] = []
        total = roller.evaluate(expression.term, working)
        success = None if expression.target is None else total >= expression.target
        results.append(Result(total, working, success))
    return results


class _Roller:
    def __init__(self, die: Die) -> None:
        self._die = die
        self._throws = 0

    def evaluate(self, term: Term, working: list[str | Pool]) -> int:
        match term:
            case Dice():
                pool = self._pool(term)
                working.append(pool)
                return pool.total
            case Operation(left, symbol, right):
                first = self.evaluate(left, working)
                working.append(f" {symbol} ")
                second = self.evaluate(right, working)
                if symbol == "/" and second == 0:
                    raise Refusal(f"{right} came to 0, and nothing can be divided by zero.")
                return _OPERATIONS[symbol](first, second)
            case Signed(sign, operand):
                working.append(sign)
                return _OPERATIONS[sign](0, self.evaluate(operand, working))
            case Brackets(inner):
                working.append("(")
                value = self.evaluate(inner, working)
                working.append(")")
                return value
        working.append(str(term))
        return term

    def _pool(self, dice: Dice) -> Pool:
        faces = kept = self._throw(dice, dice.count)
        for modifier in dice.modifiers:
            if isinstance(modifier, Selection):
                _select(modifier, kept)
            elif modifier.kind == "cs":
                return Pool(dice, faces, _count(dice.condition_of(modifier), kept))
            else:
                faces = self._throw_again(dice, modifier, faces)
            kept = [face for face in faces if face.status is Status.KEPT]
        return Pool(dice, faces, sum([face.value for face in kept]))

    def _throw(self, dice: Dice, count: int) -> list[Face]:
        self._throws += count * dice.throws_per_die
        if self._throws > limits.DICE_THROWS:
            raise Refusal(
                f"One command throws up to {limits.DICE_THROWS:,} dice, counting repeats, "
                "rerolls and explosions. Roll fewer at a time."
            )
        die = self._die
        if dice.sides == D66:
            return [Face(10 * die(6) + die(6)) for _ in range(count)]
        faces = dice.faces
        sides, below_lowest = len(faces), faces[0] - 1
        return [Face(below_lowest + die(sides)) for _ in range(count)]

    def _throw_again(self, dice: Dice, rule: Rule, faces: list[Face]) -> list[Face]:
        """Explode or reroll. Each new face goes right after the one that caused it."""
        applies = dice.condition_of(rule)
        after = []
        for face in faces:
            after.append(face)
            while after[-1].status is Status.KEPT and applies(after[-1].value):
                if rule.kind == "!":
                    after[-1].exploded = True
                else:
                    after[-1].status = Status.REROLLED
                after += self._throw(dice, 1)
                if rule.kind == "ro":
                    break
        return after


def _select(selection: Selection, kept: list[Face]) -> None:
    highest_first = selection.kind in ("kh", "dl")
    ranked = sorted(kept, key=operator.attrgetter("value"), reverse=highest_first)
    for face in ranked[selection.kept(len(kept)) :]:
        face.status = Status.DROPPED


def _count(condition: Condition, kept: list[Face]) -> int:
    for face in kept:
        face.success = condition(face.value)
    return sum(face.success for face in kept)
