"""/encounter."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import encounters, preparations, spawning
from bot.actions.spawning import SpawnOptions
from bot.cogs import options
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.ui.cards import fights
from bot.ui.cards.parts import told
from bot.ui.cards.preparations import prepared_fight
from rules import limits
from rules.play.risk import Danger


class Encounter(commands.GroupCog, name="encounter", description="Run a fight in this channel"):
    @app_commands.command()
    async def spawn(
        self,
        interaction: Interaction,
        count: Range[int, 1, limits.STANDING_FOES] | None = None,
        monster: options.Monster | None = None,
        difficulty: options.Difficulty | None = None,
        danger: Danger | None = None,
    ) -> None:
        """GM: bring in foes. With no options, one random undead.

        Args:
            count: How many; each is rolled apart
            monster: A monster, a group, a prepared fight, or a list: Lich H14 A4, 4 Skeleton
            difficulty: The foe's health, which is also the score to beat
            danger: Size the foes to this party, for a 2%, 10% or 40% risk of a death
        """
        await reply(
            interaction,
            spawning.spawn(SpawnOptions(count, monster, difficulty, danger)),
            fights.spawned,
        )

    @app_commands.command()
    async def prepare(
        self, interaction: Interaction, name: options.Name, foes: options.LineUp
    ) -> None:
        """GM: keep a fight ready, in private, and see its risk.

        Args:
            name: What to spawn it by
            foes: A list, such as: Lich H14 A4, 4 Skeleton
        """
        await reply(interaction, preparations.prepare_fight(name, foes), prepared_fight)

    @app_commands.command()
    async def forget(self, interaction: Interaction, name: options.PreparedFight) -> None:
        """GM: drop a prepared fight.

        Args:
            name: The prepared fight
        """
        await reply(interaction, preparations.remove("fight", name), told)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the standing foes, the party's health, and who acted when."""
        await reply(interaction, encounters.show(), fights.encounter)

    @app_commands.command()
    async def edit(
        self, interaction: Interaction, foe: options.Foe, health: Range[int, 0, limits.HEALTH]
    ) -> None:
        """GM: set a foe's health.

        Args:
            foe: The standing foe
            health: Its new health; 0 removes it
        """
        await reply(interaction, encounters.edit(foe, health), fights.changed)

    @app_commands.command()
    async def strike(
        self,
        interaction: Interaction,
        foe: options.Foe,
        character: options.CharacterOrParty,
        damage: options.Amount | None = None,
    ) -> None:
        """GM: have a foe hurt a character with no roll, as in an ambush.

        Args:
            foe: The foe that strikes
            character: Who is struck, or all
            damage: A number, or dice; the foe's attack score if left out
        """
        await reply(interaction, encounters.strike(foe, character, damage), fights.changed)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, whoever still stands."""
        await reply(interaction, encounters.end(), told)
