"""/char, and the buttons and form of a sheet."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import characters, health, levels
from bot.cogs import options
from bot.cogs.base import control, whose
from bot.exchange.interactions import Interaction, download
from bot.exchange.replies import reply
from bot.ui import forms
from bot.ui.cards import characters as cards
from bot.ui.cards.parts import told
from bot.ui.kit.controls import Verb
from bot.ui.kit.form import Answers


class Char(commands.GroupCog, name="char", description="Make and keep characters"):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: options.Name | None = None,
        build: options.Build | None = None,
        items: options.StartingGear | None = None,
    ) -> None:
        """Make a character. A form asks for whatever you leave out.

        Args:
            name: What the character is called
            build: A race, or points such as 2/1/0, as the game has it; or random
            items: Starting gear, separated by commas, in games where you choose it; or random
        """
        await reply(interaction, characters.create_or_ask(name, build, items), cards.created)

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
    @whose
    async def hurt(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: options.Character | None = None,
    ) -> None:
        """Lose health.

        Args:
            amount: How much to lose
        """
        await reply(interaction, health.hurt(amount, character), told)

    @app_commands.command()
    @whose
    async def heal(
        self,
        interaction: Interaction,
        amount: options.Amount,
        character: options.Character | None = None,
    ) -> None:
        """Regain health, up to your maximum.

        Args:
            amount: How much to regain
        """
        await reply(interaction, health.heal(amount, character), told)

    @app_commands.command()
    @whose
    async def rest(
        self, interaction: Interaction, character: options.Character | None = None
    ) -> None:
        """Spend a night in a safe spot, and regain all health."""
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
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring in a character from a file.

        Args:
            file: A file from /char export
        """
        await reply(interaction, characters.import_file(partial(download, file)), cards.created)

    @control(Verb.CREATE)
    async def open_form(self, interaction: Interaction) -> None:
        await reply(interaction, characters.draft(), forms.new_character)

    @control(Verb.CREATE_FORM)
    async def submit(self, interaction: Interaction) -> None:
        answers = Answers(interaction)
        name, build, own_words = (answers.one(key) or "" for key in ("name", "build", "own"))
        gear = [item for key in forms.GEAR_KEYS for item in answers.many(key)]
        await reply(interaction, characters.create(name, build, gear, own_words), cards.created)

    @control(Verb.SHEET)
    async def turn_sheet(self, interaction: Interaction, who: int, page: int) -> None:
        await reply(interaction, characters.show(who), partial(cards.sheet_page, page=page))

    @control(Verb.ROSTER)
    async def turn_list(self, interaction: Interaction, page: int) -> None:
        await reply(interaction, characters.roster(page), cards.roster)

    @control(Verb.DELETE)
    async def confirm_delete(self, interaction: Interaction, who: int) -> None:
        await reply(interaction, characters.delete(who), told)

    @control(Verb.LEVEL_UP)
    async def offer_level(self, interaction: Interaction, who: int | None = None) -> None:
        await reply(interaction, levels.ask(who), cards.level_up)

    @control(Verb.LEVEL_CHOICE)
    async def choose_level(
        self, interaction: Interaction, who: int, level: int, ability_id: int, gain: int
    ) -> None:
        action = levels.level_up_from_card(who, level, ability_id, cards.GAINS[gain])
        await reply(interaction, action, cards.level_up)
