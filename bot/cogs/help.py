"""/help."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.actions.games import rules_in_force
from bot.cogs.base import anywhere, control
from bot.exchange.interactions import Interaction
from bot.exchange.replies import reply
from bot.ui.cards.help import TOPICS, Topic, help_card
from bot.ui.kit.controls import Verb


class Help(commands.Cog):
    @app_commands.command(name="help")
    @anywhere
    async def explain(self, interaction: Interaction, topic: Topic = "start") -> None:
        """Learn how to play, and the rules in force here.

        Args:
            topic: What to read about
        """
        await reply(interaction, rules_in_force, partial(help_card, topic=topic))

    @control(Verb.HELP)
    async def turn_to(self, interaction: Interaction, topic: int) -> None:
        await reply(interaction, rules_in_force, partial(help_card, topic=TOPICS[topic]))
