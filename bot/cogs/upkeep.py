"""Housekeeping: servers that removed the bot, old undo states, and traces of erased data."""

import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.ui.interactions import GameClient, now
from rules import limits
from storage import erasure, expiry, servers, traces
from storage.errors import StorageError

log = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
_IDLE_SECONDS = 60
_LONGEST_WAIT_FOR_IDLE = 20 * 60 * 60


class Upkeep(commands.Cog):
    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._database = client.database
        self._leaving: set[int] = set()
        self._reconciled = False

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.tidy.is_running():
            self.tidy.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, so this is a real removal."""
        await self._mark_left({guild.id})

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._mark_present({guild.id})

    async def heard_from(self, server_id: int | None) -> None:
        if server_id in self._leaving:
            await self._mark_present({server_id})

    @tasks.loop(minutes=10)
    async def tidy(self) -> None:
        try:
            await self._reconcile()
            await self._erase_what_is_due()
            await self._expire_earlier_states()
            await self._compact_if_due()
        except StorageError as error:
            log.error("Upkeep will try again later: %s", error)

    async def _reconcile(self) -> None:
        """Catch up on who added or removed the bot while it was off, once after each start.

        Servers in an outage are still listed, and those of another bot's token are not ours.
        """
        if self._reconciled:
            return
        known = await self._database.read(partial(servers.known_to, self._application_id))
        present = {guild.id for guild in self._client.guilds}
        await self._mark_present(present)
        await self._mark_left(known - present)
        self._reconciled = True

    async def _erase_what_is_due(self) -> None:
        due = await self._database.read(erasure.unfinished)
        grace_over = partial(servers.left_before, now() - limits.GRACE_DAYS * _DAY)
        for server_id in self._leaving.intersection(await self._database.read(grace_over)):
            if self._client.get_guild(server_id) is None:
                due.append(erasure.Subject("server", server_id))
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

    async def _mark_left(self, server_ids: set[int]) -> None:
        self._leaving |= server_ids
        await self._database.write(partial(servers.mark_left, server_ids, now()))

    async def _mark_present(self, server_ids: set[int]) -> None:
        await self._database.write(partial(servers.mark_present, self._application_id, server_ids))
        self._leaving -= server_ids

    @property
    def _application_id(self) -> int:
        assert self._client.application_id
        return self._client.application_id
