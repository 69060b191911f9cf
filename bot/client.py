"""The bot itself: its cogs and its housekeeping, put together."""

import logging
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.cogs.attack import Attack
from bot.cogs.char import Char
from bot.cogs.delve import Delving
from bot.cogs.encounter import Encounter
from bot.cogs.gm import Gm
from bot.cogs.help import Help
from bot.cogs.history import History
from bot.cogs.item import Item, Loot
from bot.cogs.privacy import Privacy
from bot.cogs.random_tables import RandomTables
from bot.cogs.roll import Roll
from bot.cogs.setup import Setup
from bot.cogs.track import Track
from bot.exchange.clock import made_at
from bot.exchange.flood_gate import FloodGate
from bot.exchange.game_client import GameClient, Interaction
from bot.exchange.interactions import is_away, leave_message_unparsed
from bot.exchange.private_api import survive_unreadable_events, wrap_parser
from bot.exchange.routing import Router, Tree
from bot.housekeeping.presence import Presence
from bot.housekeeping.registration import register_commands
from bot.housekeeping.upkeep import Upkeep
from rules.chance import Die, fair_die
from rules.text.english import counted
from storage.engine.database import Database

log = logging.getLogger(__name__)

COGS = (
    Roll,
    Attack,
    Char,
    Item,
    Loot,
    Track,
    Delving,
    Encounter,
    Gm,
    RandomTables,
    History,
    Help,
    Privacy,
    Setup,
)

_CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class TunnelBot(GameClient):
    def __init__(
        self,
        database: Database,
        die: Die = fair_die,
        dev_guild_id: int | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        super().__init__(
            database,
            die,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            connector=connector,
            max_messages=None,
            tree_cls=Tree,
        )
        self.router = Router()
        self._dev_guild_id = dev_guild_id
        self._presence = Presence(self)
        wrap_parser(self, "INTERACTION_CREATE", leave_message_unparsed)
        survive_unreadable_events(self)
        wrap_parser(self, "INTERACTION_CREATE", FloodGate(self.workload))

    async def setup_hook(self) -> None:
        for cog in (kind() for kind in COGS):
            await self.add_cog(cog)
            self.router.add(cog)
        await self.add_cog(self._presence)
        await self.add_cog(Upkeep(self, self._presence))
        await register_commands(self, self._dev_guild_id)

    async def on_ready(self) -> None:
        log.info("Ready, in %s.", counted(len(self.guilds), "server"))

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        """`on_interaction` costs a task, so a command that needs nothing of it is spared that."""
        if event_name != "interaction" or self._needs_listener(*args):
            super().dispatch(event_name, *args, **kwargs)

    def _needs_listener(self, interaction: Interaction) -> bool:
        return interaction.type in _CONTROL_TYPES or interaction.guild_id in self._presence.departed

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CONTROL_TYPES:
            await self.router.route(interaction)
        if not is_away(interaction):
            await self._presence.heard_from(interaction.guild_id, made_at(interaction.id))
