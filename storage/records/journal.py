"""One table's journal: the log, and the patches that undo applies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import json

from rules.events import ALWAYS_UNDOABLE, AboutCharacter, Event, Fixed, Redid, Undid
from rules.ids import CharacterId, EntryId
from storage.engine.threads import Connection
from storage.records.patches import patch_for
from storage.records.scope import RecordKind, Scope

decode_event = json.Decoder(Event).decode

# A `noted` entry changed nothing in the game, so undo passes over it.
Status = Literal["noted", "stands", "undone"]
# What was for `gms` is for the `log` once its session has ended: there, but in no recap.
Audience = Literal["table", "gms", "log"]

_MOST_ROLLS_COUNTED = 500
_UNDOS = "('Undid', 'Redid')"
# A change that stands, or an undo that has not been redone.
_IN_EFFECT = "(status = 'stands' OR journal.kind = 'Undid' AND status = 'noted')"
_COLUMNS = """journal.id, time, actor, on_behalf_of, status, audience, rolled_dice, once, unseen,
    coalesce(note, ''), (SELECT actor FROM journal AS undo WHERE undo.id = journal.undone_by),
    event"""


class Stamp(NamedTuple):
    """Who made an entry, when, and for whom."""

    interaction_id: int
    time: int
    actor_id: int
    on_behalf_of: int | None
    audience: Audience
    rolled_dice: bool
    once: str | None
    note: str | None


class Entry(NamedTuple):
    id: EntryId
    time: int
    actor_id: int | None
    on_behalf_of: int | None
    status: Status
    audience: Audience
    rolled_dice: bool
    once: str | None
    unseen: bool
    note: str
    undone_by: int | None  # the person
    event: Event


class Change(NamedTuple):
    kind: RecordKind
    record_id: int
    patch: bytes | None


def entry_of(connection: Connection, interaction_id: int) -> EntryId | None:
    query = "SELECT id FROM journal WHERE interaction = ?"
    row = connection.execute(query, (interaction_id,)).fetchone()
    return EntryId(row[0]) if row else None


def mark_unseen(connection: Connection, entry_id: EntryId) -> None:
    connection.execute("UPDATE journal SET unseen = 1 WHERE id = ?", (entry_id,))


class Journal:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._execute = scope.connection.execute

    def append(self, stamp: Stamp, event: Event) -> EntryId:
        """Store the event, with what puts back all that this action has saved."""
        changes = {} if isinstance(event, Redid) else self._scope.changes
        stands = isinstance(event, ALWAYS_UNDOABLE) or (changes and not isinstance(event, Undid))
        entry_id = self._execute(
            """INSERT INTO journal (table_id, interaction, time, actor, on_behalf_of, audience,
                                    rolled_dice, once, note, character, kind, status, fixes, event)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                self._scope.table_id,
                *stamp,
                event.character if isinstance(event, AboutCharacter) else None,
                type(event).__name__,
                "stands" if stands else "noted",
                event.roll_id if isinstance(event, Fixed) else None,
                json.encode(event),
            ),
        ).lastrowid
        assert entry_id
        for record, states in changes.items():
            query = "INSERT INTO changes (entry, kind, record, patch) VALUES (?, ?, ?, ?)"
            self._execute(query, (entry_id, *record, patch_for(*states)))
        return EntryId(entry_id)

    def has(self, once: str) -> bool:
        query = "SELECT 1 FROM journal WHERE table_id = ? AND once = ? AND status != 'undone'"
        return bool(self._execute(query, (self._scope.table_id, once)).fetchone())

    def get(self, entry_id: int) -> Entry | None:
        return self._newest("id = ?", entry_id, index=None)

    def newest(self) -> Entry | None:
        """Undos, and what they took back, aside."""
        return self._newest(f"status != 'undone' AND kind NOT IN {_UNDOS}")

    def newest_change(self) -> Entry | None:
        return self._newest("status = 'stands'")

    def newest_in_effect(self) -> Entry | None:
        return self._newest(_IN_EFFECT)

    def newest_fix(self, roll_id: EntryId) -> Entry | None:
        return self._newest("fixes = ? AND status != 'undone'", roll_id, index="journal_fixes")

    def attacked_from_safety(self, character_id: CharacterId, since_interaction: int) -> bool:
        """In their newest attack since then, as it was last judged."""
        row = self._execute(
            """SELECT json_extract(CAST(coalesce((
                   SELECT event FROM journal INDEXED BY journal_fixes
                   WHERE fixes = roll.id AND status != 'undone' ORDER BY id DESC LIMIT 1
               ), event) AS TEXT), '$.roll.stakes.dangerous')
               FROM journal AS roll INDEXED BY journal_by_table
               WHERE table_id = ? AND kind = 'Rolled' AND character = ? AND status != 'undone'
                 AND id > coalesce((SELECT id FROM journal WHERE interaction = ?), 0)
                 AND json_extract(CAST(event AS TEXT), '$.roll.stakes.attack')
               ORDER BY id DESC LIMIT 1""",
            (self._scope.table_id, character_id, since_interaction),
        ).fetchone()
        return row is not None and not row[0]

    def newest_of(self, *kinds: type[Event]) -> Entry | None:
        names = [kind.__name__ for kind in kinds]
        return self._newest(
            f"kind IN ({','.join('?' * len(names))}) AND status != 'undone'", *names
        )

    def marked(self, prefix: str) -> list[Entry]:
        """The standing entries whose `once` starts with the prefix."""
        rows = self._execute(
            f"""SELECT {_COLUMNS} FROM journal INDEXED BY journal_once
                WHERE table_id = ? AND once >= ? AND once < ? AND status != 'undone' ORDER BY id""",
            (self._scope.table_id, prefix, f"{prefix}~"),
        )
        return list(map(_entry, rows))

    def reveal(self, entry_id: EntryId) -> None:
        """With any Fix of it."""
        query = "UPDATE journal SET audience = 'table' WHERE id = :id OR fixes = :id"
        self._execute(query, {"id": entry_id})

    def roll_counts(self, after_id: int) -> Counter[CharacterId]:
        rows = self._execute(
            """SELECT character FROM journal INDEXED BY journal_by_table
               WHERE table_id = ? AND id > ? AND kind = 'Rolled' AND status != 'undone'
               ORDER BY id DESC LIMIT ?""",
            (self._scope.table_id, after_id, _MOST_ROLLS_COUNTED),
        )
        return Counter(character_id for (character_id,) in rows)

    def between(self, after_id: int, last_id: int | None) -> Iterator[Entry]:
        """The log's entries, read one at a time, since a session can be very long."""
        rows = self._execute(
            f"""SELECT {_COLUMNS} FROM journal INDEXED BY journal_by_table
                WHERE table_id = ? AND id > ? AND id <= ?
                  AND (kind NOT IN {_UNDOS} OR unseen AND status != 'undone') ORDER BY id""",
            (self._scope.table_id, after_id, last_id or 2**63 - 1),
        )
        return map(_entry, rows)

    def rollers_since(self, entry_id: int) -> set[CharacterId]:
        rows = self._execute(
            """SELECT DISTINCT character FROM journal
               WHERE table_id = ? AND id > ? AND kind = 'Rolled' AND status != 'undone'""",
            (self._scope.table_id, entry_id),
        )
        return {character_id for (character_id,) in rows}

    def changes(self, entry_id: EntryId) -> list[Change]:
        """Empty once they have expired. An erased character's are gone too."""
        query = "SELECT kind, record, patch FROM changes WHERE entry = ?"
        return [Change(*row) for row in self._execute(query, (entry_id,))]

    def later_change(
        self, entry_id: EntryId, kind: RecordKind, record_id: int, *, undos_too: bool
    ) -> tuple[Entry, int] | None:
        """The newest standing change to a record since the entry, with its channel."""
        row = self._execute(
            f"""SELECT channel, {_COLUMNS} FROM changes
                JOIN journal ON journal.id = entry JOIN tables ON tables.id = table_id
                WHERE changes.kind = '{kind}' AND record = ? AND entry > ? AND space = ?
                  AND {_IN_EFFECT if undos_too else "status = 'stands'"}
                ORDER BY entry DESC LIMIT 1""",
            (record_id, entry_id, self._scope.space_id),
        ).fetchone()
        return (_entry(row[1:]), row[0]) if row else None

    def mark(self, entry_id: EntryId, status: Status, undone_by: EntryId | None = None) -> None:
        query = "UPDATE journal SET status = ?, undone_by = ? WHERE id = ? AND table_id = ?"
        self._execute(query, (status, undone_by, entry_id, self._scope.table_id))

    def _newest(
        self, clause: str, *values: object, index: str | None = "journal_by_table"
    ) -> Entry | None:
        row = self._execute(
            f"""SELECT {_COLUMNS} FROM journal {f"INDEXED BY {index}" if index else ""}
                WHERE table_id = ? AND {clause} ORDER BY id DESC LIMIT 1""",
            (self._scope.table_id, *values),
        ).fetchone()
        return _entry(row) if row else None


def _entry(row: Sequence[Any]) -> Entry:
    return Entry._make((*row[:-1], decode_event(row[-1])))
