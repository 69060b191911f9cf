import pytest

from tests.support import discord_limits
from tests.support.bot_process import BotProcess
from tests.support.stand_in import StandIn


@pytest.fixture
async def discord():
    async with StandIn().serving() as stand_in:
        yield stand_in
    for exchange in stand_in.exchanges.values():
        if exchange.message and exchange.message["components"] and not exchange.deferred:
            discord_limits.check_message(exchange.message["components"])


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path).running() as process:
        yield process
    assert "Traceback" not in process.output, process.output
