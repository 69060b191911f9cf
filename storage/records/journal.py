"""One table's journal: the log, and the earlier states that undo restores."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import json

from rules.events import ALWAYS_UNDOABLE, Event, Rolled, characters_in
from rules.play.foes import Foe
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet
from storage.engine.database import Connection
from storage.records.characters import decode_sheet
from storage.records.foes import decode_foe
from storage.records.pile import decode_items
from storage.records.scope import Scope

decode_event = json.Decoder(Event).decode

# A `noted` entry changed nothing in the game, so undo passes over it.
Status = Literal["noted", "stands", "undone"]

_COLUMNS = "journal.id, time, actor, on_behalf_of, status, rolled_dice, event"


class Stamp(NamedTuple):
    """Who made an entry, and when."""

    interaction_id: int
    time: int
    actor_id: int
    on_behalf_of: int | None
    rolled_dice: bool


class Entry(NamedTuple):
    id: int
    time: int
    actor_id: int | None
    on_behalf_of: int | None
    status: Status
    rolled_dice: bool
    event: Event


@dataclass
class EarlierState:
    """Records as they were before an entry. None: the record did not exist."""

    sheets: dict[int, Sheet | None] = field(default_factory=dict)
    foes: dict[int, Foe | None] = field(default_factory=dict)
    pile: Items | None = None


def was_recorded(connection: Connection, interaction_id: int) -> bool:
    query = "SELECT 1 FROM journal WHERE interaction = ?"
    return connection.execute(query, (interaction_id,)).fetchone() is not None


class Journal:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def append(self, stamp: Stamp, event: Event, once: str | None) -> int:
        """Store the event, with the earlier state of all that this action has saved."""
        scope = self._scope
        status = "stands" if scope.changes or isinstance(event, ALWAYS_UNDOABLE) else "noted"
        fixes = event.fixes if isinstance(event, Rolled) else None
        entry_id = scope.connection.execute(
            """INSERT INTO journal (table_id, interaction, time, actor, on_behalf_of, rolled_dice,
                                    kind, status, once, fixes, event)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (scope.table_id, *stamp, type(event).__name__, status, once, fixes, json.encode(event)),
        ).lastrowid
        assert entry_id
        if scope.changes:
            scope.connection.executemany(
                "INSERT INTO changes (entry, kind, record, earlier) VALUES (?, ?, ?, ?)",
                [(entry_id, *record, earlier) for record, earlier in scope.changes.items()],
            )
        return entry_id

    def has(self, once: str) -> bool:
        query = "SELECT 1 FROM journal WHERE table_id = ? AND once = ?"
        return bool(self._scope.connection.execute(query, (self._scope.table_id, once)).fetchone())

    def get(self, entry_id: int) -> Entry | None:
        return self._newest("id = ?", entry_id)

    def newest_change(self) -> Entry | None:
        return self._newest("status = 'stands'")

    def newest_roll(self) -> Entry | None:
        return self._newest("kind = 'Rolled' AND fixes IS NULL AND status != 'undone'")

    def newest_fix(self, roll_id: int) -> Entry | None:
        return self._newest("fixes = ? AND status != 'undone'", roll_id, index="journal_fixes")

    def session_ends(self) -> list[int]:
        """The entries that ended a session. The session in play is the one after the last."""
        rows = self._scope.connection.execute(
            """SELECT id FROM journal INDEXED BY journal_sessions
               WHERE table_id = ? AND kind = 'SessionEnded' AND status != 'undone' ORDER BY id""",
            (self._scope.table_id,),
        )
        return [entry_id for (entry_id,) in rows]

    def session(self, number: int) -> list[Entry]:
        bounds = [0, *self.session_ends(), 2**63 - 1]
        rows = self._scope.connection.execute(
            f"SELECT {_COLUMNS} FROM journal WHERE table_id = ? AND id > ? AND id <= ? ORDER BY id",
            (self._scope.table_id, bounds[number - 1], bounds[number]),
        )
        return [_entry(*row) for row in rows]

    def rollers_since(self, entry_id: int) -> set[int]:
        rows = self._scope.connection.execute(
            """SELECT DISTINCT json_extract(CAST(event AS TEXT), '$.character') FROM journal
               WHERE table_id = ? AND id > ? AND kind = 'Rolled' AND fixes IS NULL
                 AND status != 'undone'""",
            (self._scope.table_id, entry_id),
        )
        return {character_id for (character_id,) in rows}

    def earlier_state(self, entry: Entry) -> EarlierState | None:
        """None once the earlier state has expired or been erased."""
        rows = self._scope.connection.execute(
            "SELECT kind, record, earlier FROM changes WHERE entry = ?", (entry.id,)
        ).fetchall()
        state = EarlierState()
        for kind, record_id, earlier in rows:
            if kind == "character":
                state.sheets[record_id] = decode_sheet(earlier) if earlier else None
            elif kind == "foe":
                state.foes[record_id] = decode_foe(earlier) if earlier else None
            else:
                state.pile = decode_items(earlier)
        had_none = isinstance(entry.event, ALWAYS_UNDOABLE) and not characters_in(entry.event)
        return state if rows or had_none else None

    def later_change(self, entry: Entry, character_id: int) -> tuple[Entry, int] | None:
        """The newest standing change to a character since the entry, with its channel."""
        row = self._scope.connection.execute(
            f"""SELECT channel, {_COLUMNS} FROM changes
                JOIN journal ON journal.id = entry JOIN tables ON tables.id = table_id
                WHERE changes.kind = 'character' AND record = ? AND entry > ?
                  AND status = 'stands' AND server = ?
                ORDER BY entry DESC LIMIT 1""",
            (character_id, entry.id, self._scope.server_id),
        ).fetchone()
        return (_entry(*row[1:]), row[0]) if row else None

    def mark_undone(self, entry: Entry) -> None:
        """Its button works again, since what the tap did no longer counts."""
        self._scope.connection.execute(
            "UPDATE journal SET status = 'undone', once = NULL WHERE id = ? AND table_id = ?",
            (entry.id, self._scope.table_id),
        )

    def _newest(self, clause: str, *values: object, index: str = "") -> Entry | None:
        indexed = f"INDEXED BY {index}" if index else ""
        row = self._scope.connection.execute(
            f"""SELECT {_COLUMNS} FROM journal {indexed}
                WHERE table_id = ? AND {clause} ORDER BY id DESC LIMIT 1""",
            (self._scope.table_id, *values),
        ).fetchone()
        return _entry(*row) if row else None


def _entry(
    entry_id: int,
    time: int,
    actor_id: int | None,
    on_behalf_of: int | None,
    status: Status,
    rolled_dice: int,
    event: bytes,
) -> Entry:
    return Entry(
        entry_id, time, actor_id, on_behalf_of, status, bool(rolled_dice), decode_event(event)
    )
