"""A consistent copy of the database, taken while the bot runs."""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.engine.errors import StorageError
from storage.engine.threads import as_storage_error


def back_up(source: Path, target: Path) -> None:
    """The copy gets its name only once it is whole and on the disk."""
    if not source.is_file():
        raise StorageError(f"there is no database at {source}. Check DATABASE_PATH")
    if not target.parent.is_dir():
        raise StorageError(f"there is no folder {target.parent}. Make it first")
    _require_unused(target)
    unfinished = target.resolve().with_name(f".{target.name}.{secrets.token_hex(4)}.unfinished")
    try:
        with as_storage_error():
            unfinished.touch(mode=0o600, exist_ok=False)
            uri = f"{source.resolve().as_uri()}?mode=ro"
            with closing(sqlite3.connect(uri, uri=True)) as reader:
                reader.set_progress_handler(lambda: None, 10_000)  # lets a signal stop it
                reader.execute("VACUUM INTO ?", (str(unfinished),))
            with unfinished.open("r+b") as copy:
                os.fsync(copy.fileno())
            _require_unused(target)
            unfinished.rename(target)
    finally:
        for leftover in (unfinished, Path(f"{unfinished}-journal")):
            leftover.unlink(missing_ok=True)


def _require_unused(target: Path) -> None:
    if target.exists():
        raise StorageError(f"{target} exists already. Choose a new name")
