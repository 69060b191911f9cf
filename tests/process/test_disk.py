"""The database's file being erased from, restored, lost and damaged."""

import asyncio
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from storage.engine.backup import back_up
from tests.support.bot_process import BotProcess, clean_environment, until
from tests.support.history import repeat_last_entry
from tests.support.party import GM, seat_players, sheet_file, stored_sheets
from tests.support.stand_in import Who, walk

FAILING_SYNC = """
#include <errno.h>
#include <unistd.h>
int fsync(int fd) { return access("fail-sync", F_OK) ? 0 : (errno = EIO, -1); }
int fdatasync(int fd) { return fsync(fd); }
"""


async def confirmed(discord, who, command, **options):
    question = await discord.do(who, command, **options)
    address = next(
        each["custom_id"] for each in walk(question.body["components"]) if "label" in each
    )
    return await discord.ask(discord.click(who, question, address))


async def restore(bot, backup):
    await bot.stop()
    shutil.copy(backup, bot.database)
    await bot.start()


async def test_after_an_erasure_no_byte_of_the_person_is_in_the_folder(discord, bot):
    chance, leaver = random.Random(1), Who(1000, 803_512_345_678_901_234, admin=True)
    players = [*await seat_players(discord, 6), leaver]
    await discord.do(leaver, "char import", file=sheet_file("Zanzibar"))
    await discord.do(leaver, "gm call", ability="brute", difficulty="8", note="xylophone")
    await discord.do(leaver, "char use", character="P0")
    await discord.do(leaver, "char use", character="Zanzibar")
    await discord.ask(discord.submit(leaver, "create-form", name=["Zanzibar"], own=["quokka"]))

    async def play(who):
        for number in range(120):
            words = ("quokka " if who is leaver else "words ") * chance.randrange(1, 40)
            command, options = chance.choice(
                [
                    ("char note", {"text": words}),
                    ("roll", {"ability": "brute", "note": words}),
                    ("item add", {"name": f"{words[:30]}{number}"}),
                ]
            )
            await discord.do(who, command, **options)

    def traces():
        data = b"".join(file.read_bytes() for file in bot.folder.iterdir())
        wanted = [b"Zanzibar", b"zanzibar", b"quokka", b"xylophone", b"%d" % leaver.user]
        return [each for each in (*wanted, leaver.user.to_bytes(8)) if each in data]

    await asyncio.gather(*map(play, players))
    assert len(traces()) == 5
    await confirmed(discord, leaver, "privacy delete")
    await bot.stop(signal.SIGKILL)
    await bot.start()
    await until(lambda: not bot.query("SELECT 1 FROM traces"))
    assert traces() == []
    assert bot.query("PRAGMA integrity_check") == [("ok",)]
    assert len(stored_sheets(bot)) == 6


async def test_a_card_from_before_a_restore_reaches_nothing(discord, bot, tmp_path):
    await discord.do(GM, "loot")
    back_up(bot.database, backup := tmp_path / "copy")
    for _ in range(2):
        await discord.do(GM, "char import", file=sheet_file("Scratch"))
        question = await discord.do(GM, "char delete", character="Scratch")
        await restore(bot, backup)
        await discord.do(Who(1000, 2), "char import", file=sheet_file("Tobb"))
        tap = await discord.ask(discord.click(GM, question, question.address("Delete")))
        assert "That is gone" in tap.text
        assert [sheet["name"] for sheet in stored_sheets(bot)] == ["Tobb"]
        await restore(bot, backup)


async def test_a_stopped_backup_leaves_no_file(discord, bot, tmp_path):
    await discord.do(GM, "loot")
    await bot.stop()
    repeat_last_entry(bot.database, 200_000, notes=True)
    (folder := tmp_path / "backups").mkdir()
    command = [Path(sys.executable).with_name("tunnelbot"), "backup", folder / "copy.db"]
    backup = await asyncio.create_subprocess_exec(*command, env=clean_environment(**bot.settings))
    assert (await until(lambda: list(folder.iterdir())))[0].name != "copy.db"
    backup.terminate()
    assert await backup.wait() == 1
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("fate", ["deleted", "replaced", "overwritten"])
async def test_a_database_that_is_lost_while_in_use_stops_the_bot(discord, bot, tmp_path, fate):
    (player,) = await seat_players(discord, 1)
    assert "new, empty one" in bot.output
    back_up(bot.database, backup := tmp_path / "copy")
    await discord.do(player, "char hurt", amount="9")
    if fate == "deleted":
        bot.database.unlink()
    elif fate == "replaced":
        backup.rename(bot.database)
    else:
        bot.database.write_bytes(backup.read_bytes())
    assert "nothing changed" in (await discord.do(player, "char hurt", amount="1")).text
    assert await bot.ended() == 1
    assert fate in bot.output.splitlines()[-1]

    await bot.start()
    assert ("new, empty one" in bot.output) == (fate == "deleted")
    assert [each["health"] for each in stored_sheets(bot)] == ([] if fate == "deleted" else [999])
    if fate != "overwritten":
        await restore(bot, *tmp_path.glob("bot.db.rescued-*"))
        assert stored_sheets(bot)[0]["health"] == 990


async def test_a_start_with_the_clock_a_month_ahead_erases_nothing(discord, bot):
    (player,) = await seat_players(discord, 1)
    await discord.do(GM._replace(server=2000), "loot")
    await discord.dispatch("GUILD_DELETE", {"id": "1000"})
    await until(lambda: bot.query("SELECT 1 FROM spaces WHERE left_at"))
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("INSERT INTO traces DEFAULT VALUES")  # upkeep's last job
    discord.servers, bot.settings["HOST_DAYS_AHEAD"] = [2000], "31"
    await bot.start()
    await until(lambda: not bot.query("SELECT 1 FROM traces"))
    assert bot.query("SELECT owner FROM characters") == [(player.user,)]
    assert bot.query("SELECT count(*) FROM changes") == [(2,)]


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs LD_PRELOAD")
async def test_a_commit_that_fails_in_fsync_is_not_called_unsaved(discord, tmp_path):
    (tmp_path / "sync.c").write_text(FAILING_SYNC)
    compiler = ["cc", "-shared", "-fPIC", "-o", "sync.so", "sync.c"]
    await asyncio.to_thread(subprocess.run, compiler, cwd=tmp_path, check=True)
    async with BotProcess(discord, tmp_path, LD_PRELOAD=str(tmp_path / "sync.so")).running() as bot:
        (player,) = await seat_players(discord, 1)
        (tmp_path / "fail-sync").touch()
        hurt = await discord.do(player, "char hurt", amount="5")
        assert "may or may not have been saved. Check /log" in hurt.text
        await bot.stop(signal.SIGKILL)
        (tmp_path / "fail-sync").unlink()
        await bot.start()
        assert stored_sheets(bot)[0]["health"] == 994


async def test_a_corrupt_page_fails_only_the_action_that_met_it(discord, bot):
    players = await seat_players(discord, 5)
    ((page,),) = bot.query("SELECT rootpage FROM sqlite_master WHERE name = 'piles'")
    await bot.stop()
    with bot.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    await bot.start()
    batch = [discord.command(each, "char hurt", amount="1") for each in players]
    batch.insert(3, discord.command(GM, "loot"))
    with closing(sqlite3.connect(bot.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        for each in batch:
            await discord.send(each)
        await discord.do(GM, "help")
    await asyncio.gather(*(each.answered for each in batch))
    assert [each.private for each in batch] == [False, False, False, True, False, False]
    assert [sheet["health"] for sheet in stored_sheets(bot)] == [998] * 5
