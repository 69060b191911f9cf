"""The two bots to compare with. They run on the same libraries and settings as tunnelbot."""

import asyncio
import os
import secrets
from collections.abc import Sequence

import aiosqlite
import discord
from discord import app_commands

SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE IF NOT EXISTS characters (user INTEGER PRIMARY KEY, health INTEGER);
    CREATE TABLE IF NOT EXISTS foes (channel INTEGER PRIMARY KEY, health INTEGER);
"""


def main(_arguments: Sequence[str]) -> None:
    asyncio.run(_serve())


async def _serve() -> None:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree, lock = app_commands.CommandTree(client), asyncio.Lock()

    @client.event
    async def on_ready() -> None:
        print("Ready", flush=True)

    @tree.command()
    async def floor(interaction: discord.Interaction) -> None:
        await interaction.response.send_message("7")

    @tree.command()
    async def plain(interaction: discord.Interaction) -> None:
        user, channel = interaction.user.id, interaction.channel_id
        async with lock:
            await db.execute("BEGIN IMMEDIATE")
            hero = await db.execute_fetchall("SELECT health FROM characters WHERE user = ?", [user])
            foe = await db.execute_fetchall("SELECT health FROM foes WHERE channel = ?", [channel])
            total = secrets.randbelow(6) + secrets.randbelow(6) + 2
            left = [next((health for (health,) in rows), 9999) - total for rows in (hero, foe)]
            await db.execute("REPLACE INTO characters VALUES (?, ?)", [user, left[0]])
            await db.execute("REPLACE INTO foes VALUES (?, ?)", [channel, left[1]])
            await db.commit()
        card = discord.ui.LayoutView(timeout=None)
        text = discord.ui.TextDisplay(f"You rolled {total}. You have {left[0]}, the foe {left[1]}.")
        card.add_item(discord.ui.Container(text)).stop()
        await interaction.response.send_message(view=card)

    async with aiosqlite.connect(os.environ["DATABASE_PATH"], isolation_level=None) as db, client:
        await db.executescript(SCHEMA)
        await client.start(os.environ["DISCORD_TOKEN"])
