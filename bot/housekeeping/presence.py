"""Which servers have removed the bot, which starts the clock on their data."""

from functools import partial

import discord
from discord.ext import commands

from bot.exchange.game_client import GameClient
from storage.records import spaces


class Presence(commands.Cog):
    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._database = client.database
        self._before_gap: dict[int, dict[int, discord.Guild]] = {}  # by shard
        self._caught_up = False
        self.departed: set[int] = set()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, so this is a real removal."""
        await self._mark_left({guild.id})

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._mark_present({guild.id})

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_gap[shard_id] = self._cached(shard_id)

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        """Notice removals during a gap too long to resume, which bring no event.

        discord.py has just made a new object for each server that Discord lists, in an outage
        or not, and left the old one in its cache for a server that is gone.
        """
        before, cached = self._before_gap.pop(shard_id, {}), self._cached(shard_id)
        gone = {guild.id for guild in cached.values() if before.get(guild.id) is guild}
        await self._mark_present((cached.keys() - gone) & self.departed)
        await self._mark_left(gone)

    async def heard_from(self, server_id: int | None, made: float) -> None:
        """Play goes on there with the commands alone, so the server has not left after all."""
        if server_id is None or server_id not in self.departed:
            return
        if await self._database.write(partial(spaces.mark_playing, server_id, int(made))):
            self.departed.discard(server_id)

    async def catch_up(self) -> None:
        """Once after each start, on who added or removed the bot while it was off.

        Servers in an outage are still listed, and those of another bot's token are not ours.
        """
        if self._caught_up:
            return
        known = await self._database.read(partial(spaces.joined_by, self._application_id))
        present = {guild.id for guild in self._client.guilds}
        await self._mark_present(present)
        await self._mark_left(known - present)
        self._caught_up = True

    def _cached(self, shard_id: int) -> dict[int, discord.Guild]:
        return {guild.id: guild for guild in self._client.guilds if guild.shard_id == shard_id}

    async def _mark_left(self, server_ids: set[int]) -> None:
        if server_ids:
            self.departed |= server_ids
            now = int(discord.utils.utcnow().timestamp())
            await self._database.write(partial(spaces.mark_left, server_ids, now))

    async def _mark_present(self, server_ids: set[int]) -> None:
        if server_ids:
            self.departed -= server_ids
            mark = partial(spaces.mark_present, self._application_id, server_ids)
            await self._database.write(mark)

    @property
    def _application_id(self) -> int:
        assert self._client.application_id
        return self._client.application_id
