"""An interaction that Discord has shown as failed must not count, or its retry counts twice."""

import asyncio
import json
import re
import signal
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.bot_process import until
from tests.support.history import repeat_last_entry
from tests.support.party import GM, seat_players, stored_sheets


def health(bot):
    return stored_sheets(bot)[0]["health"]


async def test_one_that_is_replayed_late_after_a_resume_is_dropped(discord, bot):
    (player,) = await seat_players(discord, 1)
    bot.process.send_signal(signal.SIGSTOP)
    dropping = asyncio.create_task(discord.drop_connection())
    await asyncio.sleep(0.1)
    await discord.send(hurt := discord.command(player, "char hurt", amount="5"))
    await asyncio.sleep(3.1)
    bot.process.send_signal(signal.SIGCONT)
    await asyncio.gather(dropping, hurt.answered)
    assert hurt.expired
    assert discord.resumes == 1
    await discord.do(player, "char hurt", amount="5")
    assert health(bot) == 994
    assert bot.query("SELECT count(*) FROM journal WHERE kind = 'HealthChanged'") == [(1,)]


async def test_the_defer_counts_from_when_it_was_made(discord, bot):
    (player,) = await seat_players(discord, 1)
    hurt = discord.command(player, "char hurt", amount="5")
    hurt.late_by = 1.6
    with closing(sqlite3.connect(bot.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        await discord.send(hurt)
        await until(lambda: hurt.deferred or hurt.expired)
    await hurt.answered
    assert (hurt.expired, health(bot)) == (False, 994)


async def test_a_host_clock_that_is_ten_minutes_off_refuses_nothing(discord, bot):
    discord.clock_offset = 600
    (player,) = await seat_players(discord, 1)
    discord.clock_offset = -600
    replies = [await discord.do(player, "char hurt", amount="1") for _ in range(3)]
    assert [(each.private, each.deferred) for each in replies[1:]] == [(False, False)] * 2
    assert health(bot) == 996


@pytest.mark.parametrize("since", [None, "char note"])
async def test_one_that_expires_after_its_commit_is_undone_or_else_marked(discord, bot, since):
    (player,) = await seat_players(discord, 1)
    hurt = discord.command(player, "char hurt", amount="5")
    hurt.hold, hurt.late_by = asyncio.Event(), 1.5
    await discord.send(hurt)
    await until(lambda: health(bot) == 994)
    if since:
        await discord.do(player, since, text="Ouch")
    await asyncio.sleep(1.6)
    hurt.hold.set()
    await until(lambda: bot.query("SELECT 1 FROM journal WHERE unseen"))
    assert health(bot) == (994 if since else 999)
    assert ("but it stands" if since else "taken back") in (await discord.do(player, "log")).text
    assert "secret-" not in bot.output


async def test_an_undo_that_expired_is_withdrawn_so_that_its_retry_undoes_one_thing(discord, bot):
    (player,) = await seat_players(discord, 1)
    for amount in ("1", "2"):
        await discord.do(player, "char hurt", amount=amount)
    await bot.stop()
    await bot.start()
    undo = discord.command(player, "undo")
    undo.late_by = 4
    await discord.ask(undo)
    await until(lambda: bot.query("SELECT 1 FROM journal WHERE unseen"))
    await discord.do(player, "undo")
    assert health(bot) == 998


async def test_a_large_export_on_a_slow_uplink_is_deferred_first_and_split(discord, bot):
    await discord.do(GM, "loot")
    await bot.stop()
    repeat_last_entry(bot.database, 6000, notes=True)
    await bot.start()
    discord.file_limit, discord.uplink_bytes_a_second = 700_000, 135_000
    export = await discord.do(GM, "setup export")
    discord.uplink_bytes_a_second = None
    assert (export.deferred, export.expired) == (True, False)
    parts = int(re.search(r"(\d) parts", str(export.calls))[1])
    await until(lambda: len(export.files) == parts)
    assert 3 * 135_000 < len(export.files[0]) <= 700_000
    documents = [
        json.loads(ZipFile(BytesIO(each)).read("server-data.json")) for each in export.files
    ]
    assert sum(len(each.get("journal", [])) for each in documents) == 6001


async def test_a_question_that_is_answered_slowly_is_still_replaced(discord, bot):
    await discord.do(GM, "loot")
    question = await discord.do(GM, "privacy delete")
    tap = discord.click(GM, question, question.address("Erase my data"))
    tap.late_by = 2.2
    await discord.ask(tap)
    assert (tap.deferred, tap.calls[0]) == (True, {})
    assert "Erased" in tap.text
