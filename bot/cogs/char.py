"""/char, and the buttons and form of a sheet."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import characters, creation, health, levels, offers, portraits
from bot.cogs import options
from bot.cogs.base import rate_limit, whose, whose_or_all
from bot.exchange.game_client import Interaction
from bot.exchange.interactions import download
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import characters as cards
from bot.ui.cards.parts import told
from bot.ui.controls import (
    GAINS,
    Create,
    CreateForm,
    CreateNext,
    CreateNextForm,
    Delete,
    LevelChoice,
    LevelUp,
    RosterPage,
    SheetPage,
    TakeOffer,
)
from bot.ui.forms.creation import CreationAnswers, creation_form, second_creation_form
from bot.ui.kit.form import read_answers
from rules import limits


class Char(commands.GroupCog, name="char", description="Make and keep characters"):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: options.Name | None = None,
        build: options.Build | None = None,
        items: options.StartingGear | None = None,
        ally: bool = False,
    ) -> None:
        """Make a character. A form asks for whatever you leave out.

        Args:
            name: What the character is called
            build: A race, or points such as 2/1/0, as the game has it; or random
            items: Starting gear, separated by commas, in games where you choose it; or random
            ally: A hireling, whom anyone in the party can roll for
        """
        await reply(
            interaction, creation.create_or_ask(name, build, items, ally=ally), cards.created
        )

    @app_commands.command()
    async def show(
        self, interaction: Interaction, character: options.AnyCharacter | None = None
    ) -> None:
        """Show a character sheet, with buttons to roll.

        Args:
            character: Whose sheet; yours if left out
        """
        await reply(interaction, characters.show(character), cards.sheet)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List this server's characters, yours first."""
        await reply(interaction, characters.roster(), cards.roster)

    @app_commands.command()
    async def use(self, interaction: Interaction, character: options.Character) -> None:
        """Choose which of your characters you play in this channel.

        Args:
            character: The one to play here
        """
        await reply(interaction, characters.use(character), told)

    @app_commands.command()
    @whose
    async def rename(
        self,
        interaction: Interaction,
        name: options.Name,
        character: options.Character | None = None,
    ) -> None:
        """Give your character a new name.

        Args:
            name: The new name
        """
        await reply(interaction, characters.rename(name, character), told)

    @app_commands.command()
    @whose
    async def note(
        self,
        interaction: Interaction,
        text: options.Note,
        character: options.Character | None = None,
    ) -> None:
        """Write the note on your sheet.

        Args:
            text: The note, which replaces the old one; a single - clears it
        """
        await reply(interaction, characters.note(text, character), told)

    @app_commands.command()
    async def delete(self, interaction: Interaction, character: options.Character) -> None:
        """Delete a character. You are asked first.

        Args:
            character: The one to delete
        """
        await reply(interaction, characters.ask_to_delete(character), cards.confirm_delete)

    @app_commands.command()
    @whose_or_all
    async def hurt(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: options.CharacterOrParty | None = None,
    ) -> None:
        """Lose health.

        Args:
            amount: How much to lose: a number, or dice
        """
        await reply(interaction, health.adjust("hurt", amount, character), told)

    @app_commands.command()
    @whose_or_all
    async def heal(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: options.CharacterOrParty | None = None,
    ) -> None:
        """Regain health, up to your maximum.

        Args:
            amount: How much to regain: a number, or dice
        """
        await reply(interaction, health.adjust("heal", amount, character), told)

    @app_commands.command()
    async def offer(
        self, interaction: Interaction, character: options.Character | None = None
    ) -> None:
        """Give a character of yours to whoever taps Take first.

        Args:
            character: Which one; the one that you play if left out
        """
        await reply(interaction, offers.offer(character), cards.offered)

    @app_commands.command()
    @whose
    @rate_limit()
    async def portrait(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        character: options.Character | None = None,
    ) -> None:
        """Put a picture on your sheet.

        Args:
            file: A PNG, JPEG, WebP or GIF; leave it out to clear the portrait
        """
        fetch = partial(download, file, limits.PICTURE_BYTES) if file else None
        await reply(interaction, portraits.choose(fetch, character), cards.created)

    @app_commands.command()
    @whose
    async def rest(
        self, interaction: Interaction, character: options.Character | None = None
    ) -> None:
        """Spend a night in a safe spot, and regain health."""
        await reply(interaction, health.rest(character), told)

    @app_commands.command()
    @whose
    async def levelup(
        self,
        interaction: Interaction,
        ability: options.Ability,
        gain: Literal["health", "inventory"] | None = None,
        character: options.Character | None = None,
    ) -> None:
        """Spend a level that you have earned.

        Args:
            ability: The ability or class to raise by 1
            gain: What else to raise, in games that offer the choice
        """
        await reply(interaction, levels.level_up(ability, gain, character), cards.level_up)

    @app_commands.command()
    @whose
    async def export(
        self, interaction: Interaction, character: options.Character | None = None
    ) -> None:
        """Get your character as a file to keep."""
        await reply(interaction, characters.export(character), cards.exported)

    @app_commands.command(name="import")
    @rate_limit()
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a character from a file.

        Args:
            file: A file from /char export
        """
        await reply(interaction, creation.import_file(partial(download, file)), cards.created)

    @control
    async def open_form(self, interaction: Interaction, at: Create) -> None:
        await reply(interaction, creation.draft(ally=bool(at.ally)), creation_form)

    @control
    async def submit(self, interaction: Interaction, at: CreateForm) -> None:
        chosen = read_answers(interaction, CreationAnswers).chosen(ally=bool(at.ally))
        await reply(interaction, creation.answer_first(chosen), cards.created_or_next)

    @control
    async def open_second_form(self, interaction: Interaction, at: CreateNext) -> None:
        await reply(interaction, creation.second_draft(at.name), second_creation_form)

    @control
    async def submit_second(self, interaction: Interaction, at: CreateNextForm) -> None:
        chosen = read_answers(interaction, CreationAnswers).chosen()
        await reply(interaction, creation.answer_second(at.name, chosen), cards.created)

    @control
    async def take_offer(self, interaction: Interaction, at: TakeOffer) -> None:
        await reply(interaction, offers.take(at.offer), cards.created)

    @control
    async def turn_sheet(self, interaction: Interaction, at: SheetPage) -> None:
        await reply(interaction, characters.show(at.who), partial(cards.sheet_page, page=at.page))

    @control
    async def turn_list(self, interaction: Interaction, at: RosterPage) -> None:
        await reply(interaction, characters.roster(at.page), cards.roster)

    @control
    async def confirm_delete(self, interaction: Interaction, at: Delete) -> None:
        await reply(interaction, characters.delete(at.who), cards.deleted)

    @control
    async def offer_level(self, interaction: Interaction, at: LevelUp) -> None:
        await reply(interaction, levels.ask(at.who), cards.level_up)

    @control
    async def choose_level(self, interaction: Interaction, at: LevelChoice) -> None:
        action = levels.level_up_from_card(at.who, at.from_level, at.ability, GAINS[at.gain])
        await reply(interaction, action, cards.level_up)
