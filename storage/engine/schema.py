"""Bringing a database up to this version's schema."""

import sqlite3
from importlib.resources import files

from storage.engine.errors import StorageError

_APPLICATION_ID = int.from_bytes(b"tnlb")


def migrations() -> list[str]:
    """The numbered scripts in order. A database's `user_version` is how many it has had."""
    scripts = (path for path in (files("storage") / "migrations").iterdir() if ".sql" in path.name)
    return [path.read_text(encoding="utf-8") for path in sorted(scripts, key=lambda p: p.name)]


def migrate(connection: sqlite3.Connection) -> None:
    """Apply every missing migration in one transaction, or leave the file as it was."""
    scripts = migrations()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if (
        application != _APPLICATION_ID
        and connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    ):
        raise StorageError("it belongs to another program. Set DATABASE_PATH to another file")
    if version > len(scripts):
        raise StorageError("a newer tunnelbot wrote it. Upgrade, or restore an older backup")
    if version == len(scripts):
        return
    steps = [
        "BEGIN IMMEDIATE",
        *scripts[version:],
        f"PRAGMA application_id = {_APPLICATION_ID}",
        f"PRAGMA user_version = {len(scripts)}",
        "COMMIT",
    ]
    try:
        connection.executescript(";\n".join(steps))
    finally:
        connection.rollback()
