"""Running work in a transaction, on a connection's own thread."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from rules.refusal import Refusal
from storage.engine.errors import MaybeSaved, StorageError
from storage.engine.threads import QUERY_FAULTS, Connection, Work

T = TypeVar("T")

# After these the commit is certainly not on the disk.
_NOT_WRITTEN = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_BUSY)


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class _Spoilt(Exception):
    """A disk error, which can roll back the savepoints of earlier work too."""


def commit(batch: Sequence[Work[Any]], connection: Connection) -> list[Outcome]:
    """Each piece of work is all or nothing, and they share one commit."""
    failed: dict[int, Outcome] = {}
    while len(failed) < len(batch):
        outcomes = []
        try:
            connection.execute("BEGIN IMMEDIATE")
            for index, work in enumerate(batch):
                outcomes.append(failed.get(index) or _in_savepoint(work, connection))
            _commit(connection)
        except _Spoilt as spoilt:
            failed[len(outcomes)] = Outcome(error=StorageError(str(spoilt)))
        else:
            return outcomes
        finally:
            connection.rollback()
    return [failed[index] for index in range(len(batch))]


def in_snapshot(work: Work[T], connection: Connection) -> T:
    connection.execute("BEGIN")
    try:
        return work(connection)
    finally:
        connection.rollback()


def _in_savepoint(work: Work[Any], connection: Connection) -> Outcome:
    connection.execute("SAVEPOINT action")
    try:
        outcome = Outcome(work(connection))
    except Exception as error:
        if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, QUERY_FAULTS):
            raise _Spoilt(str(error)) from error
        connection.execute("ROLLBACK TO action")
        # A refusal's frames would keep all that the action held until the next full collection.
        outcome = Outcome(error=error.with_traceback(None) if isinstance(error, Refusal) else error)
    connection.execute("RELEASE action")
    return outcome


def _commit(connection: Connection) -> None:
    try:
        connection.execute("COMMIT")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode in _NOT_WRITTEN:
            raise
        raise MaybeSaved(str(error)) from error
