"""Setting up players for a bot that runs as a real process."""

import json

from tests.support.stand_in import Who

GM = Who(1000, 1, admin=True)


def sheet_file(name, **changes):
    sheet = {"format": 1, "ruleset": "tunnel-goons", "name": name, "level": 1, "items": []}
    sheet |= {"health": 999, "max_health": 999, "inventory": 999, "stance": {}}
    return json.dumps(
        sheet | {"abilities": {"brute": 2, "skulker": 1, "erudite": 0}} | changes
    ).encode()


async def seat_players(discord, count, **changes):
    """Players P0, P1 and so on, with health to spare."""
    players = [Who(GM.server, 100 + number) for number in range(count)]
    for number, player in enumerate(players):
        seen = await discord.do(player, "char import", file=sheet_file(f"P{number}", **changes))
        assert not seen.private, seen.text
    return players


def stored_sheets(bot):
    return [json.loads(sheet) for (sheet,) in bot.query("SELECT sheet FROM characters ORDER BY id")]


def carried(sheet):
    return sum(item.get("count", 1) for item in sheet.get("items", []))
