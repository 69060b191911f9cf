"""Nobody can make others wait, or make the bot grow. The timings are in the benchmark."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.bot_process import until
from tests.support.history import repeat_last_entry
from tests.support.odd_text import odd_exchanges
from tests.support.party import GM, seat_players, sheet_file, stored_sheets
from tests.support.stand_in import Who

STRANGER = Who(2000, 2, admin=True)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@needs_linux
async def test_odd_text_everywhere_is_answered_and_memory_stays_flat(discord, bot):
    sizes = []
    for seed in range(4):
        exchanges = await odd_exchanges(discord, seed)
        assert len(exchanges) > 150
        for name, exchange in exchanges:
            await discord.ask(exchange)
            assert not exchange.expired, name
        sizes.append(bot.megabytes)
    assert "ERROR" not in bot.output, bot.output
    assert sizes[-1] - sizes[0] < 10


@needs_linux
async def test_refused_imports_leave_nothing_behind_and_are_rate_limited(discord, bot):
    async def refusal(number, user):
        file = sheet_file("Odd", abilities={f"{number}" + "ﷺ" * 42_000: 1})
        return (await discord.do(Who(1000, user), "char import", file=file)).text

    assert ["10 times" in await refusal(n, 1) for n in range(11)] == [False] * 10 + [True]
    before = bot.megabytes
    for number in range(100):
        assert "50 characters" in await refusal(number, 100 + number)
    assert bot.megabytes - before < 10


async def test_a_flood_is_refused_and_others_play_on(discord, bot):
    flooder, neighbour = await seat_players(discord, 2)
    flood = [discord.command(flooder, "char hurt", amount="1") for _ in range(200)]
    with closing(sqlite3.connect(bot.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        for each in flood:
            await discord.send(each)
        await discord.send(other := discord.command(neighbour, "char hurt", amount="1"))
        await until(lambda: sum(each.answered.done() for each in flood) == 192)
    await asyncio.gather(other.answered, *(each.answered for each in flood))
    assert [sheet["health"] for sheet in stored_sheets(bot)] == [991, 998]


async def test_one_persons_long_logs_hold_up_nobody_else(discord, bot):
    await discord.do(STRANGER, "char import", file=sheet_file("Far"))
    await discord.do(GM, "loot")
    await bot.stop()
    repeat_last_entry(bot.database, 30_000)
    await bot.start()
    logs = [discord.command(GM, "log") for _ in range(3)]
    for each in logs:
        await discord.send(each)
    for who, command in [
        (STRANGER, "odds"),
        (STRANGER, "log"),
        (GM._replace(user=3, table=2), "log"),
    ]:
        assert "✋" not in (await discord.do(who, command)).text
    assert not logs[1].files
    await asyncio.gather(*(each.answered for each in logs))
    assert all(each.files[0].count(b"Loot") == 30_001 for each in logs)


async def test_a_game_with_a_long_history_is_removed_in_steps(discord, bot):
    await discord.do(GM, "setup upload", file=b'id="g"\nname="G"\nextends="tunnel-goons"')
    await discord.do(GM, "setup ruleset", name="g")
    await discord.do(GM, "loot")
    await bot.stop()
    repeat_last_entry(bot.database, 20_000)
    await bot.start()
    await discord.do(GM, "setup ruleset", name="tunnel-goons")
    question = await discord.do(GM, "setup remove", name="g")
    await discord.send(removal := discord.click(GM, question, question.address("Remove")))
    await until(lambda: bot.query("SELECT 1 FROM unfinished_erasures"))
    await discord.do(STRANGER, "loot")
    assert not removal.answered.done()
    await removal.answered
    assert bot.query("SELECT count(*) < 10 FROM journal") == [(1,)]
