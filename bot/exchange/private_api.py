"""All that the bot uses of discord.py's private API. Its version is pinned for this."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

log = logging.getLogger(__name__)


def role_ids(member: discord.Member) -> list[int]:
    """From the payload. `Member.roles` drops those that are not cached, as with no bot user."""
    return [member.guild.id, *member._roles]  # noqa: SLF001


Parser = Callable[[Any], None]


def wrap_parser(client: discord.Client, event: str, wrapper: Callable[[Parser, Any], None]) -> None:
    """Have a gateway event's raw payload go to the wrapper, with the parser that it would reach."""
    parsers = client._connection.parsers  # noqa: SLF001
    parsers[event] = partial(wrapper, parsers[event])


def survive_unreadable_events(client: discord.Client) -> None:
    """discord.py lets an error in parsing one gateway event end the whole connection."""

    def guarded(event: str, parse: Parser, data: object) -> None:
        try:
            parse(data)
        except Exception:
            log.exception("Discord sent a %s event that could not be read. It was skipped", event)

    for event in client._connection.parsers:  # noqa: SLF001
        wrap_parser(client, event, partial(guarded, event))


def only_users_installed(interaction: discord.Interaction[Any]) -> bool:
    """`is_user_integration` is False for anyone but the installer, who need not be the tapper."""
    return interaction._integration_owners.keys() == {1}  # noqa: SLF001


async def respond_with_message(interaction: discord.Interaction[Any], message: object) -> None:
    """`send_message` also has Discord send the message back, and parses it, for nothing."""
    kind = discord.InteractionResponseType.channel_message
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": kind.value, "data": message}
    await async_context.get().request(route, interaction._session, payload=payload)  # noqa: SLF001
    interaction.response._response_type = kind  # noqa: SLF001
