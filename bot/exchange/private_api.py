"""All that the bot uses of discord.py's private API. Its version is pinned for this."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

log = logging.getLogger(__name__)


def role_ids(member: discord.Member) -> list[int]:
    """From the payload. `Member.roles` drops those that are not cached, as with no bot user."""
    return [member.guild.id, *member._roles]  # noqa: SLF001


def survive_unreadable_events(client: discord.Client) -> None:
    """discord.py lets an error in parsing one gateway event end the whole connection."""

    def guarded(event: str, parse: Callable[[Any], None], data: object) -> None:
        try:
            parse(data)
        except Exception:
            log.exception("Discord sent a %s event that could not be read. It was skipped", event)

    parsers = client._connection.parsers  # noqa: SLF001
    parsers.update({event: partial(guarded, event, parse) for event, parse in parsers.items()})
