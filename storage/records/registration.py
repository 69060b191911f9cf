"""The commands that were last registered with Discord."""

from typing import NamedTuple

from storage.engine.database import Connection


class Registration(NamedTuple):
    application_id: int
    server_id: int | None  # None: registered everywhere
    digest: str


def last(connection: Connection) -> Registration | None:
    row = connection.execute("SELECT application, server, digest FROM registration").fetchone()
    return Registration(*row) if row else None


def save(registration: Registration, connection: Connection) -> None:
    connection.execute("DELETE FROM registration")
    connection.execute("INSERT INTO registration VALUES (?, ?, ?)", registration)
