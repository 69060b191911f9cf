"""/help."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.actions.games import rules_in_force
from bot.cogs.base import anywhere
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards.help import TOPICS, Topic, help_card
from bot.ui.controls import HelpPage


class Help(commands.Cog):
    @app_commands.command(name="help")
    @anywhere
    async def explain(self, interaction: Interaction, topic: Topic = "start") -> None:
        """Learn how to play, and the rules in force here.

        Args:
            topic: What to read about
        """
        await _show(interaction, topic)

    @control
    async def turn_to(self, interaction: Interaction, at: HelpPage) -> None:
        await _show(interaction, TOPICS[at.topic])


async def _show(interaction: Interaction, topic: Topic) -> None:
    application = interaction.client.application
    policy_url = application.privacy_policy_url if application else None
    await reply(
        interaction, rules_in_force(), partial(help_card, topic=topic, policy_url=policy_url)
    )
