"""/random."""

from discord import app_commands
from discord.ext import commands

from bot.actions import preparations
from bot.cogs import options
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards.parts import told
from bot.ui.cards.preparations import added_table
from bot.ui.controls import AddRandomTable, RandomTableForm
from bot.ui.forms.random_tables import RandomTableAnswers, random_table_form
from bot.ui.kit.form import read_answers


class RandomTables(commands.GroupCog, name="random", description="Roll on random tables"):
    @app_commands.command()
    async def roll(self, interaction: Interaction, name: options.RandomTable) -> None:
        """Roll on one of the game's tables, or your GM's.

        Args:
            name: The table, such as Oracle
        """
        await reply(interaction, preparations.roll_random(name), told)

    @app_commands.command()
    async def add(self, interaction: Interaction, name: options.OwnRandomTable) -> None:
        """GM: write a random table in a form, or edit one.

        Args:
            name: What to roll it by
        """
        await reply(interaction, preparations.draft_table(name), random_table_form)

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: options.OwnRandomTable) -> None:
        """GM: drop one of your random tables.

        Args:
            name: The table
        """
        await reply(interaction, preparations.remove("random", name), told)

    @control
    async def open_form(self, interaction: Interaction, at: AddRandomTable) -> None:
        await reply(interaction, preparations.draft_table(), random_table_form)

    @control
    async def submit(self, interaction: Interaction, at: RandomTableForm) -> None:
        form = read_answers(interaction, RandomTableAnswers)
        await reply(interaction, preparations.add_table(form.name, form.entries), added_table)
