"""A consistent copy of the database, taken while the bot runs."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.engine.errors import StorageError


def back_up(source: Path, target: Path) -> None:
    if not source.is_file():
        raise StorageError(f"there is no database at {source}. Check DATABASE_PATH")
    try:
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise StorageError(f"{target} exists already. Choose a new name") from None
    except OSError as error:
        raise StorageError(str(error)) from error
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reader:
            reader.execute("VACUUM INTO ?", (str(target.resolve()),))
        with closing(sqlite3.connect(target)) as copy, copy:
            # By the time this is restored, Discord may hold another version's commands.
            copy.execute("UPDATE registration SET digest = ''")
    except sqlite3.Error as error:
        target.unlink()
        raise StorageError(str(error)) from error
