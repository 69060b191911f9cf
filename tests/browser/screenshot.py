"""Remake the README's pictures by playing at the practice table."""

import asyncio
import random
from pathlib import Path

from tests.browser.page import open_table
from tests.browser.test_practice_table import GEAR
from tests.support.dice import ScriptedDice

DOCS = Path(__file__).parents[2] / "docs"


async def fight():
    async with open_table(ScriptedDice(*GEAR, 4, 3), scale=2) as table:
        await table.command("encounter spawn", monster="Skeleton, Wight, Lich H14 A4")
        await table.play_as("Alice")
        await table.attack()
        await table.submit()
        await table.shows("It has 6 left.")
        await save(table, "fight.png")


async def delve():
    chance = random.Random(2)
    async with open_table(lambda sides: chance.randint(1, sides), scale=2) as table:
        await table.tap("Start a delve")
        await table.tap("Left")
        await table.tap("Flee")
        await table.tap("🪤")
        await save(table, "delve.png")


async def save(table, name):
    await table.page.mouse.move(0, 0)
    await table.page.evaluate("document.activeElement.blur()")
    await table.last_card.screenshot(path=DOCS / name)


if __name__ == "__main__":
    asyncio.run(fight())
    asyncio.run(delve())
