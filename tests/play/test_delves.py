import random
import re
from functools import partial

import pytest
from msgspec import json
from msgspec.structs import replace

from rules.delves.delve import Delve
from rules.delves.rooms import _bundled_rooms, fork
from rules.rulesets.file import bundled
from tests.play.test_hacks import play
from tests.support.effort import effort
from tests.support.world import TG, UA

QUIET = ("Fix", "Attack with…", "With an item…", "Join", "Leave", "Flee", "Delve again", "End it")


def delve_of(world):
    rows = world.query("SELECT state FROM delves")
    return json.decode(rows[0][0], type=Delve) if rows else None


async def play_out(person, card):
    """Always the first button that leads on. Returns the recap."""
    for _ in range(200):
        if "Delve again" in card.buttons:
            return card
        onward = [each for each in card.buttons if not each.startswith(("Take", *QUIET))]
        card = await person.taps(card, onward[0])
        assert not card.refused, card
        assert re.search(r"^-# .* \d+/\d+", card.text, re.MULTILINE), card
    raise AssertionError(card)


async def lucky_start(world, person, **options):
    """With dice that always show their highest face."""
    world.env.bot.die = lambda sides: sides
    return await person.does("delve", **options)


def test_there_are_enough_rooms_and_each_has_its_own_hint():
    rooms = _bundled_rooms()
    assert len([each for each in rooms if each.means]) >= 18
    assert len([each for each in rooms if not each.means]) >= 36
    assert len({each.hint for each in rooms}) == len(rooms)


@pytest.mark.parametrize("game", [TG, UA])
async def test_a_newcomer_in_a_dm_plays_to_the_recap_by_buttons(world, ua, game):
    alice = world.in_dm(ua.alice)
    await alice.does("setup ruleset", name=game)
    card = await lucky_start(world, alice)
    assert "Join" not in card.buttons
    card = await alice.attacks(await alice.taps(card, card.buttons[0]))
    assert "hits" in card
    recap = await play_out(alice, card)
    assert "The delve is won" in recap
    assert ("Level up" in recap.buttons) == (game == TG)
    assert (await alice.sheet())["sessions"] == 1
    assert "takes" in await alice.taps(recap, next(b for b in recap.buttons if "Take" in b))
    assert "newcomer" not in await alice.taps(recap, "Delve again")


@pytest.mark.parametrize("name", ["last-shift", "lantern-divers", "salt-road"])
async def test_an_uploaded_game_gets_the_bundled_rooms(world, ua, name):
    await play(ua, name)
    card = await lucky_start(world, ua.alice, rooms=9)
    assert "won" in await play_out(ua.alice, card)


async def test_a_game_brings_its_own_rooms(world, ua):
    room = '{kind="fight", hint="Mooing", text="A byre."}'
    source = f'id="farm"\nname="Farm"\nabilities=[{{name="Grit"}}]\nrooms=[{room}]'
    await ua.admin.does("setup upload", file=("g.toml", source.encode()))
    await ua.admin.does("setup ruleset", name="farm")
    assert "Left: Mooing" in await lucky_start(world, ua.alice)


async def test_a_member_cannot_rest_heal_or_loot_by_command_at_any_table(world, ua):
    await ua.alice.imports(items=[{"name": "Potion"}], health=5)
    card = await lucky_start(world, ua.alice)
    for alice in (ua.alice, ua.alice.at(ua.other_channel)):
        assert "on a delve" in await alice.is_refused("char rest")
        await alice.is_refused("char heal", amount=1)
        await alice.is_refused("item use", name="Potion", heal="1")
        await alice.is_refused("loot")
    await ua.alice.is_refused("encounter spawn")
    await ua.gm.does("char heal", amount=1, character="Mara")
    assert "given up" in await ua.alice.taps(card, "Leave")
    await ua.alice.does("char rest")
    assert (await ua.alice.sheet())["sessions"] == 0


async def test_an_idle_delve_lets_its_members_go(world, ua):
    await lucky_start(world, ua.alice)
    await world.skip_days(8)
    await ua.alice.does("char rest")


async def test_where_and_with_whom_a_delve_may_start(world, ua):
    await ua.alice.imports()
    await ua.gm.does("gm end-session", attendees="all")
    await ua.gm.does("gm call", ability="body", difficulty="8")
    card = await lucky_start(world, ua.alice)
    assert "a newcomer" in card
    assert "Mara has a GM" in card
    assert "under way" in await ua.bob.does("delve")
    assert "not on this delve" in await ua.bob.taps(card, card.buttons[0])
    await play_out(ua.alice, card)
    assert "Session 2 of 2" in await ua.gm.does("log")
    assert (await ua.alice.sheet("Mara"))["sessions"] == 1

    await ua.alice.does("char use", character="Mara")
    gm, alice = ua.gm.at(ua.other_channel), ua.alice.at(ua.other_channel)
    await gm.does("gm claim")
    assert "someone else's campaign" in await alice.is_refused("delve")
    assert "Mara joins" in await alice.taps(await gm.does("delve"), "Join")
    await ua.gm.does("encounter spawn")
    assert "A fight is open" in await ua.bob.is_refused("delve")


async def test_fleeing_costs_an_item_and_an_item_is_lost_on_a_failed_trap(world, ua):
    await ua.alice.imports(items=[{"name": "Rope"}, {"name": "Pole"}])
    await ua.bob.imports("Tobb")
    card = await lucky_start(world, ua.alice)
    world.env.bot.die = lambda _: 1
    card = await ua.alice.taps(card, card.buttons[0])
    assert "not on this delve" in await ua.bob.attacks(card)
    card = await ua.alice.taps(card, "Flee")
    assert "drops Rope" in card
    assert "🔔 2" in card
    form = await ua.alice.taps(await ua.alice.taps(card, "🪤 Left"), "With an item…")
    card = await ua.alice.submits(form, means="1", item=["Pole"])
    assert card.sum == "+ 2 Body + 1 Pole = 5 vs 9"
    assert "Pole is lost" in card
    assert "Pole is lost" in await ua.alice.does("log")
    assert (await ua.alice.health(), await ua.alice.carrying()) == (6, {})
    assert "moved on" in await ua.alice.sends(form.form["custom_id"], {"means": ["0"]})


@pytest.mark.parametrize("seed", range(effort(2, 4)))
async def test_random_tapping_never_strands_skips_or_pays_twice(world, ua, seed):
    chance = random.Random(seed)
    world.dice.improvise()
    people = [ua.alice, ua.bob, ua.cleo, ua.dev, ua.gm, ua.admin][: (1, 2, 4, 6)[seed]]
    cards = [
        await people[0].does("delve", rooms=3 + seed % 2, danger=("easy", "deadly")[seed == 2])
    ]
    for step in range(130):
        person, before = chance.choice(people), delve_of(world)
        card = cards[-1] if chance.random() < 0.85 else chance.choice(cards)
        labels = [each for each in card.buttons if each not in ("Fix", "Level up")]
        weights = [0.05 if each in ("Leave", "Flee", "Attack with…") else 1 for each in labels]
        if step == 60:
            await world.restart()
        if not labels or chance.random() < 0.05:
            seen = await ua.gm.tries("undo")
            seen = await ua.gm.taps(seen, "Undo") if "Undo" in seen.buttons else seen
            cards.append(await person.does("delve") if seen.private or not labels else seen)
            continue
        label = chance.choices(labels, weights)[0]
        for _ in range(chance.choice([1, 1, 1, 2])):
            seen = await person.taps(card, label)
            seen = await person.submits(seen) if seen.form else seen
            cards += [] if seen.private else [seen]
        after = delve_of(world)
        if before and after and before.began_by == after.began_by and label != "Redo":
            assert after.trail[: len(before.trail)] == before.trail
            assert len(after.trail) - len(before.trail) <= 1

    won = world.query(
        """SELECT json_extract(CAST(event AS TEXT), '$.party') FROM journal WHERE status = 'stands'
           AND kind = 'DelveEnded' AND json_extract(CAST(event AS TEXT), '$.won')"""
    )
    sheets = [json.decode(each) for *_, each in world.game_state()[0]]
    assert sum(each.get("sessions", 0) for each in sheets) == sum(
        len(json.decode(p)) for (p,) in won
    )
    # From wherever that left it, the newest card leads to a recap.
    card = await ua.alice.does("delve")
    joined = await ua.alice.taps(card, "Join") if "Join" in card.buttons else card
    card, world.env.bot.die = card if joined.refused else joined, lambda sides: sides
    assert "Foes felled" in await play_out(ua.alice, card)


async def test_with_no_gm_there_is_no_safety_and_no_late_share(world, ua):
    start = await lucky_start(world, ua.alice, rooms=3, danger="easy")
    card = await ua.alice.taps(start, "⚔️ Right")
    await ua.alice.imports("Second")
    await ua.alice.is_refused("loot")
    for easing in ({"safe": True}, {"modifier": 1}, {"edge": "advantage"}):
        assert "no GM to grant" in await ua.alice.is_refused("attack", **easing)
    assert "no GM to judge" in await ua.alice.is_refused("attack", items="Cloak")
    while card.foe_buttons:
        card = await ua.alice.attacks(card)
    onward = await ua.alice.taps(card, "🕯️ Left")
    await ua.alice.taps(card, "Loot")
    assert len(world.last_event().finds) == 2
    boss = await ua.alice.taps(onward, "👑 Left")
    assert "too late" in await ua.bob.taps(start, "Join")
    again = await ua.alice.taps(await play_out(ua.alice, boss), "Delve again")
    assert "▫️▫️▫️ · easy" in again
    assert delve_of(world).length == 3


async def test_a_gm_keeps_their_own_foes_and_can_end_any_delve(world, ua):
    await ua.alice.imports()
    card = await ua.alice.taps(await lucky_start(world, ua.alice), "⚔️ Left")
    await ua.gm.does("encounter spawn", monster="Orc")
    await ua.gm.is_refused("gm dismiss", character="Mara")
    card = await ua.alice.taps(card, "Flee")
    assert (await ua.bob.taps(card, "Leave")).refused
    assert "given up" in await ua.gm.taps(card, "Leave")
    assert list(await ua.gm.foes()) == ["Orc"]


async def test_anyone_ends_a_delve_that_has_nobody_left(world, ua):
    await lucky_start(world, ua.alice)
    await ua.alice.confirms("privacy delete")
    assert "candle goes out" in await ua.bob.taps(await ua.bob.does("delve"), "End the delve")


async def test_an_idle_delve_does_not_go_on_with_a_member_who_is_on_another(world, ua):
    old = await lucky_start(world, ua.alice)
    await world.skip_days(8)
    await ua.alice.at(ua.other_channel).does("delve")
    assert "another delve" in await ua.alice.taps(old, "⚔️ Left")
    assert "given up" in await ua.alice.taps(old, "Leave")


async def test_a_paper_attack_brings_no_safety_and_loot_goes_to_the_member(world, ua):
    await ua.alice.imports()
    card = await ua.alice.taps(await lucky_start(world, ua.alice), "⚔️ Left")
    await ua.alice.does("attack", difficulty="5", safe=True)
    await ua.alice.imports("Second")
    while card.foe_buttons:
        card = await ua.alice.attacks(card)
        assert world.last_roll().stakes.dangerous
    found = await ua.alice.taps(card, "Loot")
    assert "Mara takes" in await ua.alice.taps(found, found.buttons[0])


async def test_an_obstacles_loot_is_in_the_log_and_the_recap(world, ua):
    card = await lucky_start(world, ua.alice, rooms=5)
    card = await ua.alice.taps(await ua.alice.taps(card, "⚔️ Left"), "Flee")
    card = await ua.alice.taps(card, "🚪 Right")
    card = await ua.alice.taps(card, card.buttons[0])
    name = world.last_event().finds[0].item.name
    assert f"Beyond it: {name}" in await ua.alice.does("log")
    assert f"Loot found: {name}" in await ua.alice.taps(card, "Leave")


async def test_a_gm_on_a_delve_elsewhere_still_runs_their_own_table(world, ua):
    await ua.alice.imports(health=5)
    delver = ua.gm.at(ua.other_channel)
    await lucky_start(world, delver)
    await ua.gm.does("gm rest")
    await ua.gm.does("char heal", amount=1, character="all")
    await ua.gm.does("loot")
    await delver.is_refused("gm rest")
    await delver.is_refused("char heal", amount=1, character="all")
    await delver.is_refused("loot")


async def test_a_delve_that_is_shown_again_offers_loot_until_it_is_taken(world, ua):
    card = await lucky_start(world, ua.alice)
    card = await ua.alice.taps(card, card.buttons[0])
    assert "Loot" not in (await ua.alice.does("delve")).buttons
    while card.foe_buttons:
        card = await ua.alice.attacks(card)
    assert "Loot:" in await ua.alice.taps(await ua.alice.does("delve"), "Loot")
    assert "Loot" not in (await ua.alice.does("delve")).buttons


async def test_a_fix_cannot_leave_a_staked_item_lost_on_a_success(world, ua):
    await ua.alice.imports(items=[{"name": "Rope"}, {"name": "Pole"}])
    card = await lucky_start(world, ua.alice)
    world.env.bot.die = lambda _: 1
    card = await ua.alice.taps(await ua.alice.taps(card, card.buttons[0]), "Flee")
    form = await ua.alice.taps(await ua.alice.taps(card, "🪤 Left"), "With an item…")
    await ua.alice.submits(form, means="1", item=["Pole"])
    assert "/undo" in await ua.gm.is_refused("gm fix", modifier=9)
    await ua.gm.is_refused("gm fix", cancel=True)
    await ua.gm.does("gm fix", modifier=1)
    assert await ua.alice.health() == 7


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("length", [6, 20])
def test_a_hint_comes_again_only_once_its_kind_has_run_out(seed, length):
    die, delve = partial(random.Random(seed).randint, 1), Delve(0, 0, 0, length, "fair", None, ())
    for _ in range(length):
        left, right = (way.room for way in fork(bundled(UA), die, delve))
        assert left.hint != right.hint
        for room in (left, right):
            others = {each.hint for each in _bundled_rooms() if each.kind == room.kind}
            assert room.hint not in delve.seen or others <= {*delve.seen, left.hint}
        seen = (*delve.seen, left.hint, right.hint)
        delve = replace(delve, trail=(*delve.trail, left.kind), seen=seen)


async def party_of_two(world, ua):
    """In the first fight, with dice that always show 1."""
    await ua.alice.imports(health=1)
    await ua.bob.imports("Tobb", items=[{"name": "gold", "count": 50}, {"name": "Rope"}])
    card = await ua.bob.taps(await lucky_start(world, ua.alice), "Join")
    world.env.bot.die = lambda _: 1
    return await ua.alice.taps(card, card.buttons[0])


async def test_one_who_dies_is_shown_the_way_back_and_ends_nothing_for_the_living(world, ua):
    death = await ua.alice.attacks(await party_of_two(world, ua))
    assert "Mara dies" in death
    assert "tap Join" in await ua.alice.attacks(death)
    fled = await ua.bob.taps(death, "Flee")
    assert "drops Rope" in fled
    assert (await ua.alice.taps(fled, "Leave")).refused
    assert "joins the delve" in await ua.alice.taps(death, "Join")


async def test_a_delves_fight_offers_only_what_works(world, ua):
    card = await party_of_two(world, ua)
    assert "stakes" not in (await ua.bob.taps(card, "Attack with…")).fields
    assert (await ua.bob.does("item tag", name="Rope", ability="mind")).foe_buttons
    assert "End it, as GM" not in (await ua.bob.does("delve")).buttons
    assert "given up" in await ua.gm.taps(await ua.gm.does("delve"), "End it, as GM")


async def test_a_delve_that_was_wiped_out_keeps_nobody_from_a_gms_fight(world, ua):
    await ua.alice.imports(health=1)
    card = await lucky_start(world, ua.alice)
    world.env.bot.die = lambda _: 1
    await ua.alice.attacks(await ua.alice.taps(card, card.buttons[0]))
    await ua.gm.does("encounter end")
    await ua.alice.imports("Neo")
    won = await ua.alice.attacks(await ua.gm.does("encounter spawn", monster="Rat H1"))
    assert "Neo hits Rat" in won
    assert "Loot:" in await ua.alice.taps(won, "Loot")


async def test_the_recap_offers_the_hurt_a_rest(world, ua):
    await ua.alice.imports(health=2)
    recap = await ua.alice.taps(await lucky_start(world, ua.alice), "Leave")
    assert "2/10" in recap
    await ua.alice.imports("Other", health=3)
    assert (await ua.bob.taps(recap, "Rest")).refused
    assert "Mara rests: health 2 → 10" in await ua.alice.taps(recap, "Rest")
    await ua.alice.does("char use", character="Mara")
    recap = await ua.alice.taps(await ua.alice.taps(recap, "Delve again"), "Leave")
    assert "Rest" not in recap.buttons


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_delve_holds_its_members_only_while_its_game_is_played_there(world, ua, in_thread):
    await ua.admin.does("setup ruleset", name=TG)
    for channel in (ua.channel, ua.other_channel):
        await ua.admin.at(channel).does("setup ruleset", name=UA, here=True)
    alice = ua.alice.at(await ua.thread()) if in_thread else ua.alice
    card = await lucky_start(world, alice)
    await alice.at(ua.other_channel).is_refused("char rest")
    await ua.admin.does("setup ruleset", name="default", here=True)
    await alice.at(ua.other_channel).does("char rest")
    assert "shelved" in await alice.taps(card, "Leave")
