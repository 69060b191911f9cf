"""Version 1's journal, a batch at a time: its events, and the steps of health that they tell of."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import json

from storage.migrations.version_1_events import OldEvent, converted_event

_AT_A_TIME = 2000
_PROGRESS_EVERY = 100_000

# A step's columns from `at` on, with whose it is.
StepRow = tuple[str, int, int, str, int, int, int]


def convert_journal(connection: sqlite3.Connection, say: Callable[[str], None]) -> int:
    """Returns how many entries there were."""
    (total,) = connection.execute("SELECT count(*) FROM old_journal").fetchone()
    converter, done = _Converter(connection), 0
    old = connection.execute("SELECT * FROM old_journal ORDER BY id")
    while batch := old.fetchmany(_AT_A_TIME):
        for row in batch:
            converter.add(*row)
        done += len(batch)
        if done % _PROGRESS_EVERY == 0 or done == total:
            say(f"Converted {done:,} of {total:,} log entries.")
    return done


class _Converter:
    """Holds a few numbers for each character and table, and nothing for each entry."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._health: dict[int, int] = {}
        self._maximum = _first_maximums(connection)
        self._sessions = Counter[int]()
        self._with_erasures = set[int]()
        connection.execute("CREATE TABLE old_call_notes (table_id, note, UNIQUE (table_id, note))")

    def add(
        self,
        entry_id: int,
        table_id: int,
        interaction: int,
        time: int,
        actor: int | None,
        on_behalf_of: int | None,
        kind: str,
        status: str,
        rolled_dice: int,
        once: str | None,
        fixes: int | None,
        data: bytes,
    ) -> None:
        old: OldEvent = json.decode(data)
        self._sessions[table_id] += kind == "SessionEnded" and status != "undone"
        if kind == "SessionEnded" and old["type"] == "Erased":
            old = {"type": kind, "number": self._sessions[table_id]}
        event, character = converted_event(old), old.get("character")
        answers_call = bool(once and once.startswith("call:"))
        if kind == "Erased":
            self._with_erasures.add(table_id)
        # Undone, an answer is known only by its note, and an erased call no longer has that.
        may_answer = status == "undone" and kind == "Rolled" and table_id in self._with_erasures
        note = None if answers_call or may_answer or fixes else self._own_note(table_id, old)
        if once and answers_call:
            once = self._answer_key(table_id, once, character)
        self._connection.execute(
            """INSERT INTO journal (id, table_id, interaction, time, actor, on_behalf_of, character,
                                    kind, status, rolled_dice, once, fixes, note, event, audience)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'table')""",
            (
                *(entry_id, table_id, interaction, time, actor, on_behalf_of, character),
                *(event["type"], status, rolled_dice, once, fixes, note, json.encode(event)),
            ),
        )
        if old["type"] == "Undid":
            self._note_undo(entry_id, old["entry"])
        if status != "undone":
            self._connection.executemany(
                "INSERT INTO health_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                [
                    (whose, record, entry_id, *rest)
                    for whose, record, *rest in self._steps(fixes or entry_id, old, on_behalf_of)
                ],
            )

    def _note_undo(self, undo_id: int, undone_id: int) -> None:
        """Any steps since the undone entry changed nothing, and must not start to now."""
        execute, ids = self._connection.execute, {"undo": undo_id, "undone": undone_id}
        execute("UPDATE journal SET undone_by = :undo WHERE id = :undone", ids)
        for kind, record, health in execute(
            """SELECT kind, record, json_extract(CAST(earlier AS TEXT), '$.health')
               FROM old_changes WHERE entry = :undone""",
            ids,
        ).fetchall():
            execute(
                """UPDATE health_steps SET voided_by = :undo
                   WHERE kind = :kind AND record = :record AND entry > :undone""",
                ids | {"kind": kind, "record": record},
            )
            if kind == "character" and record in self._health:
                self._health[record] = health

    def _own_note(self, table_id: int, old: OldEvent) -> str | None:
        """An answer to a call held a copy of the GM's note, even once it was undone."""
        note: str = old.get("note") or old.get("text") or old.get("attempt", {}).get("note", "")
        if note and old["type"] == "Called":
            query = "INSERT OR IGNORE INTO old_call_notes VALUES (?, ?)"
            self._connection.execute(query, (table_id, note))
        elif note and old["type"] == "Rolled":
            query = "SELECT 1 FROM old_call_notes WHERE table_id = ? AND note = ?"
            note = "" if self._connection.execute(query, (table_id, note)).fetchone() else note
        return note or None

    def _answer_key(self, table_id: int, once: str, character: int | None) -> str | None:
        """A call was answered once by each person, and is now once by each character."""
        key = f"{once.rpartition(':')[0]}:{character}"
        query = "SELECT 1 FROM journal WHERE table_id = ? AND once = ? AND status != 'undone'"
        taken = self._connection.execute(query, (table_id, key)).fetchone()
        return None if taken or character is None else key

    def _steps(self, at: int, old: OldEvent, on_behalf_of: int | None) -> Iterator[StepRow]:
        who = old.get("character", 0)
        match old:
            case {"type": "Rolled"}:
                yield from self._steps_of_roll(at, old)
            case {"type": "HealthChanged", "cause": cause, "before": before}:
                maximum = self._maximum[who] = old["maximum"]
                self._health[who] = old["after"]
                step = "damage" if cause in ("hurt", "strike") else "heal"
                step = "revive" if cause == "heal" and (on_behalf_of or not before) else step
                amount = maximum if cause == "rest" else old["amount"]
                yield "character", who, at, step, amount, maximum, before
            case {"type": "PartyRested", "characters": party}:
                for each in party:
                    yield from self._healing(each, at, self._maximum.get(each, 0))
            case {"type": "Levelled", "gain": "health"}:
                self._maximum[who] = self._maximum.get(who, 0) + 1
                yield from self._healing(who, at, 1)
            case {"type": "Edited", "field": "Maximum health"}:
                self._maximum[who] = old["after"]
                yield from self._healing(who, at, 0)
            case {"type": "FoeEdited", "after": after}:
                yield "foe", old["foe"], at, "set", after, after, old["before"]

    def _steps_of_roll(self, at: int, old: OldEvent) -> Iterator[StepRow]:
        who, (damage, _, left, before, _) = old["character"], old["harm"]
        self._health[who] = left
        if damage or "fixes" in old:
            yield "character", who, at, "damage", damage, self._maximum.get(who, 0), before
        for wound in filter(None, (old.get("target"), old.get("spared"))):
            damage, _, _, before, _ = wound["harm"]
            yield "foe", wound["foe"], at, "damage", damage, before, before

    def _healing(self, who: int, at: int, amount: int) -> Iterator[StepRow]:
        """Health is unknown until a character's first roll, and no Fix replays from earlier."""
        if before := self._health.get(who):
            maximum = self._maximum.get(who, before)
            self._health[who] = min(before + amount, maximum)
            yield "character", who, at, "heal", amount, maximum, before


def _first_maximums(connection: sqlite3.Connection) -> dict[int, int]:
    """Each character's maximum health as it was made, from today's and every change to it."""
    maximums = dict(
        connection.execute(
            """SELECT record, json_extract(CAST(earlier AS TEXT), '$.max_health')
               FROM old_journal CROSS JOIN old_changes ON entry = id
               WHERE old_journal.kind = 'Deleted' AND earlier IS NOT NULL
               UNION ALL
               SELECT id, json_extract(CAST(sheet AS TEXT), '$.max_health') FROM old_characters
               WHERE sheet IS NOT NULL"""
        )
    )
    for (data,) in connection.execute(
        """SELECT event FROM old_journal
           WHERE kind IN ('Levelled', 'Edited') AND status != 'undone' ORDER BY id DESC"""
    ):
        old = json.decode(data)
        if old.get("field") == "Maximum health":
            maximums[old["character"]] = old["before"]
        elif old.get("gain") == "health" and old["character"] in maximums:
            maximums[old["character"]] -= 1
    return maximums
