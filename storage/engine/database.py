"""The connections, and the transactions that make each action all or nothing."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from storage.engine.errors import StorageError
from storage.engine.schema import migrate

T = TypeVar("T")
Connection = sqlite3.Connection
Work = Callable[[Connection], T]

_BUSY_SECONDS = 15
_WRITER_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = FAST",
)
# These mean a fault in the query, not in the disk, so they fail only their own action.
_QUERY_FAULTS = (sqlite3.IntegrityError, sqlite3.ProgrammingError)


class _Thread(aiosqlite.Connection):
    """An aiosqlite connection that runs a whole function per hop to its thread.

    A hop costs more than most queries, and an action makes about ten of those.
    """

    def __init__(self, path: Path, mode: str) -> None:
        uri = f"{path.as_uri()}?mode={mode}"
        connect = partial(
            sqlite3.connect, uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None
        )
        super().__init__(connect, iter_chunk_size=64)

    async def run(self, work: Work[T]) -> T:
        with _as_storage_error():
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class _Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Database:
    """One writer, whose waiting actions share a commit, and two readers that never wait for it."""

    def __init__(self, writer: _Thread, reader: _Thread, slow_reader: _Thread) -> None:
        self._writer, self._reader, self._slow_reader = writer, reader, slow_reader
        self._waiting: list[tuple[Work[Any], asyncio.Future[_Outcome]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        """Run `work` all or nothing. Its result or error comes back only after the commit."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        outcome: _Outcome = await done
        if outcome.error:
            raise outcome.error
        result: T = outcome.result
        return result

    async def read(self, work: Work[T]) -> T:
        return await self._reader.run(partial(_in_snapshot, work))

    async def read_at_length(self, work: Work[T]) -> T:
        """For logs and exports, which must not hold up autocomplete and forms."""
        return await self._slow_reader.run(partial(_in_snapshot, work))

    async def compact(self) -> bool:
        """Rewrite the file so erased data leaves no trace. False if a reader got in the way."""
        return await self._writer.run(_compact)

    async def finish(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self._writer.run(partial(_commit, [work for work, _ in batch]))
            except Exception as error:  # noqa: BLE001 - handed to every action of the batch
                outcomes = [_Outcome(error=error)] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    done.set_result(outcome)
        self._committer = None


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or migrate the database, and keep any other bot out of it while it is open."""
    path = await asyncio.to_thread(path.resolve)
    async with AsyncExitStack() as stack:
        with _as_storage_error():
            stack.enter_context(_claim(path))
            writer = _Thread(path, "rw")
            await stack.enter_async_context(writer)
            await writer.run(_prepare)
            readers = _Thread(path, "ro"), _Thread(path, "ro")
            for reader in readers:
                await stack.enter_async_context(reader)
        database = Database(writer, *readers)
        stack.push_async_callback(database.finish)
        yield database


@contextmanager
def _claim(path: Path) -> Iterator[None]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError("another tunnelbot is using it. Stop that one first") from None
    try:
        if not path.exists():
            path.touch(mode=0o600)
        yield
    finally:
        lock.release()


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except _QUERY_FAULTS:
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        raise StorageError(str(error)) from error


def _prepare(connection: Connection) -> None:
    migrate(connection)
    for setting in _WRITER_SETTINGS:
        connection.execute(f"PRAGMA {setting}")


def _commit(batch: Sequence[Work[Any]], connection: Connection) -> list[_Outcome]:
    """A disk error fails the whole batch, since it can roll back released savepoints too."""
    try:
        connection.execute("BEGIN IMMEDIATE")
        outcomes = [_in_savepoint(work, connection) for work in batch]
        connection.execute("COMMIT")
    finally:
        connection.rollback()
    return outcomes


def _in_savepoint(work: Work[Any], connection: Connection) -> _Outcome:
    connection.execute("SAVEPOINT action")
    try:
        outcome = _Outcome(work(connection))
    except Exception as error:
        if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, _QUERY_FAULTS):
            raise
        connection.execute("ROLLBACK TO action")
        outcome = _Outcome(error=error)
    connection.execute("RELEASE action")
    return outcome


def _in_snapshot(work: Work[T], connection: Connection) -> T:
    connection.execute("BEGIN")
    try:
        return work(connection)
    finally:
        connection.rollback()


def _compact(connection: Connection) -> bool:
    connection.execute("VACUUM")
    (blocked, _, _) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not blocked
