"""/gm, and the buttons and forms of calls, Fix and the end of a session."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import awaited, calls, campaigns, characters, fixes, health, loot, sessions
from bot.actions.calls import CallOptions
from bot.cogs import options
from bot.cogs.base import house_rule_options
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import characters as character_cards
from bot.ui.cards import fights
from bot.ui.cards import rolls as roll_cards
from bot.ui.cards.campaigns import campaign_card, campaign_rules, nudge_card
from bot.ui.cards.parts import told
from bot.ui.cards.recap import recap_card
from bot.ui.controls import (
    Answer,
    AnswerForm,
    AnswerWith,
    Claim,
    EndSession,
    EndSessionForm,
    Fix,
    FixForm,
    RevealCall,
    ShowResults,
)
from bot.ui.forms.fields import BonusAnswers
from bot.ui.forms.rolls import FixAnswers, called_roll_form, fix_form
from bot.ui.forms.sessions import SessionAnswers, end_session_form
from bot.ui.kit.form import read_answers
from bot.ui.kit.sizes import MOST_OPTIONS
from rules import limits
from rules.play.fixes import Correction
from rules.rulesets.house import BY_THE_BOOK, HouseRules, MissDamage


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
        who: options.Attendees | None = None,
        hidden: bool = False,
    ) -> None:
        """GM: ask for one roll from each player, by button.

        Args:
            ability: The ability or class to roll
            difficulty: The score to reach: a number, or a name such as easy
            dangerous: Failing costs health
            note: What is happening
            who: Only these characters, separated by commas
            hidden: Players see neither the difficulty nor their dice, until you reveal them
        """
        chosen = CallOptions(ability, difficulty, dangerous, note, who, hidden)
        await reply(interaction, calls.call(chosen), roll_cards.call)

    @app_commands.command()
    @app_commands.rename(co_gm="co-gm")
    async def claim(
        self,
        interaction: Interaction,
        join: app_commands.AppCommandChannel | app_commands.AppCommandThread | None = None,
        co_gm: discord.User | None = None,
    ) -> None:
        """Make this channel a campaign of your own, or add it to one.

        Args:
            join: A channel of a campaign that you run, to add this one to
            co_gm: Someone to run it with you
        """
        action = campaigns.claim(join.id if join else None, co_gm.id if co_gm else None)
        await reply(interaction, action, campaign_card)

    @app_commands.command()
    @app_commands.rename(co_gm="co-gm")
    async def release(self, interaction: Interaction, co_gm: discord.User | None = None) -> None:
        """GM: give this channel up, or remove a co-GM. Its log and party stay.

        Args:
            co_gm: Remove this GM, and keep the channel
        """
        await reply(interaction, campaigns.release(co_gm.id if co_gm else None), campaign_card)

    @app_commands.command()
    @house_rule_options
    async def rules(
        self,
        interaction: Interaction,
        game: options.Ruleset | None = None,
        miss_damage: MissDamage | None = None,
        item_cap: options.ItemCap | None = None,
        backpack: options.Backpack | None = None,
    ) -> None:
        """GM: choose your campaign's game and house rules.

        Args:
            game: The game. The old one's characters are shelved, never lost.
        """
        house = HouseRules(miss_damage, item_cap, backpack)
        if game or house != BY_THE_BOOK:
            await reply(interaction, campaigns.choose_rules(game, house), campaign_card)
        else:
            await reply(interaction, campaigns.show_rules(), campaign_rules)

    @app_commands.command()
    async def nudge(self, interaction: Interaction) -> None:
        """GM: ping the players whom the fight or your call is waiting for."""
        await reply(interaction, awaited.nudge(), nudge_card)

    @app_commands.command()
    async def rest(self, interaction: Interaction) -> None:
        """GM: have this channel's living party rest."""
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
        edge: Literal["advantage", "disadvantage", "none"] | None = None,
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
            edge: The edge that it should have had. Adding one throws one more die.
        """
        correction = Correction(ability, items, modifier, difficulty, dangerous, cancel, edge)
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
    async def claim_by_button(self, interaction: Interaction, at: Claim) -> None:
        await reply(interaction, campaigns.claim(), campaign_card)

    @control
    async def results(self, interaction: Interaction, at: ShowResults) -> None:
        await reply(interaction, calls.results(at.call), roll_cards.results)

    @control
    async def reveal(self, interaction: Interaction, at: RevealCall) -> None:
        await reply(interaction, calls.reveal(at.call), roll_cards.revealed)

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
            interaction,
            calls.answer(at.call, at.who, form.items, form.modifier_value, form.edge),
            told,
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
