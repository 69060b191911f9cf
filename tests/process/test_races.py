import asyncio
import json
import re

from tests.support.party import GM, carried, seat_players, stored_sheets


async def at_once(discord, exchanges):
    return await asyncio.gather(*map(discord.ask, exchanges))


async def test_fifty_attacks_on_one_foe_add_up(discord, bot):
    players = await seat_players(discord, 50)
    await discord.do(GM, "encounter spawn", monster="Hydra", difficulty="108")
    replies = await at_once(
        discord, [discord.command(each, "attack", modifier=99) for each in players]
    )

    def total(pattern):
        return sum(int(found) for reply in replies for found in re.findall(pattern, reply.text))

    foe = json.loads(bot.query("SELECT state FROM foes")[0][0])
    assert foe["health"] == max(0, 108 - total(r"hits Hydra for (\d+)"))
    assert sum(999 - sheet["health"] for sheet in stored_sheets(bot)) == total(r"Takes (\d+)")
    assert sum("falls" in reply.text for reply in replies) == (foe["health"] == 0)
    rolls = [
        json.loads(e)["roll"]
        for (e,) in bot.query("SELECT event FROM journal WHERE kind = 'Rolled'")
    ]
    assert len(rolls) == sum(not reply.private for reply in replies)
    met = [roll["stakes"]["difficulty"] for roll in rolls]
    assert met == [108] + [roll["target"]["harm"][1] for roll in rolls[:-1]]


async def test_fifty_takes_of_one_item_and_fifty_gives_add_up(discord, bot):
    players = await seat_players(discord, 50, items=[{"name": "Coin"}])
    await discord.do(players[0], "item add", name="Crown")
    pile = await discord.do(players[0], "item drop", name="Crown")
    takes = await at_once(
        discord, [discord.click(each, pile, pile.address("Take")) for each in players]
    )
    assert sum(not take.private for take in takes) == 1

    gives = [discord.command(each, "item give", name="Coin", to="P0") for each in players[1:] * 2]
    assert sum(not give.private for give in await at_once(discord, gives)) == 49
    sheets = stored_sheets(bot)
    assert sheets[0]["items"][0] == {"name": "Coin", "count": 50}
    assert sum(map(carried, sheets)) == 51


async def test_a_redelivered_interaction_applies_once_and_gets_one_reply(discord, bot):
    (player,) = await seat_players(discord, 1)
    hurt = discord.command(player, "char hurt", amount="5")
    await discord.send(hurt)
    await discord.ask(hurt)
    await bot.stop()
    await bot.start()
    await discord.send(hurt)
    await discord.do(player, "char heal", amount="1")
    assert stored_sheets(bot)[0]["health"] == 995
    assert len(hurt.calls) == 1


async def test_a_double_tap_applies_once(discord, bot):
    (player,) = await seat_players(discord, 1)
    card = await discord.do(GM, "encounter spawn", monster="Wall", difficulty="12")
    taps = await at_once(discord, [discord.click(player, card, card.address("⚔")) for _ in "12"])
    assert sorted(tap.private for tap in taps) == [False, True]
    assert bot.query("SELECT count(*) FROM journal WHERE kind = 'Rolled'") == [(1,)]
