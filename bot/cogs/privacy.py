"""/privacy."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.actions import data
from bot.cogs.base import anywhere, rate_limit
from bot.exchange.delivery import deliver
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import data as cards
from bot.ui.cards.parts import KEPT
from bot.ui.controls import EraseMe, Keep

shared_limit = rate_limit()


@anywhere
class Privacy(commands.GroupCog, name="privacy", description="See, export or erase your data"):
    @app_commands.command()
    @shared_limit
    async def show(self, interaction: Interaction) -> None:
        """See what this bot stores about you, in every server."""

        def server_name(server_id: int) -> str | None:
            server = interaction.client.get_guild(server_id)
            return server.name if server else None

        await reply(interaction, data.holdings(), partial(cards.holdings, server_name=server_name))

    @app_commands.command()
    @shared_limit
    async def export(self, interaction: Interaction) -> None:
        """Get a file of everything that this bot stores about you."""
        await reply(interaction, data.export_person(), cards.export)

    @app_commands.command()
    @shared_limit
    async def delete(self, interaction: Interaction) -> None:
        """Erase your characters and log entries in every server. You are asked first."""
        await deliver(interaction, cards.CONFIRM_ERASE_PERSON)

    @control
    async def confirm(self, interaction: Interaction, at: EraseMe) -> None:
        await reply(interaction, data.erase_person(), cards.person_erased)

    @control
    async def keep(self, interaction: Interaction, at: Keep) -> None:
        await deliver(interaction, KEPT)
