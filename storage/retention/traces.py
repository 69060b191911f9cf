"""Erasures whose traces are still in the database file, until it is next compacted."""

from typing import NamedTuple

from storage.engine.database import Connection


class Pending(NamedTuple):
    since: int
    newest_id: int


def note(connection: Connection, now: int) -> None:
    connection.execute("INSERT INTO traces (time) VALUES (?)", (now,))


def pending(connection: Connection) -> Pending | None:
    since, newest_id = connection.execute("SELECT min(time), max(id) FROM traces").fetchone()
    return Pending(since, newest_id) if newest_id else None


def forget(compacted: Pending, connection: Connection) -> None:
    connection.execute("DELETE FROM traces WHERE id <= ?", (compacted.newest_id,))
