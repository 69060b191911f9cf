"""Housekeeping: erasures that are due, old undo states, and traces of erased data."""

import logging
from functools import partial

from discord.ext import commands, tasks

from bot.exchange.interactions import GameClient, now
from bot.housekeeping.presence import Presence
from rules import limits
from storage.records import spaces
from storage.retention import erasure, expiry, traces

log = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
_IDLE_SECONDS = 60
_LONGEST_WAIT_FOR_IDLE = 20 * 60 * 60


class Upkeep(commands.Cog):
    def __init__(self, client: GameClient, presence: Presence) -> None:
        self._client = client
        self._database = client.database
        self._presence = presence

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.tidy.is_running():
            self.tidy.start()

    @tasks.loop(minutes=10)
    async def tidy(self) -> None:
        try:
            await self._presence.catch_up()
            await self._erase_what_is_due()
            await self._expire_earlier_states()
            await self._compact_if_due()
        except Exception:
            log.exception("Upkeep failed, and will try again")

    async def _erase_what_is_due(self) -> None:
        due = await self._database.read(erasure.unfinished)
        grace_over = partial(spaces.left_before, now() - limits.GRACE_DAYS * _DAY)
        departed = self._presence.departed.intersection(await self._database.read(grace_over))
        due += [erasure.Subject("server", server_id) for server_id in departed]
        for subject in due:
            await erasure.complete(self._database, subject, now())
            log.info("Erased the data of a %s.", subject.kind)

    async def _expire_earlier_states(self) -> None:
        drop_some = partial(expiry.drop_some_earlier_states, now() - limits.UNDO_DAYS * _DAY)
        while await self._database.write(drop_some):
            pass

    async def _compact_if_due(self) -> None:
        pending = await self._database.read(traces.pending)
        if pending is None:
            return
        idle = now() - self._client.last_busy >= _IDLE_SECONDS
        overdue = now() - pending.since >= _LONGEST_WAIT_FOR_IDLE
        if (idle or overdue) and await self._database.compact():
            await self._database.write(partial(traces.forget, pending))
