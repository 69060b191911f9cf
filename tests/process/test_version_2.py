"""What version 2 stored, which every later version must open. Never remake these fixtures."""

import json
import shutil
from pathlib import Path

from rules.rulesets.file import bundled, read_upload
from rules.sheets.file import read_character, sheet_from, write_character
from tests.support.bot_process import BotProcess
from tests.support.party import GM

V2 = Path(__file__).parents[1] / "fixtures/v2"


def test_the_character_file():
    data, game = (V2 / "character.json").read_bytes(), bundled("undead-adventures")
    file = read_character(data)
    written = json.loads(write_character(game, sheet_from(game, file), file.portrait))
    assert written == written | json.loads(data) | {"format": written["format"]}


def test_the_ruleset():
    game, _ = read_upload((V2 / "ruleset.toml").read_bytes())
    assert (game.ability_names["arm"], game.rest) == ("Might", "1d6")
    assert game.races[0].items[0].ability == "arm"


async def test_the_database_and_its_buttons(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    shutil.copy(V2 / "database.sqlite3", bot.database)
    async with bot.running():
        assert "Stress 3/6" in (await discord.do(GM, "char show")).text
        assert "lights a candle" in (await discord.do(GM, "log")).text
        assert "8d6" in (await discord.do(GM, "roll", dice="Fireball")).text
        for address in (V2 / "buttons.txt").read_text().split():
            tap = discord.click(GM, await discord.do(GM, "roll"), address)
            assert "✋" not in (await discord.ask(tap)).text, address
