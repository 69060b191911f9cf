"""What version 1 stored, which every later version must open. Never remake these fixtures."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from rules.ids import name_id
from rules.rulesets.file import bundled, read_upload
from rules.sheets.file import read_character, sheet_from, write_character
from tests.support.bot_process import BotProcess
from tests.support.party import GM

V1 = Path(__file__).parents[1] / "fixtures/v1"
ANSWERS = {"name": ["Newcomer"], "attendees": ["2"], "stakes": ["cancel"]}


@pytest.fixture
async def old_bot(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    shutil.copy(V1 / "database.sqlite3", bot.database)
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE journal SET time = ?", [int(time.time())])  # so undo still works
    async with bot.running():
        yield bot
    assert "ERROR" not in bot.output, bot.output


async def test_the_database(discord, old_bot):
    async def text(command, who=GM, **options):
        return (await discord.do(who, command, **options)).text

    assert "Brute 3 · Skulker 2 · Erudite 0\n💬 Owes a ghost money" in await text("char show")
    assert "Lungs 5" in await text("char show", GM._replace(table=2))
    assert "500/500" in await text("encounter show")
    assert "Map ×4 · Erudite" in await text("loot", count=0)
    assert "Miss damage: capped" in await text("setup show")
    assert "Session 1 ends" in await text("log", session=1)
    assert "Ogre strikes Tobb" in await text("log", session=2)
    assert "Tobb ■■■■■■■■ 10/10" in await text("undo")


async def test_posted_buttons_and_forms(discord, old_bot):
    for address in (V1 / "buttons.txt").read_text().split():
        who = GM._replace(user=2) if address.startswith("answer-form") else GM
        if "-form" in address:
            exchange = discord.submit(who, address, **ANSWERS)
        else:
            values = [str(name_id("Map"))] if "menu" in address else None
            exchange = discord.click(who, await discord.do(who, "roll"), address, values)
        assert "✋" not in (await discord.ask(exchange)).text, address


def test_the_character_file():
    data, game = (V1 / "character.json").read_bytes(), bundled("tunnel-goons")
    written = json.loads(write_character(game, sheet_from(game, read_character(data))))
    assert written | {"format": 1} == written | json.loads(data)


def test_the_ruleset():
    game, _ = read_upload((V1 / "ruleset.toml").read_bytes())
    assert list(game.ability_names) == ["lungs", "grip", "eye", "nerve"]
    assert [len(group.entries) for group in game.monsters] == [4, 2]
