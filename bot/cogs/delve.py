"""/delve, and its buttons."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import delvers, delves
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import delves as cards
from bot.ui.cards.parts import told
from bot.ui.controls import (
    Flee,
    JoinDelve,
    LeaveDelve,
    Meet,
    MeetForm,
    MeetWith,
    RestAfterDelve,
    RestInDelve,
    StartDelve,
    TakeWay,
)
from bot.ui.forms.hazards import HazardAnswers, hazard_form
from bot.ui.kit.form import read_answers
from rules import limits
from rules.play.risk import Danger


class Delving(commands.Cog):
    @app_commands.command()
    async def delve(
        self,
        interaction: Interaction,
        rooms: Range[int, limits.FEWEST_ROOMS, limits.MOST_ROOMS] = limits.USUAL_ROOMS,
        danger: Danger = "fair",
    ) -> None:
        """Go down into a dungeon with no GM, alone or with friends.

        Args:
            rooms: How deep it goes; 6 if left out
            danger: How hard it is; fair if left out
        """
        await reply(interaction, delvers.start(rooms, danger), cards.begun)

    @control
    async def start(self, interaction: Interaction, at: StartDelve) -> None:
        await reply(interaction, delvers.start(at.rooms, at.danger), cards.begun)

    @control
    async def join(self, interaction: Interaction, at: JoinDelve) -> None:
        await reply(interaction, delvers.join(at.began_by), cards.begun)

    @control
    async def go(self, interaction: Interaction, at: TakeWay) -> None:
        await reply(interaction, delves.go(at.mark, at.side), cards.entered)

    @control
    async def meet(self, interaction: Interaction, at: Meet) -> None:
        await reply(interaction, delves.meet(at.mark, at.means), cards.met)

    @control
    async def open_form(self, interaction: Interaction, at: MeetWith) -> None:
        await reply(interaction, delves.prepare_to_meet(at.mark), hazard_form)

    @control
    async def submit(self, interaction: Interaction, at: MeetForm) -> None:
        form = read_answers(interaction, HazardAnswers)
        await reply(interaction, delves.meet(at.mark, form.means, form.item), cards.met)

    @control
    async def rest(self, interaction: Interaction, at: RestInDelve) -> None:
        await reply(interaction, delves.rest(at.mark), told)

    @control
    async def flee(self, interaction: Interaction, at: Flee) -> None:
        await reply(interaction, delves.flee(at.mark), told)

    @control
    async def leave(self, interaction: Interaction, at: LeaveDelve) -> None:
        await reply(interaction, delves.leave(at.mark), cards.ended)

    @control
    async def rest_afterwards(self, interaction: Interaction, at: RestAfterDelve) -> None:
        await reply(interaction, delves.rest_afterwards(at.ending), told)
