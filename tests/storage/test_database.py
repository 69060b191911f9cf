import asyncio
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.refusal import Refusal
from storage.engine.database import open_database
from storage.engine.errors import StorageError
from storage.migrations import runner


def adding(number, then=lambda _: None):
    def work(connection):
        connection.execute("INSERT INTO spaces (id, kind) VALUES (?, 'server')", (number,))
        then(connection)

    return work


def stored(connection):
    return [number for (number,) in connection.execute("SELECT id FROM spaces")]


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "a folder?" / "test#1.db") as database:
        yield database


async def together(database, *works):
    return await asyncio.gather(*map(database.write, works), return_exceptions=True)


async def test_commits_are_durable(database):
    def modes(connection):
        return [
            connection.execute(f"PRAGMA {each}").fetchone()[0]
            for each in ("journal_mode", "synchronous")
        ]

    assert await database.write(modes) == ["wal", 2]


async def test_a_refusal_in_a_shared_commit_rolls_back_only_itself(database):
    def refuse(_):
        raise Refusal("No.")

    results = await together(database, adding(1), adding(2, refuse), adding(1), adding(3))
    assert [type(each) for each in results] == [
        type(None),
        Refusal,
        sqlite3.IntegrityError,
        type(None),
    ]
    assert await database.read(stored) == [1, 3]


async def test_a_disk_error_fails_only_the_action_that_met_it(database):
    def overflow(connection):
        connection.execute("UPDATE run SET token = zeroblob(1000000)")

    await database.write(
        lambda connection: connection.execute("PRAGMA max_page_count = 1").fetchall()
    )
    results = await together(database, adding(1), adding(2, overflow), adding(3))
    assert [isinstance(each, StorageError) for each in results] == [False, True, False]
    await database.write(adding(4))
    assert await database.read(stored) == [1, 3, 4]


async def test_a_cancelled_caller_does_not_disturb_the_rest(database):
    first, second = (asyncio.create_task(database.write(adding(number))) for number in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    await second
    assert await database.read(stored) == [1, 2]


async def test_readers_cannot_write(database):
    with pytest.raises(StorageError, match="readonly"):
        await database.read(adding(1))


async def created(path):
    async with open_database(path) as database:
        await database.write(adding(1))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 99", "newer tunnelbot"),
        ("PRAGMA application_id = 5", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_open_is_left_untouched(tmp_path, change, cause):
    await created(path := tmp_path / "test.db")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(change)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await created(path)
    assert path.read_bytes() == before


async def test_a_failed_migration_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    def running(sql):
        return lambda connection, _say: connection.execute(sql)

    await created(path := tmp_path / "test.db")
    before, later = (
        path.read_bytes(),
        [running("DELETE FROM spaces"), running("DROP TABLE missing")],
    )
    monkeypatch.setattr(runner, "VERSIONS", [*runner.VERSIONS, later])
    with pytest.raises(StorageError, match="missing"):
        await created(path)
    assert path.read_bytes() == before

    later.pop()
    async with open_database(path) as database:
        assert await database.read(stored) == []


async def test_a_sweep_clears_the_copies_that_secure_delete_leaves(database):
    def churn(connection):
        chance = random.Random(1)
        connection.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, name, filler)")
        connection.execute("CREATE INDEX by_name ON t (name)")
        for number in range(6000):
            name = f"{chance.random()}NAME{number:05}X"
            connection.execute("INSERT INTO t VALUES (?, ?, '')", (number, name))
            for _ in range(5):
                values = "x" * chance.randrange(900), chance.randrange(number + 1)
                connection.execute("UPDATE t SET filler = ? WHERE id = ?", values)
        connection.execute("DELETE FROM t WHERE id % 2 = 0")
        return rows(connection)

    def rows(connection):
        return connection.execute("SELECT * FROM t ORDER BY name").fetchall()

    def deleted_names():
        files = database.path.parent.iterdir()
        return re.findall(rb"NAME\d{4}[02468]X", b"".join(file.read_bytes() for file in files))

    kept = await database.write(churn)
    await database._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    assert deleted_names()
    assert await database.sweep()
    assert deleted_names() == []
    assert await database.write(rows) == kept
    assert await database._writer.execute_fetchall("PRAGMA integrity_check") == [("ok",)]


async def test_commits_reach_the_drive_on_macos_too(database):
    assert await database._writer.execute_fetchall("PRAGMA fullfsync") == [(1,)]


async def test_a_large_action_copies_nothing_to_the_systems_temporary_folder(database):
    def open_files():
        return len(list(Path("/dev/fd").iterdir()))

    def rewrite(connection):
        connection.execute("UPDATE drafts SET content = content || 'y'")
        return open_files()

    def fill(connection):
        rows = [(number, "x" * 2000) for number in range(500)]
        connection.executemany("INSERT INTO drafts VALUES (?, 1, '', 0, ?)", rows)

    await database.write(fill)
    before = open_files()
    assert await database.write(rewrite) == before


async def test_a_sweep_lets_writes_through(database):
    def fill(connection):
        connection.execute("INSERT INTO drafts VALUES (1, 1, '', 0, zeroblob(8000000))")

    await database.write(fill)
    sweep, writes = asyncio.create_task(database.sweep()), 0
    while not sweep.done():
        await database.write(adding(writes := writes + 1))
    assert sweep.result()
    assert writes > 4
