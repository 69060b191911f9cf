import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.party import GM, seat_players, stored_sheets


async def test_slow_storage_still_answers_once_and_keeps_refusals_private(discord, bot):
    player, newcomer = await seat_players(discord, 2, stance=None)
    card = await discord.do(GM, "encounter spawn")
    hurt = discord.command(player, "char hurt", amount="5")
    refusal = discord.command(player, "char hurt", amount="5", character="P1")
    with closing(sqlite3.connect(bot.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        await discord.send(hurt)
        await discord.send(refusal)
        suggestions = await discord.do(player, "attack", target="", typing="target")
        form = await discord.ask(discord.click(newcomer, card, card.address("Attack with…")))
        assert suggestions.body["choices"]
        assert "attacks" in form.body["title"]
        await asyncio.sleep(3.2)
    await asyncio.gather(hurt.answered, refusal.answered)

    assert hurt.deferred
    assert not hurt.private
    assert ["994" in str(call) for call in hurt.calls] == [False, False, True]
    assert refusal.deferred
    assert refusal.private
    assert "someone else's" in refusal.text
    assert [sheet["health"] for sheet in stored_sheets(bot)] == [994, 999]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk_changes_nothing_and_the_bot_recovers(discord, bot):
    players = await seat_players(discord, 5)
    unlimited = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    for hurt in await asyncio.gather(
        *(discord.do(each, "char hurt", amount="5") for each in players)
    ):
        assert hurt.private
        assert "nothing changed" in hurt.text
    assert "999/999" in (await discord.do(players[0], "char show")).text

    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert "999 → 998" in (await discord.do(players[0], "char hurt", amount="1")).text
    assert [sheet["health"] for sheet in stored_sheets(bot)] == [998, 999, 999, 999, 999]
    assert bot.query("PRAGMA integrity_check") == [("ok",)]
