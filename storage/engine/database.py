"""The open database: one writer whose waiting actions share a commit, and its readers."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

from filelock import FileLock, Timeout

from storage.engine.errors import StorageError
from storage.engine.live_file import LiveFile
from storage.engine.threads import Connection, ConnectionThread, Work, as_storage_error
from storage.engine.transactions import Outcome, commit, in_snapshot
from storage.migrations.runner import Say, migrate

T = TypeVar("T")

_WRITER_SETTINGS = (
    "journal_mode = WAL",
    "journal_size_limit = 16777216",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "foreign_keys = ON",
    "temp_store = MEMORY",  # or a large savepoint copies pages to the system's temporary folder
)
_MOST_SLOW_READERS = 8
_PAGES_PER_SWEEP = 256
_SWEEP_RETRIES = 120
_ID_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
_IDS_PER_SECOND = 10_000


class Database:
    def __init__(
        self, path: Path, file: LiveFile, writer: ConnectionThread, reader: ConnectionThread
    ) -> None:
        self.path = path
        self._file, self._writer, self._reader = file, writer, reader
        self._slow_readers: list[ConnectionThread] = []
        self._idle: list[ConnectionThread] = []
        self._slow_turns = asyncio.Semaphore(_MOST_SLOW_READERS)
        self._waiting: list[tuple[Work[Any], asyncio.Future[Outcome]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        """Run `work` all or nothing. Its result or error comes back only after the commit."""
        done: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        result: T
        result, error = await done
        if error:
            raise error
        return result

    async def read(self, work: Work[T]) -> T:
        return await self._reader.run(partial(in_snapshot, work))

    async def read_at_length(self, work: Work[T]) -> T:
        """For logs and exports. Each has a connection to itself, so that none waits for another."""
        async with self._slow_turns:
            if not self._idle:
                opened = ConnectionThread(self.path, "ro")
                with as_storage_error():
                    await opened
                self._slow_readers.append(opened)
                self._idle.append(opened)
            reader = self._idle.pop()
            try:
                return await reader.run(partial(in_snapshot, work))
            finally:
                self._idle.append(reader)

    async def check_file(self) -> None:
        """Raises once the file has been deleted or replaced. Every commit checks this too."""
        await self._writer.run(self._file.check)

    async def sweep(self) -> bool:
        """Clear what erased rows left in the file, in short steps. False if readers kept it off."""
        page, retries = 0, 0
        while retries < _SWEEP_RETRIES:
            swept = await self._writer.run(partial(self._file.sweep, page, _PAGES_PER_SWEEP))
            if swept is None:
                retries += 1
                await asyncio.sleep(0.5)
            elif swept < _PAGES_PER_SWEEP:
                return True
            page += swept or 0
        return False

    async def close(self) -> None:
        if self._committer:
            await self._committer
        connections = [*self._slow_readers, self._reader, self._writer]
        # The last to close copies the log into the file, unless it is only a reader.
        for connection in reversed(connections) if self._file.loss else connections:
            await connection.close()
        if self._file.loss:
            self._file.discard_log()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self._writer.run(partial(self._commit, [w for w, _ in batch]))
            except Exception as error:  # noqa: BLE001 - handed to every action of the batch
                outcomes = [Outcome(error=error)] * len(batch)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    done.set_result(outcome)
        self._committer = None

    def _commit(self, batch: Sequence[Work[Any]], connection: Connection) -> list[Outcome]:
        self._file.check(connection)
        return commit(batch, connection)


@asynccontextmanager
async def open_database(path: Path, say: Say = lambda _: None) -> AsyncIterator[Database]:
    """Create or migrate the database, and keep any other bot out of it while it is open."""
    path = await asyncio.to_thread(path.resolve)
    async with AsyncExitStack() as stack:
        with as_storage_error():
            file = stack.enter_context(_claim(path))
            await stack.enter_async_context(writer := ConnectionThread(path, "rw"))
            # This also makes the -wal file, without which Apple's SQLite refuses a reader.
            live = await writer.run(partial(_prepare, path, file, say))
            await stack.enter_async_context(reader := ConnectionThread(path, "ro"))
            await reader.execute_fetchall("SELECT 1 FROM run")
        database = Database(path, live, writer, reader)
        stack.push_async_callback(database.close)
        yield database


@contextmanager
def _claim(path: Path) -> Iterator[IO[bytes]]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError("another tunnelbot is using it. Stop that one first") from None
    try:
        if not path.exists():
            path.touch(mode=0o600)
        with path.open("r+b", buffering=0) as file:
            yield file
    finally:
        lock.release()


def _prepare(path: Path, file: IO[bytes], say: Say, connection: Connection) -> LiveFile:
    connection.execute("PRAGMA secure_delete = ON")
    migrate(connection, say)
    for setting in _WRITER_SETTINGS:
        connection.execute(f"PRAGMA {setting}")
    _move_ids_on(connection)
    return LiveFile(path, file, connection)


def _move_ids_on(connection: Connection) -> None:
    """A restored backup has forgotten the ids given out since, but posted buttons have not."""
    floor = int((time.time() - _ID_EPOCH) * _IDS_PER_SECOND)
    connection.execute("BEGIN IMMEDIATE")
    connection.execute(
        """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
           WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"""
    )
    connection.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (floor,))
    connection.execute("COMMIT")
