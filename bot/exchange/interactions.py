"""Reading an interaction: who is calling, and what they attached."""

import aiohttp
import discord

from bot.actions.context.caller import Caller, Tapped
from bot.exchange.clock import made_at
from bot.exchange.game_client import Interaction
from bot.exchange.private_api import only_users_installed, role_ids
from bot.ui.kit.card import Card, Tone
from rules import limits
from rules.ids import CardId
from rules.refusal import Refusal
from storage.records.spaces import Space


def caller_of(interaction: Interaction) -> Caller:
    client, user, channel = interaction.client, interaction.user, interaction.channel
    message, permissions = interaction.message, interaction.permissions
    space = _space_of(interaction)
    return Caller(
        database=client.database,
        workload=client.workload,
        die=client.die,
        interaction_id=interaction.id,
        now=int(made_at(interaction.id)),
        user_id=user.id,
        space=space,
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        in_public_thread=isinstance(channel, discord.Thread) and not channel.is_private(),
        role_ids=role_ids(user) if isinstance(user, discord.Member) else (),
        is_admin=space.kind == "dm" or permissions.manage_guild or permissions.administrator,
        card=Tapped(CardId(message.id), int(made_at(message.id))) if message else None,
        most_file_bytes=interaction.filesize_limit,
    )


def card_id(interaction: Interaction) -> CardId:
    """The message whose button was tapped."""
    assert interaction.message
    return CardId(interaction.message.id)


def tapped_card(interaction: Interaction) -> Card:
    """Its text, read back from Discord, since plain and private rolls are stored nowhere else."""
    message = interaction.message
    assert message
    boxes = [each for each in message.components if isinstance(each, discord.Container)]
    texts = [
        part.content
        for box in boxes
        for part in box.children
        if isinstance(part, discord.TextDisplay)
    ]
    colours = (box.accent_colour.value for box in boxes if box.accent_colour)
    return Card(texts, next(map(Tone, colours), Tone.PLAIN), private=message.flags.ephemeral)


async def download(attachment: discord.Attachment, most: int = limits.FILE_BYTES) -> bytes:
    limits.check_file_size(attachment.size, most)
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError):
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


def is_away(interaction: Interaction) -> bool:
    """Whether only somebody's own install reaches here."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    return only_users_installed(interaction)


def _space_of(interaction: Interaction) -> Space:
    user_id = interaction.user.id
    if is_away(interaction):
        return Space(user_id, "away")
    if interaction.guild_id is None:
        return Space(interaction.channel_id or user_id, "dm", person=user_id)
    has_bot_user = interaction.client.get_guild(interaction.guild_id) is not None
    return Space(
        interaction.guild_id, "server", interaction.application_id if has_bot_user else None
    )
