"""Making Discord's list of commands match this bot's, at every start."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.exchange.game_client import GameClient
from rules.refusal import Refusal
from storage.records import run

log = logging.getLogger(__name__)


async def register_commands(client: GameClient, dev_server_id: int | None) -> None:
    """Another copy with the same token may have registered others, so no stored digest will do."""
    assert client.application
    _check_portal(client.application)
    user = client.application.user_integration_config is not None
    client.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user)
    server = discord.Object(dev_server_id) if dev_server_id else None
    if server:
        client.tree.copy_global_to(guild=server)
    await client.tree.sync(guild=server)
    log.info("Registered the commands %s.", f"in server {server.id}" if server else "everywhere")
    former = await client.database.read(run.dev_server)
    if former != dev_server_id:
        if former:
            await _unregister_from(client, former)
        await client.database.write(partial(run.save_dev_server, dev_server_id))


def _check_portal(application: discord.AppInfo) -> None:
    portal = f"https://discord.com/developers/applications/{application.id}"
    if application.interactions_endpoint_url:
        raise Refusal(
            "This application has an Interactions Endpoint URL, so Discord sends every command "
            f"there and none to this bot. Clear it at {portal}/information, and start again."
        )
    if application.user_integration_config and not application.guild_integration_config:
        raise Refusal(
            "This application cannot be added to a server. Tick Guild Install at "
            f"{portal}/installation, and start again."
        )


async def _unregister_from(client: GameClient, server_id: int) -> None:
    """A former development server would otherwise list every command twice."""
    try:
        await client.tree.sync(guild=discord.Object(server_id))
    except discord.Forbidden:
        log.info("The bot has left server %s, so there was nothing to unregister.", server_id)
