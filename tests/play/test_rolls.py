import re

import pytest

from bot.ui.cards.help import TOPICS
from tests.support.commands import leaf_commands
from tests.support.world import TG


async def test_a_bare_roll_is_2d6_and_stores_nothing(world, server):
    before = world.dump()
    assert "`2d6`\n[3, 4] = 7" in await server.alice.does("roll", rolling=(3, 4))
    assert world.dump() == before


async def test_modifier_and_difficulty_join_the_expression(server):
    seen = await server.alice.does(
        "roll", dice="d20", modifier=-2, difficulty="Hard", rolling=(14,)
    )
    assert "`1d20 - 2 vs 12`\n[14] − 2 = 12 ✅ Success" in seen
    await server.alice.is_refused("roll", dice="d20 vs 5", difficulty="6")


async def test_every_die_is_shown_and_marked(server):
    seen = await server.alice.does("roll", dice="3d6ro1!kh3*2", rolling=(1, 6, 2, 4, 3))
    assert "[~~1~~↻, 4, 6!, 3, ~~2~~] × 2 = 26" in seen


async def test_a_long_roll_is_shortened_but_keeps_its_total(server):
    seen = await server.alice.does("roll", dice="1000d1000", note="*" * 300, rolling=[1000] * 1000)
    assert "more] = 1000000" in seen
    assert "*" * 300 in seen


@pytest.mark.parametrize(
    "dice", ["20#50d1000000dl49 vs 1", "20#" + "+".join(["d%"] * 50), "20#d9" + "*999999" * 27]
)
async def test_the_largest_rolls_keep_every_total(world, server, dice):
    world.dice.improvise()
    seen = await server.alice.does("roll", dice=dice, note="_" * 300)
    assert seen.markdown.count(" = **") == 20
    assert not seen.markdown.endswith("…")


async def test_a_refusal_points_at_the_place(server):
    assert "```\n4d6q1\n   ^\n```" in await server.alice.is_refused("roll", dice="4d6q1")


async def test_again_repeats_dice_and_note_after_a_restart(world, server):
    first = await server.alice.does("roll", dice="2D6+1 vs easy # *kick* \\ `it`", rolling=(1, 1))
    await world.restart()
    again = await server.bob.taps(first, "Again", rolling=(5, 2))
    assert "`2d6 + 1 vs 8`\n💬 *kick* \\ `it`\n[5, 2] + 1 = 8 ✅" in again
    assert not again.private


async def test_again_works_when_the_echo_outgrows_the_typing_limit(server):
    first = await server.alice.does("roll", dice="+".join(["d1"] * 66), rolling=[1] * 66)
    assert "= 66" in await server.alice.taps(first, "Again", rolling=[1] * 66)


async def test_a_private_roll_stays_private_and_unlogged(world, ua):
    await ua.alice.imports()
    before = world.dump()
    first = await ua.alice.does("roll", private=True, rolling=(1, 1))
    again = await ua.alice.taps(first, "Again", rolling=(1, 1))
    action = await ua.alice.does(
        "roll", private=True, ability="body", difficulty="9", rolling=(1, 1)
    )
    assert all(seen.private for seen in (first, again, action))
    shown = await ua.alice.taps(action, "Reveal")
    assert (shown.private, shown.sum) == (False, action.sum)
    assert not (await ua.alice.taps(first, "Reveal")).private
    assert world.dump() == before
    await ua.alice.is_refused("roll", private=True, ability="body", difficulty="9", dangerous=True)


async def test_dice_work_in_a_thread_and_in_a_dm(world, server):
    for person in (server.alice.at(await server.thread()), world.in_dm(server.alice)):
        seen = await person.does("roll", dice="2d6 vs hard kick", rolling=(6, 6))
        assert "= 2 ❌" in await person.taps(seen, "Again", rolling=(1, 1))
        assert await person.types("roll", "dice", "d20") == {"d20 · ✓ 1d20": "d20"}
        assert "`4d6kh3`" in await person.does("help", topic="dice")


async def test_an_action_roll_counts_only_named_items_and_never_hurts(tg):
    await tg.alice.imports(game=TG, items=[{"name": "Melee Weapon"}, {"name": "Rope"}])
    unjudged = await tg.alice.does("roll", ability="brute", dice="2D6", rolling=(1, 2))
    assert unjudged.sum == "+ 2 Brute = 5"
    seen = await tg.alice.does(
        "roll", ability="brute", items="rope", difficulty="hard", rolling=(1, 2)
    )
    assert seen.sum == "+ 2 Brute + 1 Rope = 6 vs 12"
    assert await tg.alice.health() == 10


async def test_a_dangerous_failure_costs_the_margin(ua):
    await ua.alice.imports()
    options = {"ability": "body", "difficulty": "moderate", "dangerous": True}
    await ua.alice.does("roll", rolling=(4, 4), **options)
    await ua.alice.does("roll", rolling=(2, 3), **options)
    assert await ua.alice.health() == 7


@pytest.mark.parametrize(
    "options",
    [
        {"dangerous": True, "difficulty": "8"},
        {"dangerous": True, "ability": "body"},
        {"ability": "body", "dice": "3d6"},
        {"ability": "body", "dice": "2d6+1"},
        {"ability": "brute"},
        {"ability": "body", "items": "Laser"},
        {"items": "Club"},
        {"difficulty": "1000"},
        {"difficulty": "tricky"},
        {"difficulty": "8 10"},
    ],
)
async def test_a_roll_that_makes_no_sense_is_refused(world, ua, options):
    world.dice.improvise()
    await ua.alice.imports(items=[{"name": "Club"}])
    await ua.alice.is_refused("roll", **options)


async def test_each_player_answers_a_call_once(ua):
    await ua.alice.imports(items=[{"name": "Rope"}])
    await ua.bob.imports("Tobb")
    call = await ua.gm.does("gm call", ability="body", difficulty="10", dangerous=True, note="Pit!")
    form = await ua.alice.taps(call, "Roll with items…")
    assert "+ 1 Rope = 10 vs 10" in await ua.alice.submits(form, items=["Rope"], rolling=(3, 4))
    await ua.bob.taps(call, "Roll", rolling=(1, 1))
    assert await ua.bob.health() == 4
    for person in (ua.alice, ua.bob):
        assert "already" in await person.taps(call, "Roll")
    assert "New character" in (await ua.cleo.taps(call, "Roll")).buttons


@pytest.mark.parametrize(
    ("bonus", "monster", "rule", "wins"),
    [
        (2, "Gnoll", "margin", "71.76%"),
        (2, "Ogre", "margin", "36.37%"),
        (4, "Ogre", "margin", "93.62%"),
        (4, "Ogre", "fixed", "91.07%"),
        (2, "Ogre", "capped", "43.85%"),
        (10, "Ogre", "margin", "100%"),
        (-1, "Ogre", "margin", "0%"),
    ],
)
async def test_the_odds_of_a_fight(ua, bonus, monster, rule, wins):
    await ua.alice.imports()
    await ua.admin.does("setup house-rules", miss_damage=rule)
    await ua.gm.does("encounter spawn", monster=monster)
    seen = await ua.alice.does("odds", target=monster, modifier=bonus - 2)
    assert f" {wins} wins" in seen
    assert seen.private


async def test_bare_odds_cover_each_ability_with_overload(tg):
    await tg.alice.imports(game=TG, items=[{"name": "Ration", "count": 9}])
    seen = await tg.alice.does("odds")
    assert "2 Brute − 1 overload\n■■■■■■□□□□ 58.33% vs 8" in seen
    assert re.findall(r"\S+%", seen.text)[-3:] == ["41.67%", "16.67%", "2.78%"]


async def test_the_largest_fight_is_nearly_but_not_quite_sure(ua):
    await ua.alice.imports(
        health=999, max_health=999, abilities={"body": 99, "mind": 0, "spirit": 0}
    )
    await ua.gm.does("encounter spawn", monster="Titan", difficulty="205")
    assert "over 99.99%" in await ua.alice.does("odds", target="Titan", modifier=99)


async def test_help_names_every_command(world, ua):
    pages = [(await ua.alice.does("help", topic=topic)).text for topic in TOPICS]
    lines = "\n".join(pages).splitlines()
    for name in leaf_commands(world.env.bot):
        group, _, command = name.partition(" ")
        assert any(f"/{group}" in line and command in line for line in lines), name
