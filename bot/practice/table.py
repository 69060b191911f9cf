"""The practice table: the same bot in a local browser page, with no token."""

import asyncio
import logging
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import TunnelBot
from bot.practice.overlay import make_lifelike, mended
from bot.service import configure_logging
from bot.stopping import stop_requested
from bot.ui.cards.help import START_DELVE
from bot.ui.kit.card import Card, CardView
from rules.chance import Die, fair_die
from storage.engine.database import open_database

_PLAYERS = {"Alice": ("Mara", "Barbarian"), "Bob": ("Tobb", "Dwarf")}
_WELCOME = """\
**Welcome to the practice table.** Nothing here is kept.
Tap **Start a delve** to play at once. Or run a fight yourself:
1. As **GM**, type `/` and pick `encounter spawn` from the menu.
2. Switch the viewer to **Alice** or **Bob** and tap the foe's red button until it falls. \
The first attack asks how; after that it is one tap.
3. Tap **Loot**, then **Take**. Then try `/roll`, `/undo` and `/help`.

-# Pick commands from the menu: a pasted command is only text."""


@asynccontextmanager
async def practice_table(die: Die = fair_die) -> AsyncIterator[Preview]:
    with TemporaryDirectory(prefix="tunnelbot-") as folder:
        async with open_database(Path(folder) / "practice.db") as database:
            bot = TunnelBot(database, die)
            try:
                async with simcord.run(bot, shard_count=1, check_errors=False) as env:
                    make_lifelike(env)
                    channel, people = await _set_the_table(env, bot)
                    page = env.preview(channel, viewers=people, layout="channel")
                    async with mended(page) as preview:
                        yield preview
            finally:
                await bot.close()


async def serve(*, open_browser: bool) -> None:
    configure_logging(logging.WARNING)
    logging.getLogger().setLevel(logging.WARNING)
    stop = stop_requested()
    async with practice_table() as preview:
        print(f"Practice table: {preview.url}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


async def _set_the_table(
    env: simcord.Env, bot: TunnelBot
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    server = env.create_guild("Practice")
    channel = server.create_text_channel("crypt")
    managers = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    admin = server.add_member(env.create_user("Admin"), roles=[managers])
    role = server.create_role("GM")
    await admin.slash(channel, "setup ruleset", name="undead-adventures")
    await admin.slash(channel, "setup gm-role", role=role)
    people = [server.add_member(env.create_user("GM"), roles=[role])]
    for player, (name, race) in _PLAYERS.items():
        people.append(server.add_member(env.create_user(player)))
        await people[-1].slash(channel, "char create", name=name, build=race)
    # The set-up's own cards go, so that the welcome is the first thing to read.
    for message in channel.history():
        env.backend.delete_message(channel.id, message.id)
    welcome = CardView(Card([_WELCOME, [START_DELVE]]))
    await bot.get_partial_messageable(channel.id).send(view=welcome)
    return channel, [*people, admin]
