"""How health moves, step by step, and what it would be had one step been different."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.ids import EntryId

# `revive` is a GM's healing, which reaches the dead. `set` is a GM's edit of a foe.
StepKind = Literal["damage", "heal", "revive", "set"]


class Step(NamedTuple):
    """A rest heals by the maximum, a level by 1, and a new maximum by 0."""

    kind: StepKind
    amount: int  # as dealt or given, even if there was less to take or to mend
    maximum: int  # in force from this step on

    def applied_to(self, health: int) -> int:
        if self.kind == "damage":
            return max(0, health - self.amount)
        if self.kind == "set":
            return self.amount
        return min(health + self.amount, self.maximum) if health or self.kind == "revive" else 0


class PastStep(NamedTuple):
    at: EntryId  # for a Fix, the roll whose step it replaces
    step: Step
    before: int


class History(NamedTuple):
    """A creature's health, and its steps as they were written, from before any that was fixed."""

    health: int
    maximum: int
    steps: Sequence[PastStep] = ()


class Harm(Struct, frozen=True, array_like=True):
    """What a roll or a Fix did to someone's health."""

    before: int
    left: int
    lethal: bool = False  # it led to death, though a GM may have revived them since

    @property
    def fatal(self) -> bool:
        return self.before > 0 and self.left == 0

    @property
    def revived(self) -> bool:
        return self.before == 0 and self.left > 0


def harm(health: int, damage: int) -> Harm:
    return Harm(health, max(0, health - damage), lethal=damage >= health)


def corrected(history: History, roll_id: EntryId, damage: int) -> Harm:
    """The health that there would be now, had that roll dealt this damage."""
    start = history.steps[0].before if history.steps else history.health
    recorded = {past.at: past.step for past in history.steps}
    was = _replayed(start, recorded)[-1]
    course = _replayed(start, recorded | {roll_id: Step("damage", damage, history.maximum)})
    since_the_roll = course[1 + sum(at < roll_id for at in recorded) :]
    would_be = course[-1]
    if would_be == was:
        would_be = history.health
    elif would_be:
        # The two agree unless the record has a gap, from an erasure or a Fix by version 1.0.0.
        would_be = max(0, min(would_be + history.health - was, history.maximum))
    return Harm(history.health, would_be, lethal=0 in since_the_roll)


def _replayed(start: int, steps: Mapping[EntryId, Step]) -> list[int]:
    in_order = (steps[at] for at in sorted(steps))
    return list(accumulate(in_order, lambda health, step: step.applied_to(health), initial=start))
