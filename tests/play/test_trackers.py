import pytest


@pytest.fixture
async def mara(ua):
    await ua.alice.imports(items=[{"name": "Sword", "ability": "body"}, {"name": "Ring"}])
    return ua.alice


async def test_a_condition_is_named_in_the_sum_and_a_rest_ends_it(mara):
    await mara.does("track add", name="Poisoned", modifier=-1, until_rest=True)
    await mara.does("track add", name="Limp", modifier=-2, ability="mind")
    assert (await mara.does("roll", ability="body", rolling=(3, 3))).sum == (
        "+ 2 Body − 1 Poisoned = 7"
    )
    assert "− 1 Poisoned − 2 Limp" in await mara.does("odds", ability="mind")
    assert "until a rest is over" in await mara.does("char rest")
    sheet = await mara.does("char show")
    assert "Poisoned" not in sheet
    assert "Limp · −2 to Mind rolls" in sheet
    await mara.undoes()
    assert "Poisoned" in await mara.does("char show")


async def test_a_counter_moves_once_for_each_card_and_stops_at_its_ends(ua, mara):
    card = await mara.does("track add", name="Stress", value=5, max=6)
    assert (await ua.bob.taps(card, "+1")).refused
    newer = await mara.taps(card, "+1")
    assert "Stress 6/6 (was 5)" in newer
    assert "already" in await mara.taps(card, "−1")
    assert "at 6 already" in await mara.taps(newer, "+1")
    assert "Stress 0/6" in await mara.does("track change", name="str", by=-9)
    assert "over its max" in await mara.is_refused("track add", name="Luck", value=7, max=3)
    await mara.does("track clear", name="Stress")
    assert "gone" in await mara.taps(newer, "−1")


async def test_the_tables_tracker_is_the_gms_and_counts_for_everyone_there(ua, mara):
    await mara.is_refused("track add", name="Dark", table=True)
    card = await ua.gm.does("track add", name="Dark", value=3, modifier=-1, table=True)
    assert (await mara.taps(card, "−1")).refused
    await mara.is_refused("track clear", name="Dark")
    assert "− 1 Dark" in await mara.does("roll", ability="body", rolling=(3, 3))
    assert "Dark" not in await mara.at(ua.other_channel).does("odds")
    await ua.gm.taps(card, "−1")
    await ua.gm.undoes()
    assert "Table: Dark 3" in await mara.does("track show")
    assert await ua.gm.types("track change", "name") == {"Dark": "Dark"}


async def test_a_sheet_holds_twenty_of_the_longest(ua):
    trackers = [{"name": f"{n:*<50}", "value": 9999, "modifier": -99} for n in range(20)]
    await ua.alice.imports(trackers=trackers)
    assert "Up to 20" in await ua.alice.is_refused("track add", name="More")
    assert len((await ua.alice.does("track show")).buttons) == 16
    assert "= -1972" in await ua.alice.does("roll", ability="body", rolling=(3, 3))


async def test_bonuses_and_curses_count_and_a_fix_keeps_them_as_they_were(ua, mara):
    await mara.does("item edit", name="Sword", bonus=2, slots=3, about="Hums.")
    await mara.does("item edit", name="Ring", bonus=-1)
    card = await mara.does("attack", difficulty="9", rolling=(3, 3))
    assert card.sum == "+ 2 Body + 2 Sword − 1 Ring = 9 vs 9"
    assert (await mara.does("roll", ability="mind", items="Ring", rolling=(3, 3))).sum == (
        "+ 0 Mind − 1 Ring = 5"
    )
    assert "Sword · +2 · Body · 3 slots · Hums." in await mara.does("char show")
    await mara.does("item edit", name="Sword", bonus=5)
    assert (await ua.gm.submits(await ua.gm.taps(card, "Fix"))).sum == card.sum
    await ua.admin.does("setup house-rules", item_cap=3)
    assert "+ 5 Sword − 2 item cap" in await mara.does("attack", difficulty="9", rolling=(3, 3))


async def test_items_that_differ_never_stack(ua, mara):
    await ua.bob.imports("Tobb", items=[{"name": "Sword", "bonus": 2, "count": 2}])
    for _ in range(2):
        gift = await ua.bob.does("item give", name="Sword", to="Mara")
    assert "Mara: Slots used: 3" in gift
    assert await mara.carrying() == {"Sword": 1, "Ring": 1, "Sword (+2)": 2}


async def test_a_potion_is_spent_and_heals_as_one_action(world, ua, mara):
    assert "takes 7 damage (2d6: rolled 3, 4)" in await mara.does(
        "char hurt", amount="2d6", rolling=(3, 4)
    )
    before = world.game_state()
    assert "3 → 8" in await mara.does("item use", name="Ring", heal="d6+1", rolling=(4,))
    await ua.gm.undoes()
    assert world.game_state() == before
    await mara.is_refused("item use", name="Ring", heal="2d6 vs 8")
    await mara.is_refused("char hurt", amount="0")


async def test_only_a_gm_hurts_the_whole_party_and_armour_stops_only_blows(ua, mara):
    await ua.bob.imports("Tobb", health=3, items=[{"name": "Mail", "absorbs": 2}])
    await mara.is_refused("char hurt", amount=1, character="all")
    await ua.gm.does("encounter spawn", monster="Orc")
    card = await ua.gm.does(
        "encounter strike", foe="Orc", character="all", damage="d4", rolling=(3,)
    )
    assert "Tobb for 3 (1d4: rolled 3), less 2 for armour: health 3 → 2" in card
    assert "Tobb dies" in await ua.gm.does("char hurt", amount=2, character="all")
    assert await mara.health() == 5
    assert "Tobb" in (await ua.gm.does("gm end-session", attendees="Mara")).text


async def test_fix_drops_flips_and_adds_an_edge(ua, mara):
    card = await mara.does("roll", ability="mind", edge="advantage", rolling=(1, 4, 6))
    assert card.sum == "+ 0 Mind = 10 · advantage drops a 1"
    assert "= 5 · disadvantage drops a 6" in await ua.gm.does("gm fix", edge="disadvantage")
    assert (await ua.gm.does("gm fix", edge="none")).sum == "+ 0 Mind = 5"
    card = await mara.does("roll", ability="mind", rolling=(2, 3))
    form = await ua.gm.taps(card, "Fix")
    assert "= 8 ·" in await ua.gm.submits(form, stakes=["advantage"], rolling=(5,))
    assert "= 5 ·" in await ua.gm.does("gm fix", edge="disadvantage")
    assert "68.06%" in await mara.does("odds", ability="mind", difficulty="8", edge="advantage")
    assert "3d6kh2" in await mara.does("roll", edge="advantage", rolling=(1, 2, 3))
    await mara.is_refused("roll", dice="d20", edge="advantage")


async def test_the_sheets_form_makes_a_whole_roll(mara):
    sheet = await mara.does("char show")
    both = await mara.submits(
        await mara.taps(sheet, "Roll with…"), stakes=["advantage", "disadvantage"]
    )
    assert "not both" in both
    form = await mara.taps(sheet, "Roll with…")
    card = await mara.submits(
        form, items=["Ring"], difficulty="hard", stakes=["dangerous"], rolling=(3, 3)
    )
    assert card.sum == "+ 2 Body + 1 Ring = 9 vs 12"
    assert await mara.health() == 7


async def test_the_buttons_remember_safety_for_one_encounter(ua, mara):
    await ua.gm.does("encounter spawn", monster="Ghoul", difficulty="12")
    card = await mara.does("attack", safe=True, rolling=(1, 1))
    card = await mara.attacks(card, rolling=(1, 1))
    assert "still from safety" in card
    assert (await mara.taps(card, "Attack with…")).prefilled()["stakes"] == ["safe"]
    await ua.gm.does("encounter end")
    card = await ua.gm.does("encounter spawn", monster="Ghoul", difficulty="12")
    assert "health 10 → 3" in await mara.attacks(card, rolling=(1, 1))


async def test_a_tap_that_cannot_succeed_asks_first(ua, mara):
    card = await ua.gm.does("encounter spawn", monster="Titan", difficulty="16")
    question = await mara.attacks(card)
    assert question.private
    assert "the best roll is 15, against 16" in question
    assert "health 10 → 9" in await mara.taps(question, "Attack anyway", rolling=(6, 6))
    assert "already" in await mara.taps(question, "Attack anyway")
