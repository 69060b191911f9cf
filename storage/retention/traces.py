"""Erasures that may have left traces in the database's file, until it is next swept."""

from functools import partial

from storage.engine.database import Database
from storage.engine.threads import Connection


def note(connection: Connection) -> None:
    connection.execute("INSERT INTO traces DEFAULT VALUES")


async def sweep_if_any(database: Database) -> None:
    newest_id = await database.read(_newest)
    # SQLite can renumber a page, gap and all, from ahead of a sweep to behind it. So it goes twice.
    if newest_id and await database.sweep() and await database.sweep():
        await database.write(partial(_forget, newest_id))


def _newest(connection: Connection) -> int | None:
    newest_id: int | None = connection.execute("SELECT max(id) FROM traces").fetchone()[0]
    return newest_id


def _forget(newest_id: int, connection: Connection) -> None:
    connection.execute("DELETE FROM traces WHERE id <= ?", (newest_id,))
