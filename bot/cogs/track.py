"""/track, and a counter's buttons."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import trackers
from bot.actions.trackers import TrackerOptions
from bot.cogs import options
from bot.cogs.base import whose
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards.trackers import all_trackers, tracked
from bot.ui.controls import CountTracker
from rules import limits


class Track(commands.GroupCog, name="track", description="Keep counters and conditions"):
    @app_commands.command()
    @app_commands.rename(most="max", until_rest="until-rest")
    @whose
    async def add(
        self,
        interaction: Interaction,
        name: options.Name,
        value: options.Tally | None = None,
        most: options.Tally | None = None,
        modifier: options.Modifier = 0,
        ability: options.Ability | None = None,
        until_rest: bool = False,
        table: bool = False,
        character: options.Character | None = None,
    ) -> None:
        """Start a counter such as Stress 2/6, a condition such as Poisoned, or both.

        Args:
            name: What to call it
            value: Where the counter starts
            most: The highest that it goes
            modifier: Added to every roll while it lasts
            ability: Add the modifier only to rolls of this ability or class
            until_rest: A rest ends it
            table: GM: put it on the table, as for a torch or a doom clock
        """
        chosen = TrackerOptions(name, value, most, modifier, ability, until_rest)
        await reply(interaction, trackers.add(chosen, character, on_table=table), tracked)

    @app_commands.command()
    @whose
    async def change(
        self,
        interaction: Interaction,
        name: options.Tracker,
        by: Range[int, -limits.TRACKER_VALUE, limits.TRACKER_VALUE],
        character: options.Character | None = None,
    ) -> None:
        """Move a counter up or down.

        Args:
            name: The counter
            by: How far, such as 2 or -1
        """
        await reply(interaction, trackers.change(name, by, character), tracked)

    @app_commands.command()
    @whose
    async def clear(
        self,
        interaction: Interaction,
        name: options.Tracker,
        character: options.Character | None = None,
    ) -> None:
        """End a tracker. One of the game's own goes back to its start.

        Args:
            name: The tracker
        """
        await reply(interaction, trackers.clear(name, character), tracked)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the trackers of this table and its party."""
        await reply(interaction, trackers.show(), all_trackers)

    @control
    async def count(self, interaction: Interaction, at: CountTracker) -> None:
        by = 1 if at.up else -1
        await reply(interaction, trackers.change_from_card(at.who, at.tracker, by), tracked)
