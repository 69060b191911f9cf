"""A Fix gives the health that there would be now, had the roll been judged so then."""

import random

import pytest

from rules import limits
from tests.support.effort import effort

DANGER = {"ability": "mind", "dangerous": True, "rolling": (1, 1)}


async def loses(person, health):
    return await person.does("roll", difficulty=str(2 + health), **DANGER)


async def fixes(gm, card, **changes):
    return await gm.submits(await gm.taps(card, "Fix"), **changes)


async def test_a_rest_in_between_has_already_mended_it(ua):
    await ua.alice.imports()
    first = await loses(ua.alice, 4)
    await ua.alice.does("char rest")
    await loses(ua.alice, 5)
    await fixes(ua.gm, first, stakes=[])
    assert await ua.alice.health() == 5


async def test_later_overkill_counts_in_full(ua):
    await ua.alice.imports()
    first = await loses(ua.alice, 6)
    await loses(ua.alice, 6)
    await fixes(ua.gm, first, stakes=[])
    assert await ua.alice.health() == 4


async def test_a_foe_that_a_later_blow_would_have_felled_stays_down(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Kobold")
    first = await ua.alice.does("attack", rolling=(3, 4))
    await ua.alice.does("attack", modifier=8, rolling=(6, 6))
    await fixes(ua.gm, first, modifier="-1")
    assert await ua.gm.foes() == {}


async def test_a_reinstated_roll_is_mended_by_the_rest_since(ua):
    await ua.alice.imports(health=30, max_health=30)
    await loses(ua.alice, 9)
    await ua.alice.does("char rest")
    await ua.gm.does("gm fix", cancel=True)
    await ua.gm.does("gm fix", dangerous=True)
    assert await ua.alice.health() == 30


async def test_a_result_that_would_have_killed_leaves_only_a_gms_healing(ua):
    await ua.alice.imports()
    await loses(ua.alice, 4)
    await ua.alice.does("char heal", amount=2)
    await ua.gm.does("gm rest")
    await ua.gm.does("gm fix", modifier=-6)
    assert await ua.alice.health() == 0
    await ua.gm.does("undo")
    await ua.gm.does("char heal", amount=3, character="Mara")
    await ua.gm.does("gm fix", modifier=-6)
    assert await ua.alice.health() == 3


async def test_an_attack_keeps_its_foe_under_a_new_difficulty(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Gnoll")
    await ua.alice.does("attack", rolling=(6, 6))
    fixed = await ua.gm.does("gm fix", difficulty="12")
    assert await ua.gm.foes() == {"Gnoll": 8}
    assert (await fixes(ua.gm, fixed)).sum.endswith("vs 12")


async def test_a_roll_moves_onto_a_foe_that_has_fallen_since(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Orc", count=2)
    first = await ua.alice.does("attack", target="A", rolling=(5, 5))
    second = await ua.alice.does("attack", target="B", modifier=4, rolling=(6, 6))
    form = await ua.gm.taps(first, "Fix")
    await ua.gm.submits(form, target=form.options("target")[1])
    assert await ua.gm.foes() == {"Orc A": 9}
    await fixes(ua.gm, second, stakes=["cancel"])
    assert await ua.gm.foes() == {"Orc A": 9, "Orc B": 6}


async def test_a_refund_never_passes_what_a_gm_has_set_since(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Gnoll")
    await ua.alice.does("attack", rolling=(6, 6))
    await ua.gm.does("encounter edit", foe="Gnoll", health=10)
    await ua.gm.does("gm fix", cancel=True)
    assert await ua.gm.foes() == {"Gnoll": 10}


async def test_a_fix_raises_nobody_in_a_fight_that_was_ended(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="2 Orc")
    await ua.alice.does("attack", target="A", modifier=9, rolling=(6, 6))
    await ua.gm.does("encounter end")
    await ua.gm.does("gm fix", cancel=True)
    assert await ua.gm.foes() == {}


async def test_a_fix_replays_only_so_far_back(ua, monkeypatch):
    monkeypatch.setattr(limits, "REPLAYED_STEPS", 2)
    await ua.alice.imports()
    await loses(ua.alice, 1)
    for _ in range(2):
        await ua.alice.does("char hurt", amount=1)
    assert "further back" in await ua.gm.is_refused("gm fix", cancel=True)


def replayed(record):
    """The definition, written apart from the bot's own."""
    health = most = 30
    for what, amount in record:
        if what == "damage":
            health = max(0, health - amount)
        elif what == "maximum":
            most, health = amount, min(health, amount)
        elif what == "level":
            most, health = most + 1, health and health + 1
        elif health or what == "gm heal":
            health = min(most, health + amount)
    return health


@pytest.mark.parametrize("seed", range(effort(5, 12)))
async def test_any_fix_gives_the_health_of_a_replay_and_fixing_back_restores_it(world, ua, seed):
    chance, record, rolls = random.Random(seed), [], []
    await ua.alice.imports(health=30, max_health=30, unspent_levels=99)
    channels = [ua.channel, ua.other_channel][: 1 + seed % 2]
    mara = {"character": "Mara"}

    async def fix(place, channel, card, amount):
        changes = {"difficulty": str(2 + amount), "stakes": ["dangerous"]}
        await fixes(ua.gm.at(channel), card, **changes)
        record[place] = "damage", amount
        assert await ua.alice.health() == replayed(record), record

    for _ in range(45):
        channel, amount = chance.choice(channels), chance.choice([0, 1, 3, 6, 12, 25])
        alice, gm, some = ua.alice.at(channel), ua.gm.at(channel), amount or 2
        person, command, options, step = chance.choice(
            [
                *[(alice, "roll", DANGER | {"difficulty": str(2 + amount)}, ("damage", amount))]
                * 3,
                (alice, "char hurt", {"amount": some}, ("damage", some)),
                (alice, "char heal", {"amount": some}, ("heal", some)),
                (gm, "char heal", mara | {"amount": some}, ("gm heal", some)),
                (alice, "char rest", {}, ("heal", 999)),
                (alice, "char levelup", {"ability": "body"}, ("level", 1)),
                (
                    gm,
                    "gm edit",
                    mara | {"field": "max health", "value": 20 + some},
                    ("maximum", 20 + some),
                ),
            ]
        )
        if not replayed(record):
            person, command, options, step = gm, "char heal", mara | {"amount": 9}, ("gm heal", 9)
        card = await person.does(command, **options)
        if command == "roll":
            rolls.append((len(record), channel, card))
        record.append(step)
        if rolls and chance.random() < 0.4:
            roll = chance.choice(rolls)
            state, (_, was) = world.game_state(), record[roll[0]]
            await fix(*roll, chance.choice([0, 2, 9, 40]))
            if chance.random() < 0.3:
                await ua.gm.at(roll[1]).does("undo")
                record[roll[0]] = "damage", was
                assert world.game_state() == state
            elif chance.random() < 0.6:
                await fix(*roll, was)
                assert world.game_state() == state
