"""Moving the tables of version 1 into those of version 2."""

import sqlite3
from collections.abc import Callable

from rules.text.cleaning import plain_letters
from storage.migrations.version_1_journal import convert_journal

_SHEET_DEFAULTS = """{"level":1,"unspent_levels":0,"sessions":0,"items":[],"note":""}"""
_COPIES = (
    "UPDATE run SET dev_server = (SELECT server FROM old_registration)",
    """INSERT INTO unfinished_erasures
       SELECT replace(kind, 'server', 'space'), subject, '' FROM old_unfinished_erasures""",
    "INSERT INTO traces SELECT NULL FROM old_traces",
    # Version 1 took a server with no bot user for one that was left, so no departure is trusted.
    "INSERT INTO spaces (id, kind) SELECT id, 'server' FROM old_servers",
    """INSERT INTO settings SELECT server, channel, CAST(json_patch('{}', json_object(
           'ruleset', ruleset, 'gm_role', gm_role, 'house', json_object(
               'miss_damage', miss_damage, 'item_cap', item_cap, 'backpack', backpack))) AS BLOB)
       FROM old_settings""",
    "INSERT INTO rulesets SELECT * FROM old_rulesets",
    "INSERT INTO tables SELECT * FROM old_tables",
    """INSERT INTO characters
       SELECT id, server, ruleset, owner, NULL, name, name_key, plain_letters(name), sheet
       FROM old_characters""",
    "INSERT INTO seats SELECT table_id, character, acted_at, chosen IS NOT NULL FROM old_seats",
    """INSERT INTO choices SELECT table_id, owner, character, chosen
       FROM old_seats JOIN old_characters ON id = character WHERE chosen IS NOT NULL""",
    "INSERT INTO foes SELECT * FROM old_foes",
    "INSERT INTO piles SELECT * FROM old_piles",
)
# A whole earlier state becomes a patch that sets every field. Only an attack or a deletion
# brings an earlier stance back.
_COPY_CHANGES = f"""
    INSERT INTO changes
    SELECT entry, old.kind, record, CAST('{{"put":' || CASE
        WHEN old.kind = 'pile' THEN '{{"items":' || CAST(earlier AS TEXT) || '}}'
        WHEN old.kind = 'foe'
             THEN json_patch('{{"letter":"","removed":false}}', CAST(earlier AS TEXT))
        WHEN journal.kind = 'Deleted' OR json_extract(CAST(event AS TEXT), '$.roll.stakes.attack')
             AND journal.kind = 'Rolled' THEN json_patch('{_SHEET_DEFAULTS}', CAST(earlier AS TEXT))
        ELSE json_remove(json_patch('{_SHEET_DEFAULTS}', CAST(earlier AS TEXT)), '$.stance')
        END || '}}' AS BLOB)
    FROM old_changes AS old CROSS JOIN journal ON journal.id = entry"""


def set_aside(connection: sqlite3.Connection, _say: object) -> None:
    for index in _names(connection, "type = 'index' AND sql IS NOT NULL"):
        connection.execute(f"DROP INDEX {index}")
    for table in _names(connection, "type = 'table' AND name NOT LIKE 'sqlite%'"):
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")


def convert(connection: sqlite3.Connection, say: Callable[[str], None]) -> None:
    connection.create_function("plain_letters", 1, plain_letters)
    for query in _COPIES:
        connection.execute(query)
    if convert_journal(connection, say):
        say("Converting the undo history, and tidying up.")
    connection.execute(_COPY_CHANGES)
    connection.execute(
        """INSERT INTO session_ends
           SELECT table_id, id, json_extract(CAST(event AS TEXT), '$.number'), NULL FROM journal
           WHERE kind = 'SessionEnded'"""
    )
    for table in _names(connection, r"type = 'table' AND name LIKE 'old\_%' ESCAPE '\'"):
        connection.execute(f"DROP TABLE {table}")
    _wipe_free_pages(connection)


def _wipe_free_pages(connection: sqlite3.Connection) -> None:
    """Version 1 left old data in the pages that it freed, where no later erasure would reach."""
    (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    connection.execute("CREATE TABLE filler (zeros BLOB)")
    while free := connection.execute("PRAGMA freelist_count").fetchone()[0]:
        connection.execute("INSERT INTO filler VALUES (zeroblob(?))", (min(free, 256) * page_size,))
    connection.execute("DROP TABLE filler")


def _names(connection: sqlite3.Connection, condition: str) -> list[str]:
    rows = connection.execute(f"SELECT name FROM sqlite_master WHERE {condition}").fetchall()
    return [name for (name,) in rows]
