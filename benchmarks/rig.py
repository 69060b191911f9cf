"""A bot process with its own stand-in, and ways to time it."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from tests.support.bot_process import BotProcess
from tests.support.relay import Relay
from tests.support.stand_in import Exchange, StandIn, Who
from tests.support.tls import self_signed

IN_FLIGHT = 32
SERVERS = [1000 * number for number in range(1, 2001)]


def player(server: int, seat: int = 0) -> Who:
    """Seat 0 is the GM."""
    return Who(server, server + 100 + seat, admin=seat == 0)


class Timing(NamedTuple):
    per_second: float
    cpu_seconds: float  # of the bot's process, per interaction
    calls: float  # to Discord, per interaction


class Rig:
    def __init__(self, discord: StandIn, bot: BotProcess, seconds_to_ready: float) -> None:
        self.discord, self.bot, self.seconds_to_ready = discord, bot, seconds_to_ready

    @property
    def megabytes(self) -> float:
        return self.bot.megabytes

    async def ask(self, exchange: Exchange) -> Exchange:
        """A refusal is quicker than the real thing, so it must never be timed by mistake."""
        await self.discord.ask(exchange)
        assert not exchange.expired
        assert "✋" not in exchange.text, exchange.text
        asyncio.get_running_loop().call_later(5, self.discord.forget, exchange)
        return exchange

    async def do(self, who: Who, name: str, /, **options: object) -> Exchange:
        return await self.ask(self.discord.command(who, name, **options))

    async def latency(self, exchange: Exchange) -> float:
        start = time.perf_counter()
        await self.ask(exchange)
        return time.perf_counter() - start

    async def load(self, exchanges: Iterable[Exchange]) -> Timing:
        queue, count = iter(exchanges), 0

        async def worker() -> None:
            nonlocal count
            for exchange in queue:
                count += 1
                await self.ask(exchange)

        cpu, calls, start = self._cpu_seconds(), self.discord.rest_calls, time.perf_counter()
        await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))
        seconds, calls = time.perf_counter() - start, self.discord.rest_calls - calls
        return Timing(count / seconds, (self._cpu_seconds() - cpu) / count, calls / count)

    def _cpu_seconds(self) -> float:
        return sum(psutil.Process(self.bot.process.pid).cpu_times()[:2])


@asynccontextmanager
async def running(database: Path | None, round_trip: float = 0) -> AsyncIterator[Rig]:
    """tunnelbot on a copy of the database, or the baselines if there is none."""
    # The system's temporary folder may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as name:
        folder = await asyncio.to_thread(Path(name).resolve)
        async with (
            StandIn(SERVERS).serving() as discord,
            _far_away(discord, folder, round_trip) as far,
        ):
            module = "bot.cli" if database else "benchmarks.baselines"
            bot = BotProcess(discord, folder, module=module, PYTHONPATH=str(folder.parent), **far)
            if database:
                shutil.copy(database, bot.database)
                os.sync()  # or the bot's first checkpoint pays for writing the whole copy
            start = time.perf_counter()
            async with bot.running():
                await bot.says("Ready")
                yield Rig(discord, bot, time.perf_counter() - start)
            assert "ERROR" not in bot.output, bot.output


@asynccontextmanager
async def _far_away(
    discord: StandIn, folder: Path, round_trip: float
) -> AsyncIterator[dict[str, str]]:
    """The settings that send a bot's calls over TLS and a slow line, if there is a round trip."""
    if not round_trip:
        yield {}
        return
    async with Relay(await discord.also_over(self_signed(folder)), round_trip).serving() as relay:
        yield {
            "STAND_IN_API": f"https://127.0.0.1:{relay.port}/api/v10",
            "SSL_CERT_FILE": str(folder / "cert.pem"),
        }
