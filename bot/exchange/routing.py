"""Finding the handler of a tapped control, or of a command that may be out of date."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar, get_type_hints

import discord
from discord import app_commands
from discord.ext import commands
from msgspec import json

from bot.actions import drafts
from bot.exchange.game_client import GameClient, Interaction
from bot.exchange.interactions import caller_of
from bot.exchange.replies import fail, send_choices
from bot.ui.controls import Reopen
from bot.ui.kit.address import Address, read_address

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def control(handler: H) -> H:
    """Make a cog's method answer the address that its `at` parameter is annotated with."""
    handler.__dict__["address"] = get_type_hints(handler)["at"]
    return handler


class Router:
    def __init__(self) -> None:
        self.kinds: dict[str, type[Address]] = {Reopen.verb(): Reopen}
        self._handlers: dict[type[Address], Handler] = {Reopen: self._reopen}

    def add(self, cog: commands.Cog) -> None:
        for name, member in vars(type(cog)).items():
            if kind := getattr(member, "address", None):
                self.kinds[kind.verb()], self._handlers[kind] = kind, getattr(cog, name)

    async def route(self, interaction: Interaction) -> None:
        try:
            await self._handle(interaction, interaction.custom_id or "")
        except Exception as error:  # noqa: BLE001 - the player is always told
            await fail(interaction, error)

    async def _handle(self, interaction: Interaction, custom_id: str) -> None:
        address = interaction.extras["address"] = read_address(custom_id, self.kinds)
        await self._handlers[type(address)](interaction, address)

    async def _reopen(self, interaction: Interaction, at: Reopen) -> None:
        if content := await drafts.fetch(at.opener).run(caller_of(interaction)):
            interaction.extras["earlier_answers"] = json.decode(content)
        await self._handle(interaction, at.opener)


class Tree(app_commands.CommandTree[GameClient]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """discord.py would leave the autocomplete of an option that is gone unanswered."""
        if interaction.type is discord.InteractionType.autocomplete and _is_stale(interaction):
            await send_choices(interaction, [])
            return False
        return True

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await fail(interaction, error)


def _is_stale(interaction: Interaction) -> bool:
    command = interaction.command
    option: Mapping[str, Any] = interaction.data or {}
    while options := option.get("options"):
        option = next((each for each in options if each.get("focused")), options[0])
    return not isinstance(command, app_commands.Command) or not any(
        each.autocomplete and each.display_name == option["name"] for each in command.parameters
    )
