import pytest

DANGER = {"ability": "body", "difficulty": "5", "dangerous": True, "rolling": (1, 1)}


@pytest.fixture
async def two(ua):
    """Alice has Kit and Tobb, and plays Tobb."""
    ua.kits_sheet = await ua.alice.imports("Kit", items=[{"name": "Ration", "count": 2}])
    await ua.alice.imports("Tobb")
    return ua


async def playing(person):
    return (await person.sheet())["name"]


async def test_naming_a_character_or_tapping_its_sheet_is_for_that_one_action(two):
    await two.alice.does("item give", name="Ration", to="Tobb", character="Kit")
    await two.alice.taps(two.kits_sheet, "Roll Body", rolling=(1, 1))
    await two.alice.does("roll", **DANGER)
    assert (await two.alice.health("Kit"), await two.alice.health("Tobb")) == (10, 9)


async def test_the_first_one_played_at_a_table_stays_yours_there(two):
    there = two.alice.at(two.other_channel)
    await there.does("char hurt", amount=1)
    await two.alice.does("char use", character="Kit")
    assert (await playing(two.alice), await playing(there)) == ("Kit", "Tobb")
    await there.confirms("char delete", character="Tobb")
    assert await playing(there) == "Kit"


async def test_the_sheet_and_the_list_mark_whom_you_play(two):
    assert "🪑" in await two.alice.does("char show", character="Tobb")
    assert "🪑" not in await two.alice.does("char show", character="Kit")
    kit, tobb = (await two.alice.does("char list")).text.split("Tobb")
    assert ("🪑" in kit, "🪑" in tobb) == (False, True)


async def test_a_gms_attack_leaves_the_remembered_one_alone(two):
    await two.gm.does("attack", character="Tobb", ability="Mind", difficulty="9", rolling=(1, 1))
    assert "Body" in (await two.alice.does("attack", difficulty="1", rolling=(1, 1))).sum


async def test_a_gm_plays_whom_they_chose_and_a_call_is_answered_once_for_each(world, two):
    await two.gm.imports("Guide")
    await two.gm.does("char use", character="Tobb")
    call = await two.gm.does("gm call", ability="body", difficulty="5", dangerous=True)
    await two.gm.taps(call, "Roll", rolling=(1, 1))
    assert (await two.alice.taps(call, "Roll")).refused
    assert await two.alice.health() == 9
    await two.gm.does("char use", character="Guide")
    await two.gm.taps(call, "Roll", rolling=(1, 1))
    assert await two.gm.health("Guide") == 9


async def test_a_former_gm_is_back_with_their_own(two):
    await two.gm.imports("Guide")
    await two.gm.does("char use", character="Tobb")
    await two.admin.confirms("setup gm-role")
    assert await playing(two.gm) == "Guide"


async def test_whoever_died_in_a_session_played_in_it(two):
    await two.alice.does("char hurt", amount=10)
    await two.gm.submits(await two.gm.does("gm end-session"))
    await two.gm.does("gm end-session", attendees="all")
    assert [(await two.alice.sheet(name))["sessions"] for name in ("Kit", "Tobb")] == [1, 1]


async def test_a_call_closes_with_its_session(two):
    call = await two.gm.does("gm call", ability="body", difficulty="12", dangerous=True)
    await two.gm.does("gm end-session", attendees="all")
    await two.bob.imports("Newcomer")
    assert (await two.bob.taps(call, "Roll")).refused


async def test_an_edit_shows_each_number_that_moved(two):
    seen = await two.gm.does("gm edit", character="Kit", field="max health", value=3)
    assert "maximum health 10 → 3, health 10 → 3" in seen


async def test_naming_a_character_in_a_new_thread_leaves_the_channels_choice(two):
    in_thread = two.alice.at(await two.thread())
    await in_thread.does("roll", ability="mind", character="Kit", rolling=(1, 1))
    assert await playing(in_thread) == "Tobb"
