"""Every step of each character's and foe's health, for a Fix to replay."""

from typing import Literal

from rules import limits
from rules.ids import CharacterId, EntryId
from rules.play.health import PastStep, Step
from rules.refusal import Refusal
from storage.records.scope import Scope

Creature = tuple[Literal["character", "foe"], int]

_OF_CREATURE = "kind = :kind AND record = :record AND voided_by IS NULL"


class HealthSteps:
    def __init__(self, scope: Scope) -> None:
        self._execute = scope.connection.execute
        self._unwritten: list[tuple[Creature, Step, int]] = []

    def take(self, creature: Creature, step: Step, before: int) -> int:
        """Returns the health after the step, which is written with the action's entry."""
        self._unwritten.append((creature, step, before))
        return step.applied_to(before)

    def write(self, entry_id: EntryId, at: EntryId) -> None:
        for creature, step, before in self._unwritten:
            self._execute(
                "INSERT INTO health_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                (*creature, entry_id, at, *step, before),
            )
        self._unwritten.clear()

    def since(self, creature: Creature, roll_id: EntryId) -> list[PastStep]:
        """From the roll on, or from any earlier one that has been fixed since."""
        first, most = roll_id, limits.REPLAYED_STEPS
        while True:
            rows = self._execute(
                f"""SELECT at, step, amount, maximum, before FROM health_steps
                    WHERE {_OF_CREATURE} AND entry >= :first ORDER BY entry LIMIT :most + 1""",
                {"kind": creature[0], "record": creature[1], "first": first, "most": most},
            ).fetchall()
            earliest = min((row[0] for row in rows), default=first)
            if len(rows) > most:
                break
            if earliest >= first:
                return [PastStep(at, Step(*step), before) for at, *step, before in rows]
            first = earliest
        raise Refusal(
            f"A Fix replays up to {most:,} changes of health, and that roll is further back. "
            "Use /char heal, /char hurt or /encounter edit."
        )

    def was_alive_after(self, character_id: CharacterId, entry_id: int) -> bool:
        query = f"SELECT 1 FROM health_steps WHERE {_OF_CREATURE} AND entry > :entry AND before > 0"
        values = {"kind": "character", "record": character_id, "entry": entry_id}
        return self._execute(query, values).fetchone() is not None

    def void(self, creature: Creature, first_entry_id: int, by_entry_id: int) -> None:
        """Any later steps changed nothing, and must not start to once that one is gone."""
        self._execute(
            f"UPDATE health_steps SET voided_by = :by WHERE {_OF_CREATURE} AND entry >= :first",
            {
                "kind": creature[0],
                "record": creature[1],
                "first": first_entry_id,
                "by": by_entry_id,
            },
        )

    def restore(self, creature: Creature, undo_id: EntryId) -> None:
        query = """UPDATE health_steps SET voided_by = NULL
                   WHERE kind = ? AND record = ? AND voided_by = ?"""
        self._execute(query, (*creature, undo_id))
