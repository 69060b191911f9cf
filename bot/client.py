"""The bot itself: its cogs, its routing of controls, and its registration with Discord."""

import hashlib
import json
import logging
from functools import partial

import discord
from discord import app_commands

from bot.cogs.attack import Attack
from bot.cogs.base import Handler, controls_of
from bot.cogs.char import Char
from bot.cogs.encounter import Encounter
from bot.cogs.gm import Gm
from bot.cogs.help import Help
from bot.cogs.history import History
from bot.cogs.item import Item, Loot
from bot.cogs.privacy import Privacy
from bot.cogs.roll import Roll
from bot.cogs.setup import Setup
from bot.exchange.interactions import GameClient, Interaction
from bot.exchange.replies import fail
from bot.housekeeping.presence import Presence
from bot.housekeeping.upkeep import Upkeep
from bot.ui.kit.controls import read_address
from rules.chance import Die, fair_die
from rules.refusal import Refusal
from rules.text.english import counted
from storage.engine.database import Database
from storage.records import registration
from storage.records.registration import Registration

log = logging.getLogger(__name__)

COGS = (Roll, Attack, Char, Item, Loot, Encounter, Gm, History, Help, Privacy, Setup)

_CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class TunnelBot(GameClient):
    def __init__(
        self,
        database: Database,
        die: Die = fair_die,
        dev_guild_id: int | None = None,
    ) -> None:
        super().__init__(
            database,
            die,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self._dev_guild_id = dev_guild_id
        self._controls: dict[str, Handler] = {}
        self._presence = Presence(self)
        self.tree.error(fail)

    async def setup_hook(self) -> None:
        for cog in (kind() for kind in COGS):
            await self.add_cog(cog)
            self._controls |= controls_of(cog)
        await self.add_cog(self._presence)
        await self.add_cog(Upkeep(self, self._presence))
        await self._register_if_changed()

    async def on_ready(self) -> None:
        log.info("Ready, in %s.", counted(len(self.guilds), "server"))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CONTROL_TYPES:
            await self._route(interaction)
        await self._presence.heard_from(interaction.guild_id)

    async def _route(self, interaction: Interaction) -> None:
        try:
            verb, ids = read_address(interaction.custom_id or "")
            if verb not in self._controls:
                raise Refusal("This version of the bot has no such button. See /help.")
            await self._controls[verb](interaction, *ids)
        except Exception as error:  # noqa: BLE001 - the player is always told
            await fail(interaction, error)

    async def _register_if_changed(self) -> None:
        assert self.application_id
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        digest = hashlib.sha256(payload.encode()).hexdigest()
        wanted = Registration(self.application_id, self._dev_guild_id, digest)
        last = await self.database.read(registration.last)
        server = discord.Object(self._dev_guild_id) if self._dev_guild_id else None
        if server:
            self.tree.copy_global_to(guild=server)
        if wanted == last:
            return
        await self.tree.sync(guild=server)
        if last and last.server_id not in (None, wanted.server_id):
            await self._unregister_from(last.server_id)
        await self.database.write(partial(registration.save, wanted))
        log.info(
            "Registered the commands %s.", f"in server {server.id}" if server else "everywhere"
        )

    async def _unregister_from(self, server_id: int) -> None:
        """A former development server would otherwise list every command twice."""
        try:
            await self.tree.sync(guild=discord.Object(server_id))
        except discord.Forbidden:
            log.info("The bot has left server %s, so there was nothing to unregister.", server_id)
