"""Long histories, made by copying an entry in a database that no bot has open."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

V1 = Path(__file__).parents[1] / "fixtures/v1"

_COLUMNS = "time, actor, character, kind, status, audience, rolled_dice, note, event"


def repeat_last_entry(path, times, notes=False):
    """`notes` gives each copy a random note, so that the history does not compress away."""
    copied = _COLUMNS.replace("note", "hex(randomblob(100))") if notes else _COLUMNS
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            f"""WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ?)
                INSERT INTO journal (table_id, interaction, {_COLUMNS})
                SELECT table_id, -id - n, {copied}
                FROM (SELECT * FROM journal ORDER BY id DESC LIMIT 1) CROSS JOIN up""",
            (times,),
        )


def version_1_database(path, entries=0):
    """`entries` adds that many copies of entry 29, an attack, each with an earlier state."""
    shutil.copy(V1 / "database.sqlite3", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE journal SET time = ?", [int(time.time())])  # so undo still works
        connection.execute(
            """WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < :entries)
               INSERT INTO journal
                   (table_id, interaction, time, actor, kind, status, rolled_dice, event)
               SELECT table_id, n, time, actor, kind, status, rolled_dice, event
               FROM journal CROSS JOIN up WHERE id = 29 AND n <= :entries""",
            {"entries": entries},
        )
        connection.execute(
            """INSERT INTO changes SELECT id, changes.kind, record, earlier
               FROM changes CROSS JOIN journal
               WHERE entry = 30 AND changes.kind = 'character' AND interaction <= ?""",
            (entries,),
        )
