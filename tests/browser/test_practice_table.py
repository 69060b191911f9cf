import random

import pytest
from playwright.async_api import expect

from tests.browser.page import open_table
from tests.support.dice import ScriptedDice

GEAR = (1, 3, 5, 2, 4, 6)
SEED = 3  # one whose fight lasts 16 attacks


@pytest.mark.parametrize("width", [390, 1280])
async def test_a_short_fight(logged_errors, width):
    dice = ScriptedDice(*GEAR)
    async with open_table(dice, width=width) as table:
        await table.command("encounter spawn", count=1, monster="Skeleton")
        await table.shows("appears!")
        await expect(table.last_card).to_contain_text("tunnelbot")
        await table.play_as("Alice")
        await table.attack()
        dice.script(4, 3)
        await table.submit()
        await table.shows("It has 6 left.")
        dice.script(6, 6)
        await table.attack()
        await table.shows("It falls!")
        dice.script(2, 3)
        await table.tap("Loot")
        await table.tap("Take")
        await table.shows("takes Shield.")


async def test_an_empty_option_offers_suggestions(logged_errors):
    async with open_table(ScriptedDice(*GEAR)) as table:
        await table.page.locator("#channel-composer-input").fill("/gm call")
        await table.click(table.page.get_by_role("option", name="/gm call"))
        await table.open_option("ability")
        await expect(table.page.get_by_role("option", name="Spirit")).to_be_in_viewport()


async def test_the_welcome_leads_to_an_attack_in_three_taps(logged_errors):
    chance = random.Random(1)
    async with open_table(lambda sides: chance.randint(1, sides)) as table:
        await table.tap("Start a delve")
        await table.tap("Left")
        await table.attack()
        await table.shows("vs")


async def test_attack_cards_are_short(logged_errors):
    dice = ScriptedDice(*GEAR)
    async with open_table(dice) as table:
        heights = []
        for foes in ("Skeleton", "Zombie, Wight, Old Ghoul, Ghost"):
            await table.play_as("GM")
            await table.command("encounter spawn", monster=foes)
            await table.play_as("Alice")
            dice.script(3, 3)
            await table.command("attack", target="Skeleton")
            await table.shows("vs")
            heights.append(await table.card_height())
        assert heights[0] <= 230
        assert heights[1] <= 330


async def test_a_fight_of_four_against_four_is_short(logged_errors):
    chance = random.Random(SEED)
    async with open_table(lambda sides: chance.randint(1, sides)) as table:
        players = ("GM", "Alice", "Bob", "Admin")
        for name in ("Admin", "GM"):
            await table.play_as(name)
            await table.command("char create", name=f"{name}son", build="Dwarf")
        await table.command("encounter spawn", count=4)
        heights = []
        for turn in range(16):
            await table.play_as(players[turn % 4])
            await table.attack()
            if turn < 4:
                await table.submit()
            await table.shows("vs")
            heights.append(await table.card_height())
            if "last foe" in await table.last_card.inner_text():
                break
        assert len(heights) == 16
        assert sum(heights) <= 4400
