"""/gm, and the buttons and forms of calls, Fix and the end of a session."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import characters, fixes, health, items, rolls, sessions
from bot.actions.fixes import Correction
from bot.cogs import options
from bot.cogs.base import control
from bot.exchange.interactions import Interaction
from bot.exchange.replies import reply
from bot.ui import forms
from bot.ui.cards import characters as character_cards
from bot.ui.cards import fights, history
from bot.ui.cards import rolls as roll_cards
from bot.ui.cards.parts import told
from bot.ui.kit.controls import Verb
from bot.ui.kit.form import Answers
from rules import limits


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
        await reply(interaction, rolls.call(ability, difficulty, dangerous, note), roll_cards.call)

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
            await reply(interaction, sessions.end_session(attendees), history.recap)
        else:
            await reply(interaction, sessions.checklist(), forms.end_session)

    @app_commands.command()
    async def fix(
        self,
        interaction: Interaction,
        ability: options.Ability | None = None,
        items: options.FixedItems | None = None,
        modifier: options.Modifier | None = None,
        target: options.Foe | None = None,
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
        correction = Correction(ability, items, modifier, target, difficulty, dangerous, cancel)
        if correction == Correction():
            await reply(interaction, fixes.prepare(None), forms.fix)
        else:
            await reply(interaction, fixes.fix(None, correction), fights.fixed)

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
        await reply(interaction, items.clear_pile(), told)

    @control(Verb.ANSWER)
    async def answer(self, interaction: Interaction, call_id: int) -> None:
        await reply(interaction, rolls.answer_call(call_id), roll_cards.action_roll)

    @control(Verb.ANSWER_WITH)
    async def open_answer(self, interaction: Interaction, call_id: int) -> None:
        await reply(interaction, rolls.prepare_answer(call_id), forms.called_roll)

    @control(Verb.ANSWER_FORM)
    async def submit_answer(self, interaction: Interaction, call_id: int, who: int) -> None:
        answers = Answers(interaction)
        action = rolls.answer_call(call_id, who, answers.many("items"), answers.modifier())
        await reply(interaction, action, roll_cards.action_roll)

    @control(Verb.FIX)
    async def open_fix(self, interaction: Interaction, roll_id: int) -> None:
        await reply(interaction, fixes.prepare(roll_id), forms.fix)

    @control(Verb.FIX_FORM)
    async def submit_fix(self, interaction: Interaction, roll_id: int) -> None:
        answers = Answers(interaction)
        target, stakes = answers.one("target"), answers.one("stakes")
        correction = Correction(
            ability=answers.one("ability"),
            items=answers.many("items"),
            modifier=answers.modifier(),
            target=int(target) if target else None,
            difficulty=answers.one("difficulty"),
            dangerous=None if stakes == forms.CANCEL else stakes == forms.DANGEROUS,
            cancel=stakes == forms.CANCEL,
        )
        await reply(interaction, fixes.fix(roll_id, correction), fights.fixed)

    @control(Verb.END_SESSION_FORM)
    async def submit_attendees(self, interaction: Interaction, session: int) -> None:
        attendees = [int(each) for each in Answers(interaction).many("attendees")]
        await reply(interaction, sessions.end_session(attendees, session), history.recap)
