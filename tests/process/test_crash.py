"""SIGKILL in mid-load. Set CRASH_ROUNDS for a longer run."""

import asyncio
import json
import os
import random
import signal

from tests.support.party import carried, seat_players, stored_sheets

ROUNDS = int(os.environ.get("CRASH_ROUNDS", "3"))
PLAYERS, COINS = 16, 500


async def test_every_answered_action_survives_and_none_is_half_applied(discord, bot):
    chance = random.Random(1)
    players = await seat_players(discord, PLAYERS, items=[{"name": "Coin", "count": COINS}])
    answered = set()

    async def keep_giving(number):
        while True:
            to = f"P{(number + chance.randrange(1, PLAYERS)) % PLAYERS}"
            give = await discord.do(players[number], "item give", name="Coin", to=to)
            assert not give.private, give.text
            answered.add(int(give.payload["id"]))

    for _ in range(ROUNDS):
        before = len(answered)
        load = [asyncio.create_task(keep_giving(number)) for number in range(PLAYERS)]
        while len(answered) < before + 50 and not any(task.done() for task in load):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await asyncio.sleep(chance.uniform(0, 0.2))
        await bot.stop(signal.SIGKILL)
        assert all(task.cancel() for task in load)
        await bot.start()

        assert bot.query("PRAGMA integrity_check") == [("ok",)]
        assert bot.query("PRAGMA foreign_key_check") == []
        gives = bot.query("SELECT interaction, event FROM journal WHERE kind = 'ItemGiven'")
        assert answered <= {interaction for interaction, _ in gives}
        coins, ((first_id,),) = [COINS] * PLAYERS, bot.query("SELECT min(id) FROM characters")
        for give in (json.loads(event) for _, event in gives):
            coins[give["character"] - first_id] -= 1
            coins[give["recipient"] - first_id] += 1
        assert [carried(sheet) for sheet in stored_sheets(bot)] == coins
        changes = bot.query("SELECT count(*) FROM changes WHERE kind = 'character'")
        assert changes == [(PLAYERS + 2 * len(gives),)]
    print(f"{ROUNDS} kills; all {len(answered):,} answered actions were there afterwards")
