"""/undo, /log and /note."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import log, sessions, undo
from bot.cogs import options
from bot.cogs.base import rate_limit
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards.log import log_card
from bot.ui.cards.parts import told
from bot.ui.cards.undo import confirmed_undo, undo_card
from bot.ui.controls import Redo, Undo


class History(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the newest change in this channel."""
        await reply(interaction, undo.undo(), undo_card)

    @app_commands.command()
    @rate_limit()
    async def log(
        self, interaction: Interaction, session: Range[int, 1, 1_000_000] | None = None
    ) -> None:
        """See what happened in this channel, with the whole session as a file.

        Args:
            session: An earlier session, by number
        """
        await reply(interaction, log.read(session, log_card), lambda card: card)

    @app_commands.command()
    async def note(self, interaction: Interaction, text: options.Note) -> None:
        """Add a line of story to the log and the recap.

        Args:
            text: What happened
        """
        await reply(interaction, sessions.note_story(text), told)

    @control
    async def confirm_undo(self, interaction: Interaction, at: Undo) -> None:
        await reply(interaction, undo.confirm(at.entry), confirmed_undo)

    @control
    async def redo(self, interaction: Interaction, at: Redo) -> None:
        await reply(interaction, undo.redo(at.undo), undo_card)
