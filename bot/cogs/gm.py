"""/gm, and the buttons and forms of calls, Fix and the end of a session."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import calls, characters, fixes, health, loot, sessions
from bot.cogs import options
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import characters as character_cards
from bot.ui.cards import fights
from bot.ui.cards import rolls as roll_cards
from bot.ui.cards.parts import told
from bot.ui.cards.recap import recap_card
from bot.ui.controls import Answer, AnswerForm, AnswerWith, EndSession, EndSessionForm, Fix, FixForm
from bot.ui.forms.fields import BonusAnswers
from bot.ui.forms.rolls import FixAnswers, called_roll_form, fix_form
from bot.ui.forms.sessions import SessionAnswers, end_session_form
from bot.ui.kit.form import read_answers
from bot.ui.kit.sizes import MOST_OPTIONS
from rules import limits
from rules.play.fixes import Correction


class Gm(commands.GroupCog, name="gm", description="Run the game in this channel"):
    @app_commands.command()
    async def party(self, interaction: Interaction) -> None:
        """Show the health, level and load of everyone who plays in this channel."""
        await reply(interaction, sessions.party(), character_cards.party)

    @app_commands.command()
    async def call(
        self,
        interaction: Interaction,
        ability: options.Ability,
        difficulty: options.Difficulty,
        dangerous: bool = False,
        note: options.Note | None = None,
    ) -> None:
        """GM: ask every player for one roll, by button.

        Args:
            ability: The ability or class to roll
            difficulty: The score to reach: a number, or a name such as easy
            dangerous: Failing costs health
            note: What is happening
        """
        await reply(interaction, calls.call(ability, difficulty, dangerous, note), roll_cards.call)

    @app_commands.command()
    async def rest(self, interaction: Interaction) -> None:
        """GM: bring this channel's living party back to full health."""
        await reply(interaction, health.rest_party(), told)

    @app_commands.command(name="end-session")
    async def end_session(
        self, interaction: Interaction, attendees: options.Attendees | None = None
    ) -> None:
        """GM: count a session toward levels, and post a recap.

        Args:
            attendees: Characters, separated by commas, or all; a checklist if left out
        """
        if attendees:
            await reply(interaction, sessions.end_session(attendees), recap_card)
        else:
            await reply(interaction, sessions.checklist(), end_session_form)

    @app_commands.command()
    async def fix(
        self,
        interaction: Interaction,
        ability: options.Ability | None = None,
        items: options.FixedItems | None = None,
        modifier: options.Modifier | None = None,
        target: options.FixedTarget | None = None,
        difficulty: options.Difficulty | None = None,
        dangerous: bool | None = None,
        cancel: bool = False,
    ) -> None:
        """GM: judge the latest roll's dice again. With no options, a form opens.

        Args:
            ability: The ability or class that it should have used
            items: All the items that should count, separated by commas, or none
            modifier: The bonus or penalty that it should have had
            target: The foe that it was meant for
            difficulty: The score that it had to reach
            dangerous: Whether failing costs health; False makes an attack safe
            cancel: Strike the roll out, and give back what it took
        """
        correction = Correction(ability, items, modifier, difficulty, dangerous, cancel)
        if correction == Correction() and not target:
            await reply(interaction, fixes.prepare(None), fix_form)
        else:
            await reply(interaction, fixes.fix(None, correction, target), fights.changed)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        character: options.AnyCharacter,
        field: options.SheetField,
        value: Range[int, -limits.SCORE, limits.HEALTH],
    ) -> None:
        """GM: set a number on a character's sheet.

        Args:
            character: Whose sheet
            field: An ability or class, maximum health, Inventory Score or unspent levels
            value: The new number
        """
        await reply(interaction, characters.edit(character, field, value), told)

    @app_commands.command()
    async def dismiss(self, interaction: Interaction, character: options.AnyCharacter) -> None:
        """GM: take a character out of this channel's party. The sheet is kept.

        Args:
            character: Who leaves
        """
        await reply(interaction, sessions.dismiss(character), told)

    @app_commands.command(name="clear-loot")
    async def clear_loot(self, interaction: Interaction) -> None:
        """GM: empty this channel's loot pile."""
        await reply(interaction, loot.clear(), told)

    @control
    async def answer(self, interaction: Interaction, at: Answer) -> None:
        await reply(interaction, calls.answer(at.call), told)

    @control
    async def open_answer(self, interaction: Interaction, at: AnswerWith) -> None:
        await reply(interaction, calls.prepare_answer(at.call), called_roll_form)

    @control
    async def submit_answer(self, interaction: Interaction, at: AnswerForm) -> None:
        form = read_answers(interaction, BonusAnswers)
        await reply(
            interaction, calls.answer(at.call, at.who, form.items, form.modifier_value), told
        )

    @control
    async def open_fix(self, interaction: Interaction, at: Fix) -> None:
        await reply(interaction, fixes.prepare(at.roll), fix_form)

    @control
    async def submit_fix(self, interaction: Interaction, at: FixForm) -> None:
        form = read_answers(interaction, FixAnswers)
        action = fixes.fix_as_ticked(at.roll, form.correction, form.target, MOST_OPTIONS)
        await reply(interaction, action, fights.changed)

    @control
    async def open_checklist(self, interaction: Interaction, at: EndSession) -> None:
        await reply(interaction, sessions.checklist(), end_session_form)

    @control
    async def submit_attendees(self, interaction: Interaction, at: EndSessionForm) -> None:
        attendees = read_answers(interaction, SessionAnswers).attendees
        await reply(interaction, sessions.end_session(attendees, at.session), recap_card)
