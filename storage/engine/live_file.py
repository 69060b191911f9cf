"""The database's file itself: that it is still the one in use, and what is left in its gaps."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from storage.engine.errors import StorageError
from storage.engine.threads import BUSY_MILLISECONDS, Connection

_BTREE_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}  # by a page's first byte
_FILE_HEADER_BYTES = 100
# From here on, an overflow page could start with a byte that marks a b-tree page.
_MOST_SWEPT_PAGES = 2**25
_CHECKPOINT_PATIENCE_MILLISECONDS = 20


class LiveFile:
    """Closing any descriptor drops SQLite's locks, so `file` outlives every connection."""

    def __init__(self, path: Path, file: IO[bytes], connection: Connection) -> None:
        self._path, self._file, self._log = path, file, Path(f"{path}-wal")
        self._token = secrets.token_hex(16).encode()
        self._page_size: int = connection.execute("PRAGMA page_size").fetchone()[0]
        connection.execute("UPDATE run SET token = ?", (self._token,))
        self._token_page = _token_page(connection)
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._marked = self._holds_token()  # not if another program's reader was in the way
        self._inode, self._log_inode = _inode(path), _inode(self._log)
        self.loss: str | None = None

    def check(self, connection: Connection) -> None:
        """Raise if the file is no longer the one that was opened, after saving what can be."""
        if self.loss is None:
            if (_inode(self._path), _inode(self._log)) != (self._inode, self._log_inode):
                self.loss = f"it was deleted or replaced while in use. {self._rescue(connection)}"
            elif self._marked and not self._holds_token() and self._is_overwritten(connection):
                self.loss = "it was overwritten while in use. Start again to use the new contents"
        if self.loss:
            raise StorageError(self.loss)

    def discard_log(self) -> None:
        """The next start would apply it to a file that it does not belong to."""
        if _inode(self._log) == self._log_inode:
            self._log.unlink()
            Path(f"{self._path}-shm").unlink(missing_ok=True)

    def sweep(self, first_page: int, pages: int, connection: Connection) -> int | None:
        """Zero the unused middle of some pages. Returns how many it read, or None for not now.

        `secure_delete` clears a deleted row, but not the copies of it that were left behind when
        SQLite rearranged a page. The layout is at sqlite.org/fileformat2.html#b_tree_pages.
        """
        self.check(connection)
        if not _empty_the_log(connection):
            return None
        size, start = self._page_size, first_page * self._page_size
        self._file.seek(start)
        data = self._file.read(min(pages, _MOST_SWEPT_PAGES - first_page) * size)
        for offset in range(0, len(data), size):
            low, high = _gap(data, offset, _FILE_HEADER_BYTES if start + offset == 0 else 0)
            if data.count(0, low, high) < high - low:
                self._file.seek(start + low)
                self._file.write(bytes(high - low))
        os.fsync(self._file.fileno())
        connection.execute("PRAGMA shrink_memory")  # or cached pages would be written back whole
        return len(data) // size

    def _holds_token(self) -> bool:
        self._file.seek((self._token_page - 1) * self._page_size)
        return self._token in self._file.read(self._page_size)

    def _is_overwritten(self, connection: Connection) -> bool:
        """Another program's VACUUM only moves the token."""
        with suppress(sqlite3.DatabaseError, TypeError):
            self._token_page = _token_page(connection)
        return not self._holds_token()

    def _rescue(self, connection: Connection) -> str:
        target = Path(f"{self._path}.rescued-{datetime.now(UTC):%Y%m%d-%H%M%S}")
        try:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            target.touch(mode=0o600)
            with closing(sqlite3.connect(target)) as copy:
                connection.backup(copy)
        except (sqlite3.Error, OSError) as error:
            return f"What it held could not be saved ({error})"
        return f"All that it held is saved as {target}. Restore that like a backup"


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None


def _token_page(connection: Connection) -> int:
    query = "SELECT rootpage FROM sqlite_master WHERE name = 'run'"
    return int(connection.execute(query).fetchone()[0])


def _empty_the_log(connection: Connection) -> bool:
    """False if a reader is in the way. Every action waits meanwhile, so it gives up quickly."""
    connection.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_PATIENCE_MILLISECONDS}")
    try:
        (blocked, _, _) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
    return not blocked


def _gap(data: bytes, page: int, skipped: int) -> tuple[int, int]:
    """From the end of a page's cell pointers to its first cell. Empty for other kinds of page."""
    header = page + skipped
    if data[header] not in _BTREE_HEADER_BYTES:
        return page, page
    cells = int.from_bytes(data[header + 3 : header + 5])
    content = int.from_bytes(data[header + 5 : header + 7]) or 2**16
    return header + _BTREE_HEADER_BYTES[data[header]] + 2 * cells, page + content
