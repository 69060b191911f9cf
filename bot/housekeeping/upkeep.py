"""Erasures that are due, whatever has expired, and traces of erased data."""

import asyncio
import logging
from functools import partial

from discord.ext import commands, tasks

from bot.exchange.game_client import GameClient
from bot.housekeeping.presence import Presence
from rules import limits
from storage.records import run, spaces
from storage.retention import erasure, expiry, traces

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    def __init__(self, client: GameClient, presence: Presence) -> None:
        self._client = client
        self._database = client.database
        self._presence = presence
        self._last_tick = asyncio.get_running_loop().time()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.tidy.is_running():
            self.tidy.start()

    @tasks.loop(minutes=10)
    async def tidy(self) -> None:
        try:
            now = await self._certain_time()
            await self._presence.catch_up()
            await self._erase_what_is_due(now)
            while await self._database.write(partial(expiry.drop_some, now)):
                pass
            await traces.sweep_if_any(self._database)
        except Exception:
            log.exception("Upkeep failed, and will try again")

    async def _certain_time(self) -> int:
        """Never the host's date, so that a jump of its clock erases nothing."""
        elapsed = int(asyncio.get_running_loop().time() - self._last_tick)
        self._last_tick += elapsed
        return await self._database.write(
            partial(run.advance_clock, elapsed, self._client.clock.now())
        )

    async def _erase_what_is_due(self, now: int) -> None:
        due = await self._database.read(erasure.unfinished)
        grace_over = partial(spaces.left_before, now - limits.GRACE_DAYS * expiry.DAY)
        departed = self._presence.departed.intersection(await self._database.read(grace_over))
        due += [erasure.Subject("space", server_id) for server_id in departed]
        for subject in due:
            await erasure.complete(self._database, subject)
            log.info("Erased the data of a %s.", subject.kind)
