"""Remake docs/fight.png by playing a fight at the practice table."""

import asyncio
from pathlib import Path

from tests.browser.page import open_table
from tests.browser.test_practice_table import GEAR
from tests.support.dice import ScriptedDice


async def main():
    spawns, attack = (1, 2, 3, 3), (4, 3)
    async with open_table(ScriptedDice(*GEAR, *spawns, *attack), scale=2) as table:
        await table.command("encounter spawn")
        await table.command("encounter spawn")
        await table.play_as("Alice")
        await table.tap("⚔")
        await table.submit()
        await table.shows("6 left")
        await table.page.mouse.move(0, 0)
        await table.last_card.screenshot(path=Path(__file__).parents[2] / "docs/fight.png")


if __name__ == "__main__":
    asyncio.run(main())
