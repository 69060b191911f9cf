"""`tunnelbot run` as a real process, connected to the stand-in."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.support.stand_in import TOKEN

LAUNCH = Path(__file__).with_name("launch.py")
SETTINGS = ("DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL", "DEV_GUILD_ID")


def clean_environment(**settings):
    """With bytecode cached, since compiling the bot at each start is slow."""
    dropped = (*SETTINGS, "PYTHONDONTWRITEBYTECODE")
    return {key: value for key, value in os.environ.items() if key not in dropped} | settings


class BotProcess:
    def __init__(self, discord, folder, *, python=sys.executable, module="bot.cli", **settings):
        self.discord, self.folder, self.database = discord, folder, folder / "bot.db"
        self._command = [python, LAUNCH, str(discord.port), module, "run"]
        self.settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(self.database)} | settings
        self.process = None

    async def spawn(self):
        self.process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self.folder,
            env=clean_environment(**self.settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.output = ""
        self._reading = asyncio.create_task(self._read())

    async def start(self):
        self.discord.connected.clear()
        await self.spawn()
        connected = asyncio.create_task(self.discord.connected.wait())
        await asyncio.wait([connected, self._reading], timeout=60, return_when="FIRST_COMPLETED")
        assert not connected.cancel(), f"the bot did not connect:\n{self.output}"

    async def ended(self, seconds=30):
        async with asyncio.timeout(seconds):
            await self._reading
            return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.ended()

    async def says(self, words):
        async with asyncio.timeout(30):
            while words not in self.output:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    @asynccontextmanager
    async def running(self):
        try:
            await self.start()
            yield self
        finally:
            if self.process and self.process.returncode is None:
                await self.stop(signal.SIGKILL)

    @property
    def megabytes(self):
        """Resident memory. Linux only."""
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    async def _read(self):
        async for line in self.process.stdout:
            self.output += line.decode()


async def until(condition):
    async with asyncio.timeout(30):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result
