"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import sys
from functools import partial

import aiohttp
import discord

from bot.client import TunnelBot
from bot.exchange.connection import lasting_connector
from bot.settings import Settings
from bot.stopping import stop_requested
from rules.refusal import Refusal
from storage.engine.database import Database, open_database

if sys.platform == "win32":
    from asyncio import run as run
else:
    from uvloop import run as run

_SECONDS_TO_FINISH = 8
_SECONDS_BETWEEN_FILE_CHECKS = 5
_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token on your application's Bot page at "
    "https://discord.com/developers/applications, and set DISCORD_TOKEN to the new one."
)


def configure_logging(level: int) -> None:
    # At DEBUG, discord.py logs interaction tokens and aiosqlite logs players' data.
    logging.basicConfig(
        level=max(level, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(settings: Settings) -> None:
    stop, say = stop_requested(), partial(print, flush=True)
    say(f"Database: {settings.database_path}")
    async with (
        open_database(settings.database_path, say) as database,
        TunnelBot(
            database, dev_guild_id=settings.dev_guild_id, connector=lasting_connector()
        ) as bot,
    ):
        jobs = (_connect(bot, settings), _watch_file(database), stop.wait())
        ended, running = await asyncio.wait(
            [asyncio.create_task(job) for job in jobs], return_when=asyncio.FIRST_COMPLETED
        )
        await bot.workload.finish(_SECONDS_TO_FINISH)
        for task in running:
            task.cancel()
        for task in ended:
            task.result()


async def _watch_file(database: Database) -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_FILE_CHECKS)
        await database.check_file()


async def _connect(bot: TunnelBot, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
        _tune_interpreter()
        print(f"Invite: {_invite(bot)}\n{_user_install(bot)}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise Refusal(_REJECTED if error.code == _AUTHENTICATION_FAILED else closed) from None
    except discord.Forbidden:
        raise Refusal(
            "Discord would not take the commands. If DEV_GUILD_ID is set, invite the bot to that "
            f"server first: {_invite(bot)}"
        ) from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord refused to start the bot: {error}") from None
    except aiohttp.ClientSSLError as error:
        raise Refusal(
            f"Discord's certificate could not be checked ({error}). Install or update this "
            "system's root certificates (on macOS, run Python's Install Certificates.command), "
            "and check the date and any proxy."
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Refusal(f"Cannot reach Discord ({error}). Check the network and try again.") from None


def _invite(bot: TunnelBot) -> str:
    """Replies to interactions need no permission, so none is asked for."""
    return discord.utils.oauth_url(bot.application_id or 0, permissions=discord.Permissions.none())


def _user_install(bot: TunnelBot) -> str:
    link = discord.utils.oauth_url(bot.application_id or 0, scopes=["applications.commands"])
    enabled = bot.application and bot.application.user_integration_config
    when = "" if enabled else " (tick User Install in the portal, then restart)"
    return f"Add to your own account{when}: {link}&integration_type=1"


def _tune_interpreter() -> None:
    # By default the collector walks every module and cached server many times a second.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
