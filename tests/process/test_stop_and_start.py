import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from storage.engine.backup import back_up
from tests.support import discord_limits
from tests.support.bot_process import BotProcess
from tests.support.party import GM, seat_players, stored_sheets
from tests.support.stand_in import TOKEN


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_lets_running_actions_finish(discord, bot, how):
    (player,) = await seat_players(discord, 1)
    with closing(sqlite3.connect(bot.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        hurt = discord.command(player, "char hurt", amount="5")
        await discord.send(hurt)
        await discord.do(player, "roll")
        bot.process.send_signal(how)
        async with asyncio.timeout(5):
            while "restarting" not in (await discord.do(player, "roll")).text:
                pass
    assert await bot.ended(seconds=8) == 0
    assert "999 → 994" in hurt.text
    assert not bot.database.with_name("bot.db-wal").exists()
    assert stored_sheets(bot)[0]["health"] == 994


async def test_a_dropped_connection_resumes_and_misses_nothing(discord, bot):
    await discord.do(GM, "roll")
    await discord.drop_connection()
    assert "2d6" in (await discord.do(GM, "roll")).text
    assert discord.resumes == 1


async def test_every_start_makes_discords_list_of_commands_match(discord, bot):
    async def restart():
        before = len(discord.registrations)
        await bot.stop()
        await bot.start()
        return [(server, bool(commands)) for server, commands in discord.registrations[before:]]

    ((_, commands),) = discord.registrations
    assert all(map(discord_limits.check_command, commands))
    assert await restart() == [(None, True)]
    bot.settings["DEV_GUILD_ID"] = "1000"
    assert await restart() == [("1000", True)]
    del bot.settings["DEV_GUILD_ID"]
    assert await restart() == [(None, True), ("1000", False)]


async def test_a_second_bot_on_the_same_database_is_refused(discord, bot):
    second = BotProcess(discord, bot.folder)
    await second.spawn()
    assert await second.ended() == 1
    assert "another tunnelbot is using it" in second.output
    assert "Traceback" not in second.output
    assert "2d6" in (await discord.do(GM, "roll")).text


@pytest.mark.parametrize(("token", "said"), [("", "No DISCORD_TOKEN"), ("wrong", "rejected")])
async def test_a_missing_or_rejected_token_gets_one_helpful_message(discord, tmp_path, token, said):
    bot = BotProcess(discord, tmp_path, DISCORD_TOKEN=token)
    await bot.spawn()
    assert await bot.ended() == 1
    assert said in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output


async def test_it_prints_its_database_and_invite_but_never_a_token(discord, tmp_path):
    async with BotProcess(discord, tmp_path, LOG_LEVEL="debug").running() as bot:
        await seat_players(discord, 1)
        await bot.stop()
    assert str(bot.database) in bot.output
    assert "client_id=42&scope=bot+applications.commands&permissions=0\n" in bot.output
    assert TOKEN not in bot.output
    assert "secret-" not in bot.output
    assert discord.intents == 1


async def test_a_backup_taken_under_load_restores(discord, bot, tmp_path):
    players = await seat_players(discord, 8)

    async def keep_writing(player):
        while True:
            await discord.do(player, "char note", text="busy")

    await discord.do(players[0], "char hurt", amount="9")
    load = [asyncio.create_task(keep_writing(player)) for player in players]
    await asyncio.to_thread(back_up, bot.database, tmp_path / "copy.db")
    assert all(task.cancel() for task in load)
    await discord.do(players[0], "char hurt", amount="900")

    await bot.stop()
    for file in tmp_path.glob("bot.db*"):
        file.unlink()
    (tmp_path / "copy.db").rename(bot.database)
    await bot.start()
    assert "990 → 989" in (await discord.do(players[0], "char hurt", amount="1")).text
    assert bot.query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("availability", [{"unavailable": False}, {}])
async def test_a_removal_during_a_long_gap_is_noticed_and_no_other(discord, tmp_path, availability):
    discord.servers, discord.availability = [1000, 2000], availability
    async with BotProcess(discord, tmp_path).running() as bot:
        for server in discord.servers:
            await discord.do(GM._replace(server=server), "loot")
        await bot.says("Ready")
        discord.servers, bot.output = [1000], ""
        await discord.end_session()
        await bot.says("Ready")
        await discord.do(GM, "loot")
        assert bot.query("SELECT id FROM spaces WHERE left_at IS NOT NULL") == [(2000,)]


async def test_a_server_in_an_outage_at_start_has_not_left(discord, bot):
    await discord.dispatch("GUILD_CREATE", discord.server_payload(2000))
    for server in (1000, 2000):
        await discord.do(GM._replace(server=server), "loot")
    await bot.stop()
    discord.outages = {1000}
    await bot.start()
    async with asyncio.timeout(30):
        while not (left := bot.query("SELECT id FROM spaces WHERE left_at")):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert left == [(2000,)]
