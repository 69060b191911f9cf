"""Erasing a person or a server, a little at a time so that other servers can play on."""

from functools import partial
from typing import Literal, NamedTuple

from msgspec import json

from rules.events import Erased
from storage.engine.database import Connection, Database
from storage.retention import traces

_AT_A_TIME = 150

# A person's entries stay as blanks, so that sessions keep their numbers and undo cannot pass.
_BLANK_ENTRIES = """
    UPDATE journal
    SET actor = NULL, on_behalf_of = NULL, event = :blank,
        once = CASE WHEN instr(once, :id) THEN NULL ELSE once END,
        kind = CASE kind WHEN 'SessionEnded' THEN kind ELSE 'Erased' END
    WHERE id IN (SELECT id FROM journal WHERE actor = :id OR on_behalf_of = :id LIMIT :most)"""
_DROP_EARLIER_SHEETS = """
    DELETE FROM changes WHERE (entry, kind, record) IN (
        SELECT entry, kind, record FROM characters CROSS JOIN changes
        WHERE owner = :id AND kind = 'character' AND record = characters.id LIMIT :most)"""
_DROP_ENTRIES = """
    DELETE FROM journal WHERE id IN (
        SELECT journal.id FROM tables CROSS JOIN journal ON table_id = tables.id
        WHERE server = :id LIMIT :most)"""

# Each query is run until it finds nothing more. The last takes all that is left.
_QUERIES = {
    "person": (_DROP_EARLIER_SHEETS, _BLANK_ENTRIES, "DELETE FROM characters WHERE owner = :id"),
    "server": (_DROP_ENTRIES, "DELETE FROM servers WHERE id = :id"),
}


class Subject(NamedTuple):
    kind: Literal["person", "server"]
    id: int


def advance(subject: Subject, now: int, connection: Connection) -> bool:
    """Erase some. True when all is gone; otherwise the subject is noted as unfinished."""
    values = {"id": subject.id, "most": _AT_A_TIME, "blank": json.encode(Erased())}
    for query in _QUERIES[subject.kind]:
        if connection.execute(query, values).rowcount >= _AT_A_TIME:
            connection.execute("INSERT OR IGNORE INTO unfinished_erasures VALUES (?, ?)", subject)
            return False
    connection.execute("DELETE FROM unfinished_erasures WHERE kind = ? AND subject = ?", subject)
    traces.note(connection, now)
    return True


async def complete(database: Database, subject: Subject, now: int) -> None:
    while not await database.write(partial(advance, subject, now)):
        pass


def unfinished(connection: Connection) -> list[Subject]:
    rows = connection.execute("SELECT kind, subject FROM unfinished_erasures")
    return [Subject(*row) for row in rows]
