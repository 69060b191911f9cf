"""/undo and /log."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import sessions, undo
from bot.cogs.base import rate_limit
from bot.exchange.interactions import Interaction
from bot.exchange.replies import reply
from bot.ui.cards import history


class History(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the newest change in this channel."""
        await reply(interaction, undo.undo(), history.undo)

    @app_commands.command()
    @rate_limit()
    async def log(
        self, interaction: Interaction, session: Range[int, 1, 1_000_000] | None = None
    ) -> None:
        """See what happened in this channel, with the whole session as a file.

        Args:
            session: An earlier session, by number
        """
        await reply(interaction, sessions.log(session), history.log)
