"""Reading an interaction: who is calling, and what they attached."""

from collections.abc import Mapping
from typing import Any

import aiohttp
import discord

from bot.actions.context.caller import Caller, Tapped
from bot.exchange.clock import made_at
from bot.exchange.game_client import Interaction
from bot.exchange.private_api import Parser, only_users_installed, role_ids
from bot.ui.kit.card import Card, Tone
from rules import limits
from rules.ids import CardId
from rules.refusal import Refusal
from storage.records.spaces import Space


def caller_of(interaction: Interaction) -> Caller:
    client, user, channel = interaction.client, interaction.user, interaction.channel
    message, permissions = _tapped_message(interaction), interaction.permissions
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
        card=Tapped(card_id(interaction), int(made_at(int(message["id"])))) if message else None,
        most_file_bytes=interaction.filesize_limit,
    )


def leave_message_unparsed(parse: Parser, payload: dict[str, Any]) -> None:
    """discord.py would build an object for each part of a tapped card, and few taps read any."""
    if "message" in payload:
        payload = payload.copy()
        payload["data"] = payload["data"] | {"message": payload.pop("message")}
    parse(payload)


def card_id(interaction: Interaction) -> CardId:
    """The message whose button was tapped."""
    return CardId(int(_tapped_message(interaction)["id"]))


def is_on_private_card(interaction: Interaction) -> bool:
    return bool(_tapped_message(interaction).get("flags", 0) & discord.MessageFlags.ephemeral.flag)


def tapped_card(interaction: Interaction) -> Card:
    """Its text, read back from Discord, since plain and private rolls are stored nowhere else."""
    (box,) = _tapped_message(interaction)["components"]
    texts = [part["content"] for part in box["components"] if "content" in part]
    return Card(texts, Tone(box["accent_color"]), private=is_on_private_card(interaction))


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


def _tapped_message(interaction: Interaction) -> Mapping[str, Any]:
    """Empty for a command."""
    data: Mapping[str, Any] = interaction.data or {}
    message: Mapping[str, Any] = data.get("message", {})
    return message
