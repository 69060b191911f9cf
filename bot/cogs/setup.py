"""/setup."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import data, rulesets, setup
from bot.cogs import options
from bot.cogs.base import described, house_rule_options, rate_limit
from bot.exchange.game_client import Interaction
from bot.exchange.interactions import download
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import data as data_cards
from bot.ui.cards import settings as cards
from bot.ui.cards.parts import answered, told
from bot.ui.controls import ClearGmRole, EraseServer, RemoveRuleset, ReplaceRuleset, ResetRuleset
from rules.rulesets.house import BY_THE_BOOK, HouseRules, MissDamage

only_here = described(here="Only for this channel or thread")


# This only hides the commands from players. Each action checks the right itself.
@app_commands.default_permissions(manage_guild=True)
class Setup(commands.GroupCog, name="setup", description="Set the bot up for this server"):
    @app_commands.command()
    @only_here
    async def ruleset(
        self,
        interaction: Interaction,
        name: options.RulesetOrDefault,
        here: bool = False,
        everywhere: bool = False,
    ) -> None:
        """Choose the game. The old one's characters are shelved, never lost.

        Args:
            name: The game; with here, default follows the server again
            everywhere: Also switch the channels that chose a game of their own
        """
        await reply(interaction, setup.choose_ruleset(name, here, everywhere), cards.switched)

    @app_commands.command(name="gm-role")
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Choose the role that makes someone a GM.

        Args:
            role: The role; leave it out to have none, after a question
        """
        if role:
            await reply(interaction, setup.choose_gm_role(role.id), cards.gm_role)
        else:
            await reply(interaction, setup.ask_to_clear_gm_role(), cards.confirm_clearing_role)

    @app_commands.command(name="open-tables")
    async def open_tables(self, interaction: Interaction, enabled: bool) -> None:
        """Let any member claim a table where nobody else has played, and be its GM.

        Args:
            enabled: With False, claiming needs the GM role or Manage Server
        """
        await reply(interaction, setup.choose_open_tables(enabled), told)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See this server's settings and rulesets."""
        await reply(interaction, setup.show(), cards.overview)

    @app_commands.command(name="house-rules")
    @house_rule_options
    @only_here
    async def house_rules(
        self,
        interaction: Interaction,
        miss_damage: MissDamage | None = None,
        item_cap: options.ItemCap | None = None,
        backpack: options.Backpack | None = None,
        here: bool = False,
        reset: bool = False,
    ) -> None:
        """Change what a miss costs, how much items add, or how much can be carried.

        Args:
            reset: Clear the house rules first; with here, follow the server again
        """
        chosen = HouseRules(miss_damage, item_cap, backpack)
        if chosen == BY_THE_BOOK and not reset:
            await reply(interaction, setup.show(), cards.overview)
        else:
            await reply(
                interaction, setup.choose_house_rules(chosen, here, reset), cards.house_rules
            )

    @app_commands.command()
    async def download(self, interaction: Interaction, name: options.Ruleset | None = None) -> None:
        """Get a game as a file, to start your own from.

        Args:
            name: The game; the one played here if left out
        """
        await reply(interaction, rulesets.download(name), cards.downloaded)

    @app_commands.command()
    @rate_limit()
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add a game of your own to this server, or replace one.

        Args:
            file: A ruleset in TOML, like one from /setup download
        """
        await reply(interaction, rulesets.upload(partial(download, file)), cards.uploaded)

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: options.UploadedRuleset) -> None:
        """Remove an uploaded game, with its characters. You are asked first.

        Args:
            name: The uploaded game
        """
        await reply(interaction, rulesets.ask_to_remove(name), cards.confirm_removal)

    @app_commands.command()
    @rate_limit()
    async def export(self, interaction: Interaction) -> None:
        """Get all of this server's data as a zipped JSON file."""
        await reply(interaction, data.export_server(), data_cards.export)

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase all of this server's data for good. You are asked first."""
        await reply(interaction, data.ask_to_erase_server(), data_cards.confirm_erase_server)

    @control
    async def confirm_reset(self, interaction: Interaction, at: ResetRuleset) -> None:
        action = setup.reset_ruleset(at.everywhere)
        await reply(interaction, action, lambda switch: answered(cards.switched(switch)))

    @control
    async def confirm_clearing_role(self, interaction: Interaction, at: ClearGmRole) -> None:
        await reply(interaction, setup.clear_gm_role(), lambda role: answered(cards.gm_role(role)))

    @control
    async def confirm_replacement(self, interaction: Interaction, at: ReplaceRuleset) -> None:
        await reply(interaction, rulesets.confirm_upload(at.seal), cards.uploaded)

    @control
    async def confirm_removal(self, interaction: Interaction, at: RemoveRuleset) -> None:
        action = rulesets.remove(at.ruleset, at.seal)
        await reply(interaction, action, lambda report: answered(told(report)))

    @control
    async def confirm_erasure(self, interaction: Interaction, at: EraseServer) -> None:
        show = partial(data_cards.server_erased, admin_id=interaction.user.id)
        await reply(interaction, data.erase_server(), show)
