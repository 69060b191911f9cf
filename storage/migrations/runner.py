"""Bringing a database up to this version's schema."""

import sqlite3
from collections.abc import Callable
from importlib.resources import files
from itertools import chain

from storage.engine.errors import StorageError
from storage.migrations import from_version_1

_APPLICATION_ID = int.from_bytes(b"tnlb")

Say = Callable[[str], None]
Migration = Callable[[sqlite3.Connection, Say], None]


def _script(name: str) -> Migration:
    def run(connection: sqlite3.Connection, _say: Say) -> None:
        # `executescript` would commit first.
        script = (files("storage.migrations") / name).read_text(encoding="utf-8")
        for statement in script.split(";\n"):
            connection.execute(statement)

    return run


# The steps to each version. A database's `user_version` is how many it has had.
VERSIONS: list[list[Migration]] = [
    [_script("001_first.sql")],
    [from_version_1.set_aside, _script("002_spaces.sql"), from_version_1.convert],
]


def migrate(connection: sqlite3.Connection, say: Say) -> None:
    """Apply every missing version in one transaction, or leave the file as it was."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if (
        application != _APPLICATION_ID
        and connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    ):
        raise StorageError("it belongs to another program. Set DATABASE_PATH to another file")
    if version > len(VERSIONS):
        raise StorageError("a newer tunnelbot wrote it. Upgrade, or restore an older backup")
    if version == len(VERSIONS):
        return
    if version:
        say(f"Upgrading the database from format {version} to {len(VERSIONS)}.")
    else:
        say("There was no database there, so this is a new, empty one.")
    try:
        connection.execute("BEGIN IMMEDIATE")
        for step in chain.from_iterable(VERSIONS[version:]):
            step(connection, say)
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(VERSIONS)}")
        connection.execute("COMMIT")
    finally:
        connection.rollback()
