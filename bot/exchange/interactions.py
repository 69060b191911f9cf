"""What the cogs and the reply path need of the running bot, and who is calling it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.actions.context.caller import Caller
from rules import limits
from rules.chance import Die
from rules.refusal import Refusal
from storage.engine.database import Database


class GameClient(commands.AutoShardedBot):
    """A client that holds what actions need, and knows when any are still running."""

    def __init__(self, database: Database, die: Die, **options: Any) -> None:  # noqa: ANN401
        super().__init__(commands.when_mentioned, help_command=None, **options)
        self.database = database
        self.die = die
        self.stopping = False
        self.running = 0
        self.last_busy = now()

    @contextmanager
    def working(self) -> Iterator[None]:
        self.running += 1
        try:
            yield
        finally:
            self.running -= 1

    async def finish_work(self, most_seconds: float) -> None:
        """Turn new actions away, and give the running ones time to reply."""
        self.stopping = True
        for _ in range(int(most_seconds * 20)):
            if not self.running:
                return
            await asyncio.sleep(1 / 20)


Interaction = discord.Interaction[GameClient]


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def caller_of(interaction: Interaction) -> Caller:
    client, user, channel = interaction.client, interaction.user, interaction.channel
    permissions = interaction.permissions
    is_admin = permissions.manage_guild or permissions.administrator
    client.last_busy = now()
    return Caller(
        database=client.database,
        die=client.die,
        application_id=interaction.application_id,
        interaction_id=interaction.id,
        now=client.last_busy,
        user_id=user.id,
        server_id=interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        role_ids=[role.id for role in user.roles] if isinstance(user, discord.Member) else (),
        is_admin=is_admin,
    )


def card_id(interaction: Interaction) -> int:
    """The message whose button was tapped."""
    assert interaction.message
    return interaction.message.id


async def download(attachment: discord.Attachment) -> bytes:
    limits.check_file_size(attachment.size)
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError):
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
