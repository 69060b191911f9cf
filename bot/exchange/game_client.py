"""What the cogs and the reply path need of the running bot."""

from typing import Any

import discord
from discord.ext import commands

from bot.actions.context.workload import Workload
from bot.exchange.clock import DiscordClock
from rules.chance import Die
from storage.engine.database import Database


class GameClient(commands.AutoShardedBot):
    def __init__(self, database: Database, die: Die, **options: Any) -> None:  # noqa: ANN401
        super().__init__(commands.when_mentioned, help_command=None, **options)
        self.database = database
        self.die = die
        self.workload = Workload()
        self.clock = DiscordClock()


Interaction = discord.Interaction[GameClient]
