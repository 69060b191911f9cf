from tests.browser.page import open_table
from tests.support.dice import ScriptedDice

GEAR = (1, 3, 5, 2, 4, 6)


async def test_a_short_fight(logged_errors):
    dice = ScriptedDice(*GEAR)
    async with open_table(dice) as table:
        dice.script(1, 2)
        await table.command("encounter spawn")
        await table.shows("appears!")

        await table.play_as("Alice")
        await table.tap("⚔")
        dice.script(4, 3)
        await table.submit()
        await table.shows("6 left")
        dice.script(6, 6)
        await table.tap("⚔")
        await table.shows("falls")

        dice.script(2, 3)
        await table.tap("Loot")
        await table.tap("Take")
        await table.shows("Mara takes Shield.")
