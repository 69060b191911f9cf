"""What version 1 stored, which every later version must open. Never remake these fixtures."""

import json
import signal
import sqlite3
from contextlib import closing

import pytest

from rules.ids import name_id
from rules.rulesets.file import bundled, read_upload
from rules.sheets.file import read_character, sheet_from, write_character
from storage.records.characters import decode_sheet
from tests.support.bot_process import BotProcess
from tests.support.history import V1, version_1_database
from tests.support.party import GM
from tests.support.world import ORDINARY

ANSWERS = {
    "create-form": {"name": ["Newcomer"], "more-gear": ["Wire"], "own": ["Net, Rope"]},
    "end-session-form": {"attendees": ["2"]},
    "fix-form": {"stakes": ["cancel"]},
}


@pytest.fixture
async def old_bot(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    version_1_database(bot.database)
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
    assert "Tobb" in await text("char show", GM._replace(user=2))
    assert "Spare (`spare`)" in await text("setup show")
    assert "Tobb ■■■■■■■■ 10/10" in await text("undo")


async def test_every_log_line_is_there(discord, old_bot):
    logs = [await discord.do(GM, "log", session=number) for number in (1, 2)]
    first, second = (each.files[0].decode().replace("*", "").split("\n- ")[1:] for each in logs)
    assert (len(first), len(second)) == (24, 8)
    for told in (
        *("Lantern Divers was added", "This server has new house rules", "Tob is now called Tobb"),
        *("“Hums”", "Erased", "Extra was deleted", "Map is tagged Erudite", "gives Map to Tobb"),
        *(
            "with Skulker 2 and +1 maximum",
            "Brute 1 → 2",
            "+ 3 Brute + 1 Shield + 30 modifier = 41",
        ),
        *("Everyone, roll Brute", "~~ (undone by a GM)"),
    ):
        assert any(told in line for line in first + second), told


async def test_an_old_roll_is_fixed_and_old_changes_are_undone(discord, old_bot):
    assert "Zoë 97 → 100" in (await discord.do(GM, "gm fix", dangerous=False)).text
    while "✋" not in (seen := await discord.do(GM, "undo")).text:
        if seen.private:
            await discord.ask(discord.click(GM, seen, seen.address("Undo")))
    assert "erased" in seen.text
    zoe = old_bot.query("SELECT sheet FROM characters WHERE id = 2")[0][0]
    assert decode_sheet(zoe) == read_character((V1 / "character.json").read_bytes()).sheet


@pytest.mark.parametrize("killed_after", ["Upgrading", "Converted", "tidying up"])
async def test_a_killed_migration_leaves_version_1_whole(discord, tmp_path, killed_after):
    def contents():
        with closing(sqlite3.connect(bot.database)) as connection:
            return hash(tuple(connection.iterdump())), *connection.execute("PRAGMA user_version")

    bot = BotProcess(discord, tmp_path)
    version_1_database(bot.database, entries=12_000)
    before = contents()
    await bot.spawn()
    await bot.says(killed_after)
    await bot.stop(signal.SIGKILL)
    assert contents() == before


async def test_posted_buttons_and_forms(discord, old_bot):
    for address in (V1 / "buttons.txt").read_text().split():
        who = GM._replace(user=2) if address.startswith("answer-form") else GM
        if "-form" in address:
            exchange = discord.submit(who, address, **ANSWERS.get(address.partition(":")[0], {}))
        else:
            values = [str(name_id("Map"))] if "menu" in address else None
            exchange = discord.click(who, await discord.do(who, "roll"), address, values)
        assert "✋" not in (await discord.ask(exchange)).text, address


def test_the_character_file():
    data, game = (V1 / "character.json").read_bytes(), bundled("tunnel-goons")
    written = json.loads(write_character(game, sheet_from(game, read_character(data))))
    original = json.loads(data)
    items = [item | ORDINARY for item in original["items"]]
    assert written == written | original | {"format": 2, "items": items}


def test_the_ruleset():
    game, _ = read_upload((V1 / "ruleset.toml").read_bytes())
    assert list(game.ability_names) == ["lungs", "grip", "eye", "nerve"]
    assert [len(group.entries) for group in game.monsters] == [4, 2]
