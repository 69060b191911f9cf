"""A connection on a thread of its own. This is the only use of aiosqlite's private API."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

import aiosqlite

from storage.engine.errors import StorageError

T = TypeVar("T")
Connection = sqlite3.Connection
Work = Callable[[Connection], T]

BUSY_MILLISECONDS = 15_000

# These mean a fault in the query, not in the disk.
QUERY_FAULTS = (sqlite3.IntegrityError, sqlite3.ProgrammingError)


class ConnectionThread(aiosqlite.Connection):
    """Runs a whole function per hop to its thread.

    A hop costs more than most queries, and an action makes about ten of those.
    """

    def __init__(self, path: Path, mode: Literal["ro", "rw"]) -> None:
        uri, seconds = f"{path.as_uri()}?mode={mode}", BUSY_MILLISECONDS / 1000
        connect = partial(sqlite3.connect, uri, uri=True, timeout=seconds, isolation_level=None)
        super().__init__(connect, iter_chunk_size=64)

    async def run(self, work: Work[T]) -> T:
        with as_storage_error():
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


@contextmanager
def as_storage_error() -> Iterator[None]:
    try:
        yield
    except QUERY_FAULTS:
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        raise StorageError(str(error)) from error
