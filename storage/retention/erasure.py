"""Erasing a person, a space or one of its games, a little at a time so that others can play on."""

from functools import partial
from typing import Literal, NamedTuple

from msgspec import json

from rules.events import Erased
from storage.engine.database import Database
from storage.engine.threads import Connection
from storage.records.campaigns import give_up_claims
from storage.records.spaces import dms_of
from storage.retention import traces

_AT_A_TIME = 150

_OWN = "SELECT id FROM characters WHERE owner = :id"
_PREPARED = "SELECT id FROM preparations WHERE author = :id"
_IN_SPACE = "space = :id AND :ruleset IN ('', ruleset)"

# What a person did to their own characters becomes a blank. What they did to anyone else's, or to
# the table, still happened, and loses only its author and their words.
_GIFT_TO_ANOTHER = """kind = 'ItemGiven' AND EXISTS (SELECT 1 FROM characters
    WHERE characters.id = json_extract(CAST(event AS TEXT), '$.recipient') AND owner != :id)"""
_ONLY_WORDS = "kind IN ('StoryNoted', 'RandomRolled')"
_ABOUT_THEIRS = f"""({_ONLY_WORDS} OR coalesce(on_behalf_of, actor) = :id AND character IS NOT NULL
    AND NOT ({_GIFT_TO_ANOTHER}))"""
_NEXT_ENTRIES = "SELECT id FROM journal WHERE actor = :id OR on_behalf_of = :id LIMIT :most"
_STRIP_ENTRIES = f"""
    UPDATE journal SET
        event = iif({_ABOUT_THEIRS}, :blank, event),
        kind = iif({_ABOUT_THEIRS}, 'Erased', kind),
        actor = iif({_ABOUT_THEIRS}, NULL, nullif(actor, :id)),
        on_behalf_of = nullif(on_behalf_of, :id),
        character = iif(coalesce(on_behalf_of, actor) = :id, NULL, character),
        note = NULL
    WHERE id IN ({_NEXT_ENTRIES})"""
# A GM's note on someone else's sheet is in the GM's words too, there and in its undo history.
_NOTES_FOR_OTHERS = f"""SELECT character, note FROM journal
    WHERE id IN ({_NEXT_ENTRIES}) AND kind = 'Noted' AND actor = :id AND on_behalf_of != :id"""


def _clear_note(table: str, record: str, column: str, path: str, rows: str = "TRUE") -> str:
    return f"""UPDATE {table}
        SET {column} = CAST(json_set(CAST({column} AS TEXT), '{path}', '') AS BLOB)
        FROM ({_NOTES_FOR_OTHERS}) AS words WHERE {rows} AND {record} = words.character
        AND json_extract(CAST({column} AS TEXT), '{path}') = words.note"""


def _some(table: str, key: str, rows: str) -> str:
    return f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM ({rows}) LIMIT :most)"


def _steps_of(kind: str, records: str) -> str:
    rows = f"SELECT * FROM health_steps WHERE kind = '{kind}' AND record IN ({records})"
    return _some("health_steps", "kind, record, entry", rows)


def _at_tables(table: str) -> str:
    return f"""SELECT {table}.id FROM tables CROSS JOIN {table} ON table_id = tables.id
               WHERE {_IN_SPACE}"""


# Each query is run until it finds nothing more.
_QUERIES = {
    "person": (
        _some(
            "changes",
            "entry, kind, record",
            f"SELECT * FROM changes WHERE kind = 'character' AND record IN ({_OWN})",
        ),
        _some(
            "changes",
            "entry, kind, record",
            f"SELECT * FROM changes WHERE kind = 'preparation' AND record IN ({_PREPARED})",
        ),
        _some(
            "changes",
            "entry, kind, record",
            f"SELECT * FROM changes WHERE kind = 'portrait' AND record IN ({_OWN})",
        ),
        f"""DELETE FROM changes INDEXED BY changes_by_owner WHERE kind = 'owner' AND (
            record IN ({_OWN}) OR json_extract(CAST(patch AS TEXT), '$.put.owner') = :id)""",
        _some("preparations", "id", _PREPARED),
        _clear_note("characters", "id", "sheet", "$.note"),
        _clear_note("changes", "record", "patch", "$.put.note", "kind = 'character'"),
        _STRIP_ENTRIES,
        _steps_of("character", _OWN),
        "DELETE FROM choices WHERE person = :id",
        "DELETE FROM saved_rolls WHERE person = :id",
        _some("drafts", "rowid", "SELECT rowid FROM drafts WHERE person = :id"),
        _some("characters", "id", _OWN),
    ),
    "space": (
        _some("journal", "id", _at_tables("journal")),
        _some("foes", "id", _at_tables("foes")),
        _steps_of("character", f"SELECT id FROM characters WHERE {_IN_SPACE}"),
        _some("characters", "id", f"SELECT id FROM characters WHERE {_IN_SPACE}"),
        _some("tables", "id", f"SELECT id FROM tables WHERE {_IN_SPACE}"),
        _some(
            "preparations", "id", "SELECT id FROM preparations WHERE space = :id AND :ruleset = ''"
        ),
        "DELETE FROM drafts WHERE space = :id AND :ruleset = ''",
        "DELETE FROM spaces WHERE id = :id AND :ruleset = ''",
    ),
}


class Subject(NamedTuple):
    kind: Literal["person", "space"]
    id: int
    ruleset: str = ""  # only what the space has under this one


def advance(subject: Subject, connection: Connection) -> bool:
    """Erase some. True when all is gone; otherwise the subject is noted as unfinished."""
    values = subject._asdict() | {"most": _AT_A_TIME, "blank": json.encode(Erased())}
    before = connection.total_changes
    work = [(query, values) for query in _QUERIES[subject.kind]]
    if subject.kind == "person":
        give_up_claims(connection, subject.id)
        for dm_id in dms_of(subject.id, connection):
            work[:0] = [(query, values | {"id": dm_id}) for query in _QUERIES["space"]]
    for query, bound in work:
        if connection.execute(query, bound).rowcount >= _AT_A_TIME:
            connection.execute(
                "INSERT OR IGNORE INTO unfinished_erasures VALUES (?, ?, ?)", subject
            )
            return False
    query = "DELETE FROM unfinished_erasures WHERE kind = ? AND subject = ? AND ruleset = ?"
    connection.execute(query, subject)
    if connection.total_changes > before:
        traces.note(connection)
    return True


async def complete(database: Database, subject: Subject) -> None:
    while not await database.write(partial(advance, subject)):
        pass


def unfinished(connection: Connection) -> list[Subject]:
    rows = connection.execute("SELECT kind, subject, ruleset FROM unfinished_erasures")
    return [Subject(*row) for row in rows]
