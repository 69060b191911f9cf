"""/item and /loot, and the buttons of the pile."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import items, loot
from bot.cogs import options
from bot.cogs.base import described, whose
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import loot as cards
from bot.ui.cards.parts import told
from bot.ui.controls import LootFallen, Take, TakeMenu
from rules import limits
from rules.ids import NameId

how_many = described(count="How many; one if left out")


class Item(commands.GroupCog, name="item", description="Handle what your character carries"):
    @app_commands.command()
    @how_many
    @whose
    async def add(
        self,
        interaction: Interaction,
        name: options.KnownItem,
        count: options.Count = 1,
        ability: options.Ability | None = None,
        character: options.Character | None = None,
    ) -> None:
        """Add an item to your sheet.

        Args:
            name: One of the game's items, or any name you like
            ability: Tag it, so that attacks with this ability or class count it
        """
        await reply(interaction, items.add(name, count, ability, character), cards.moved)

    @app_commands.command()
    @whose
    async def tag(
        self,
        interaction: Interaction,
        name: options.CarriedItem,
        ability: options.Ability | None = None,
        character: options.Character | None = None,
    ) -> None:
        """Choose which attacks count an item without being asked.

        Args:
            name: The carried item
            ability: The ability or class to tag it with; leave it out to clear the tag
        """
        await reply(interaction, items.tag(name, ability, character), told)

    @app_commands.command()
    @whose
    async def edit(
        self,
        interaction: Interaction,
        name: options.CarriedItem,
        bonus: options.Modifier | None = None,
        slots: Range[int, 0, limits.SLOTS] | None = None,
        about: options.Note | None = None,
        character: options.Character | None = None,
    ) -> None:
        """Make an item finer, cursed or bulky, or describe it.

        Args:
            name: The carried item
            bonus: What it adds to a roll, usually 1. Below 0, it counts unasked.
            slots: The room that it takes
            about: A description; a single - clears it
        """
        await reply(interaction, items.edit(name, bonus, slots, about, character), cards.moved)

    @app_commands.command()
    @how_many
    @whose
    async def use(
        self,
        interaction: Interaction,
        name: options.CarriedItem,
        count: options.Count = 1,
        character: options.Actor | None = None,
        heal: options.Amount | None = None,
    ) -> None:
        """Use an item up, which takes it off your sheet.

        Args:
            name: The carried item
            heal: How much it heals: a number, or dice
        """
        await reply(interaction, items.use(name, count, heal, character), cards.moved)

    @app_commands.command()
    @how_many
    @whose
    async def drop(
        self,
        interaction: Interaction,
        name: options.CarriedItem,
        count: options.Count = 1,
        character: options.Character | None = None,
    ) -> None:
        """Put an item on this channel's loot pile.

        Args:
            name: The carried item
        """
        await reply(interaction, loot.drop(name, count, character), cards.moved)

    @app_commands.command()
    @how_many
    @whose
    async def give(
        self,
        interaction: Interaction,
        name: options.CarriedItem,
        to: options.AnyCharacter,
        count: options.Count = 1,
        character: options.Character | None = None,
    ) -> None:
        """Hand an item to another character.

        Args:
            name: The carried item
            to: The character who gets it
        """
        await reply(interaction, items.give(name, to, count, character), cards.moved)

    @app_commands.command()
    @how_many
    @whose
    async def take(
        self,
        interaction: Interaction,
        name: options.PileItem,
        count: options.Count = 1,
        character: options.Character | None = None,
    ) -> None:
        """Take an item from this channel's loot pile.

        Args:
            name: The item on the pile
        """
        await reply(interaction, loot.take(name, count, character), cards.moved)


class Loot(commands.Cog):
    @app_commands.command()
    async def loot(
        self,
        interaction: Interaction,
        count: Range[int, 0, limits.LOOT_ROLLS] = 1,
        category: options.LootCategory | None = None,
        item: options.ListedItems | None = None,
    ) -> None:
        """Roll treasure onto this channel's loot pile.

        Args:
            count: How many rolls; 0 only shows the pile
            category: Roll in this category alone
            item: GM: put these on the pile instead, such as: 120 gold, Black Blade
        """
        if item:
            await reply(interaction, loot.place(item, count, category), cards.moved)
        elif count == 0:
            await reply(interaction, loot.show(), cards.pile)
        else:
            await reply(interaction, loot.roll(count, category), cards.moved)

    @control
    async def loot_the_fallen(self, interaction: Interaction, at: LootFallen) -> None:
        await reply(interaction, loot.search_the_fallen(at.foe), cards.moved)

    @control
    async def take(self, interaction: Interaction, at: Take) -> None:
        await reply(interaction, loot.take_from_card(at.item), cards.moved)

    @control
    async def take_from_menu(self, interaction: Interaction, at: TakeMenu) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        await self.take(interaction, Take(NameId(int(data["values"][0]))))
