import pytest


@pytest.fixture
async def fight(ua):
    """Mara, Body 2 with a club and a shield, faces a Gnoll (H10) and an Orc (H9)."""
    await ua.alice.imports(items=[{"name": "Club"}, {"name": "Shield"}, {"name": "Potion"}])
    await ua.gm.does("encounter spawn", monster="Gnoll")
    await ua.gm.does("encounter spawn", monster="Orc")
    return ua


async def test_a_wrong_target(fight):
    card = await fight.alice.does("attack", target="gnoll", rolling=(4, 4))
    form = await fight.gm.taps(card, "Fix")
    assert list(form.fields) == ["ability", "items", "modifier", "target", "stakes"]
    fixed = await fight.gm.submits(form, target=form.options("target")[1])
    assert fixed.sum == "+ 2 Body + 1 Club + 1 Shield = 12 vs 9"
    assert not fixed.private
    assert await fight.gm.foes() == {"Gnoll": 10, "Orc": 6}


async def test_a_vetoed_item_hours_later_leaves_later_rolls_standing(world, fight):
    card = await fight.alice.does("attack", target="gnoll", rolling=(4, 4))
    await fight.alice.does("attack", target="gnoll", rolling=(4, 3))
    await fight.gm.does("gm edit", character="Mara", field="body", value=9)
    await world.env.advance_time(5 * 3600)
    await world.restart()
    fixed = await fight.gm.submits(await fight.gm.taps(card, "Fix"), items=["Club"])
    assert "2 Body + 1 Club = 11 vs 10" in fixed
    assert (await fight.gm.foes())["Gnoll"] == 10 - 1 - 3


async def test_fixes_build_on_each_other_and_come_back_to_the_start(fight):
    await fight.alice.does("attack", target="gnoll", items="club, potion", rolling=(4, 4))
    await fight.alice.does("item use", name="Potion")
    for change, foes, health in [
        ({"modifier": -5}, (10, 9), 7),
        ({"dangerous": False}, (10, 9), 10),
        ({"modifier": 0, "target": "orc"}, (10, 6), 10),
        ({"ability": "spirit", "items": "potion"}, (10, 8), 10),
        ({"cancel": True}, (10, 9), 10),
        ({"target": "gnoll", "ability": "body", "items": "auto"}, (8, 9), 10),
    ]:
        await fight.gm.does("gm fix", **change)
        assert tuple((await fight.gm.foes()).values()) == foes, change
        assert await fight.alice.health() == health, change


async def test_a_death_gives_back_only_the_health_it_took(fight):
    await fight.alice.does("char hurt", amount=8)
    death = await fight.alice.does("attack", target="gnoll", rolling=(1, 1))
    await fight.gm.submits(await fight.gm.taps(death, "Fix"), stakes=[])
    assert await fight.alice.health() == 2


async def test_an_unchanged_fix_changes_nothing_even_after_healing(fight):
    await fight.alice.does("char hurt", amount=8)
    death = await fight.alice.does("attack", target="gnoll", rolling=(1, 1))
    await fight.gm.does("char heal", amount=10, character="Mara")
    await fight.gm.submits(await fight.gm.taps(death, "Fix"))
    assert await fight.alice.health() == 10


async def test_a_fix_reopens_a_won_encounter_and_can_win_it_again(fight):
    await fight.gm.does("encounter edit", foe="orc", health=0)
    victory = await fight.alice.does("attack", modifier=9, rolling=(6, 6))
    assert (await fight.gm.does("gm fix", modifier=0)).foe_buttons
    assert await fight.gm.foes() == {"Gnoll": 4}
    assert (await fight.alice.taps(victory, "Loot")).refused
    assert "Loot" in (await fight.gm.does("gm fix", modifier=9)).buttons


async def test_a_raised_foe_is_told_apart_from_a_newer_twin(fight):
    await fight.alice.does("attack", target="orc", modifier=9, rolling=(6, 6))
    await fight.gm.does("encounter spawn", monster="Orc")
    assert "Orc" in await fight.gm.does("gm fix", cancel=True)
    assert await fight.gm.foes() == {"Gnoll": 10, "Orc A": 9, "Orc B": 9}


async def test_a_fix_does_not_bring_back_a_fight_that_the_gm_ended(fight):
    await fight.alice.does("attack", target="orc", rolling=(4, 4))
    await fight.gm.does("encounter end")
    await fight.gm.does("gm fix", cancel=True)
    assert await fight.gm.foes() == {}


async def test_an_action_roll_gets_a_difficulty_and_a_danger(fight):
    await fight.alice.does("roll", ability="mind", rolling=(2, 2))
    await fight.gm.is_refused("gm fix", dangerous=True)
    form = await fight.gm.does("gm fix")
    await fight.gm.submits(form, difficulty="easy", stakes=["dangerous"])
    assert await fight.alice.health() == 6


async def test_undo_takes_back_one_fix_at_a_time(fight):
    await fight.alice.does("attack", target="gnoll", rolling=(4, 4))
    await fight.gm.does("gm fix", modifier=2)
    await fight.gm.does("gm fix", dangerous=False)
    for health in (6, 8):
        await fight.gm.does("undo")
        assert (await fight.gm.foes())["Gnoll"] == health
    await fight.gm.does("gm fix", cancel=True)
    assert (await fight.gm.foes())["Gnoll"] == 10


async def test_an_undone_roll_cannot_be_fixed(fight):
    await fight.gm.is_refused("gm fix", cancel=True)
    card = await fight.alice.does("attack", target="gnoll", rolling=(4, 4))
    form = await fight.gm.taps(card, "Fix")
    await fight.gm.does("undo")
    assert "was undone" in await fight.gm.submits(form, stakes=["cancel"])


async def test_a_fix_meant_for_a_fallen_foe_does_not_land_on_a_longer_name(fight):
    await fight.gm.does("encounter spawn", monster="Orc Chief", difficulty="9")
    await fight.alice.does("attack", target="gnoll", rolling=(4, 4))
    await fight.gm.does("encounter edit", foe="orc", health=0)
    await fight.gm.does("gm fix", target="Orc")
    assert await fight.gm.foes() == {"Gnoll": 10, "Orc Chief": 9}


async def test_a_fix_tells_only_what_it_changed(fight):
    death = await fight.alice.does("attack", target="orc", modifier=-20, rolling=(1, 1))
    await fight.bob.imports("Tobb")
    await fight.bob.does("attack", target="orc", modifier=9, rolling=(6, 6))
    fixed = await fight.gm.submits(await fight.gm.taps(death, "Fix"), modifier="0")
    assert "Mara 0 → 7" in fixed
    assert "Orc 0" not in fixed
    await fight.bob.does("attack", rolling=(6, 6))
    await fight.gm.does("encounter end")
    assert "→" not in await fight.gm.does("gm fix", modifier=-1)


async def test_a_raised_foe_joins_the_open_fight_and_its_loot(fight):
    await fight.gm.does("encounter edit", foe="orc", health=0)
    old = await fight.alice.does("attack", modifier=9, rolling=(6, 6))
    await fight.alice.taps(old, "Loot", rolling=(1, 1, 1, 1))
    await fight.gm.does("encounter spawn", monster="Wolf")
    await fight.gm.does("gm fix", modifier=0)
    await fight.alice.does("attack", target="wolf", modifier=9, rolling=(6, 6))
    new = await fight.alice.does("attack", modifier=9, rolling=(6, 6))
    assert not (await fight.alice.taps(new, "Loot", rolling=(1, 1, 1, 1))).refused


async def test_fixing_an_earlier_sessions_roll_keeps_it_out_of_this_recap(fight):
    await fight.alice.does("attack", target="orc", rolling=(4, 4))
    await fight.gm.does("gm end-session", attendees="all")
    await fight.gm.does("gm fix", modifier=1)
    assert "Best roll" not in await fight.gm.does("gm end-session", attendees="all")


async def test_a_foe_that_stays_down_does_not_reopen_its_loot(fight):
    await fight.gm.does("encounter edit", foe="orc", health=0)
    victory = await fight.alice.does("attack", modifier=9, rolling=(6, 6))
    await fight.alice.taps(victory, "Loot", rolling=(1, 1, 1, 1))
    await fight.gm.does("encounter spawn", monster="Wolf")
    await fight.gm.does("gm fix", modifier=8)
    fight.world.dice.improvise()
    assert "looted already" in await fight.alice.taps(victory, "Loot")
