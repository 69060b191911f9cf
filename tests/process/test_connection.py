import asyncio

import pytest

from tests.support.bot_process import BotProcess
from tests.support.party import GM, seat_players
from tests.support.relay import Relay


@pytest.fixture
async def relay(discord, tmp_path):
    async with Relay(discord.port).serving() as relay:
        api = f"http://127.0.0.1:{relay.port}/api/v10"
        async with BotProcess(discord, tmp_path, STAND_IN_API=api).running() as bot:
            yield relay
        assert "ERROR" not in bot.output, bot.output


async def test_a_closed_connection_costs_no_reply(discord, relay):
    (player,) = await seat_players(discord, 1)
    await asyncio.gather(*(discord.do(GM, "roll") for _ in range(4)))
    for name, options in [("char hurt", {"amount": "1"}), ("char export", {}), ("char create", {})]:
        await asyncio.sleep(0.1)
        relay.forget_connections()
        before = relay.connections
        exchange = await asyncio.wait_for(discord.do(player, name, **options), 10)
        assert len(exchange.calls) == 1
        assert relay.connections == before + 1


async def test_a_reply_whose_receipt_was_lost_is_not_posted_twice(discord, relay):
    await seat_players(discord, 1)
    await asyncio.sleep(0.1)
    relay.lose_next_answer()
    exchange = await discord.do(GM, "note", text="Once")
    await asyncio.sleep(0.3)
    assert len(exchange.calls) == 1
    assert (await discord.do(GM, "log")).text.count("Once") == 1
