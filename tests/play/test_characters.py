import json

import pytest

from tests.support.world import TG

RACES = {
    "Human": (1, 1, 1),
    "Elf": (0, 1, 2),
    "Barbarian": (2, 0, 1),
    "Dwarf": (3, 0, 0),
    "Gnome": (0, 3, 0),
    "Sprite": (0, 0, 3),
}
GEAR = {
    "mind": "Spell Book, Gnarled Staff, Journal, Glasses, Quill & Ink with Paper, Lighted Amulet",
    "body": "Club, Grim Dagger, Short Sword, War Hammer, Battle Ax, Pole Arm",
    "spirit": "Prayer Beads, Pipe and Tobacco, Feathered Skull, Turtle Shell, Silver Mirror, "
    "Dreamcatcher",
}
GOON_GEAR = (
    "Melee Weapon, Ranged Weapon, Piece of Armor, Cloak, Ration, Torch, Net, Bear Trap, Hammer, "
    "Mirror, Rope, Manacles, Flask, Marbles, Pitons, Scissors, Wire, Flint & Steel"
)


def tags(sheet):
    return {item["name"]: item["ability"] for item in sheet["items"]}


async def test_every_race_and_every_gear_roll(ua):
    for face, (race, scores) in enumerate(RACES.items(), 1):
        seen = await ua.alice.does("char create", name=race, build="random", rolling=[face] * 4)
        sheet = await ua.alice.sheet()
        assert (sheet["race"], tuple(sheet["abilities"].values())) == (race, scores)
        assert (sheet["health"], sheet["max_health"], sheet["level"]) == (10, 10, 1)
        rolled = {names.split(", ")[face - 1]: tag for tag, names in GEAR.items()}
        assert tags(sheet) == rolled | {"Ration": None, "Clothing": None, "Cloak": None}
        assert "Ration ×2" in seen
        assert "Slots used: 4" in seen


async def test_a_goon_spreads_points_and_chooses_gear(tg):
    items = "ranged weapon (sling, with stones), piece of armor, Pet Frog"
    seen = await tg.alice.does("char create", name="Mara", build="3/0/0", items=items)
    sheet = await tg.alice.sheet()
    assert sheet["abilities"] == {"brute": 3, "skulker": 0, "erudite": 0}
    assert tags(sheet) == {
        "ranged weapon (sling, with stones)": "skulker",
        "Piece of Armor": "brute",
        "Pet Frog": None,
    }
    assert "Load 3/8" in seen


async def test_a_random_goon_has_three_points_and_three_different_items(tg):
    dice = (1, 3, 3, 1, 1, 16)
    await tg.alice.does("char create", name="Mara", build="Random", items="random", rolling=dice)
    sheet = await tg.alice.sheet()
    assert sheet["abilities"] == {"brute": 1, "skulker": 0, "erudite": 2}
    assert list(tags(sheet)) == ["Melee Weapon", "Ranged Weapon", "Flint & Steel"]


@pytest.mark.parametrize(
    "build",
    [
        "2/2/0",
        "1/1/0",
        "3/0",
        "4/-1/0",
        "Dwarf",
        "1/1/1/0",
        "Brute 2, Brute 1",
        "Brute 4, Erudite -1",
    ],
)
async def test_a_bad_spread_is_refused(tg, build):
    assert "Brute/Skulker/Erudite" in await tg.alice.is_refused("char create", build=build)


async def test_gear_that_the_game_does_not_allow_is_refused(tg):
    assert "3 items, not 4" in await tg.alice.is_refused("char create", items="a, b, c, d")
    await tg.admin.does("setup ruleset", name="undead")
    assert "not chosen" in await tg.alice.is_refused("char create", items="Torch")


async def test_the_form_opens_with_the_rest_filled_in(tg):
    form = await tg.alice.does("char create", name="Mara", build="0/1/2", items="wire, Pet Frog")
    assert form.prefilled() == {
        "name": "Mara",
        "build": "0/1/2",
        "gear": ["Wire"],
        "own": "Pet Frog",
    }
    assert ", ".join(form.options("gear")) == GOON_GEAR
    await tg.alice.submits(
        form, gear=["Melee Weapon", "Wire"], own="Pet Frog, Melee Weapon (ladle)"
    )
    assert tags(await tg.alice.sheet()) == {
        "Wire": None,
        "Pet Frog": None,
        "Melee Weapon (ladle)": "brute",
    }


async def test_a_short_list_of_choices_is_one_tap(ua):
    form = await ua.alice.does("char create")
    text_box, radio_group, checkbox_group = 4, 21, 22
    assert {field["type"] for field in form.fields.values()} <= {
        text_box,
        radio_group,
        checkbox_group,
    }


async def test_a_taken_name_is_refused_whatever_its_case(ua):
    await ua.alice.imports()
    await ua.bob.imports("Tobb")
    assert "Mara here already" in await ua.bob.is_refused("char create", name="mara", build="Elf")
    await ua.bob.is_refused("char rename", name="MARA")
    assert "is now called MARA" in await ua.alice.does("char rename", name="MARA")


async def test_fifty_characters_is_the_limit(world, ua):
    world.dice.improvise()
    for number in range(50):
        await ua.alice.does("char create", name=f"Elf {number:02}", build="Elf")
    assert "up to 50" in await ua.alice.is_refused("char create", name="More", build="Elf")
    page, names = await ua.bob.does("char list"), ""
    for number in (2, 3, 4):
        names += page.text
        page = await ua.bob.taps(page, f"Page {number} of 4")
    assert all(f"Elf {number:02}" in names + page.text for number in range(50))


async def test_which_character_a_player_has_at_a_table(ua):
    async def playing(channel):
        return (await ua.alice.at(channel).sheet())["name"]

    thread, third = await ua.thread(), ua.guild.create_text_channel("third")
    await ua.alice.imports("First")
    await ua.alice.at(ua.other_channel).imports("Second")
    assert [await playing(each) for each in (ua.channel, thread, third)] == [
        "First",
        "First",
        "Second",
    ]
    await ua.alice.at(thread).does("char use", character="second")
    assert [await playing(each) for each in (ua.channel, thread)] == ["First", "Second"]
    await ua.alice.does("roll", ability="body", character="Second", rolling=(1, 1))
    assert await playing(ua.channel) == "First"


async def test_a_gm_acting_for_a_character_seats_it_and_keeps_their_own(ua):
    await ua.alice.at(ua.other_channel).imports()
    await ua.gm.imports("Guide")
    assert f"by <@{ua.gm.id}>" in await ua.gm.does("char hurt", amount=2, character="Mara")
    assert "Mara" in await ua.bob.does("gm party")
    assert (await ua.gm.sheet())["name"] == "Guide"
    await ua.gm.does("gm dismiss", character="Mara")
    assert "Mara" not in await ua.bob.does("gm party")
    await ua.gm.is_refused("gm dismiss", character="Mara")


async def test_health_stays_within_bounds(ua):
    await ua.alice.imports()
    assert "10 → 6" in await ua.alice.does("char hurt", amount=4)
    assert "6 → 10" in await ua.alice.does("char heal", amount=99)
    await ua.alice.does("char hurt", amount=9)
    assert "1 → 10" in await ua.alice.does("char rest")
    assert "10 → 0" in await ua.alice.does("char hurt", amount=999)


async def test_notes_are_set_and_cleared(ua):
    assert "Carries nothing" in await ua.alice.imports()
    await ua.alice.does("char note", text="Owes a ghost money")
    assert "Owes a ghost money" in await ua.bob.does("char show", character="mara")
    await ua.alice.does("char note", text="-")
    assert (await ua.alice.sheet())["note"] == ""


async def test_old_buttons_follow_a_rename_and_explain_a_deletion(ua):
    sheet = await ua.alice.imports()
    await ua.alice.does("char rename", name="Marra")
    assert "Marra rolls" in await ua.alice.taps(sheet, "Roll Body", rolling=(1, 1))
    question = await ua.alice.does("char delete", character="Marra")
    assert question.private
    await ua.alice.taps(question, "Keep")
    assert await ua.alice.health() == 10
    question = await ua.alice.does("char delete", character="Marra")
    assert not (await ua.alice.taps(question, "Delete")).private
    await ua.alice.imports("Marra")
    assert "was deleted" in await ua.alice.taps(sheet, "Roll Body")


async def test_lists_still_show_after_a_player_leaves(world, ua):
    await ua.alice.imports()
    ua.guild.remove_member(ua.alice.actor)
    await world.env.settle()
    for command in ("char list", "gm party", "encounter show"):
        assert "Mara" in await ua.bob.does(command)


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("skulker", -2, {"abilities": {"brute": 2, "skulker": -2, "erudite": 0}}),
        ("max-health", 6, {"max_health": 6, "health": 6}),
        ("Maximum health", 14, {"max_health": 14, "health": 10}),
        ("inventory", 12, {"inventory": 12}),
        ("levels", 2, {"unspent_levels": 2}),
    ],
)
async def test_a_gm_edits_a_sheet(tg, field, value, expected):
    await tg.alice.imports(game=TG)
    before = await tg.alice.sheet()
    await tg.gm.does("gm edit", character="Mara", field=field, value=value)
    assert await tg.alice.sheet() == before | expected


async def test_an_edit_out_of_bounds_is_refused(ua):
    await ua.alice.imports()
    for field, value in [
        ("body", 100),
        ("max health", 0),
        ("health", 4),
        ("level", 3),
        ("inventory", 5),
        ("levels", -1),
    ]:
        await ua.gm.is_refused("gm edit", character="Mara", field=field, value=value)


async def test_an_export_imports_exactly_in_another_server(world, table, game):
    world.dice.improvise()
    alice = table.alice
    await alice.does("char create", name="Zoë", build="random", items="random")
    await alice.does("item add", name="Shield", count=2)
    await alice.does("item tag", name="Shield")
    await alice.does("attack", difficulty="1", items="Shield")
    await alice.does("char note", text="A note")
    await alice.does("char hurt", amount=3)
    for _ in range(3):
        await table.gm.does("gm end-session", attendees="all")
    file = await (await alice.does("char export")).file()
    assert str(alice.id).encode() not in file
    assert json.loads(file)["sessions"] == 3

    assert "/char rename" in await alice.is_refused("char import", file=("z.json", file))
    elsewhere = await table.another(game)
    assert not (await elsewhere.bob.does("char import", file=("z.json", file))).private
    assert await (await elsewhere.bob.does("char export")).file() == file


async def test_an_import_for_another_game_or_too_large_is_refused(ua):
    await ua.alice.imports()
    file = await (await ua.alice.does("char export")).file()
    await ua.admin.does("setup ruleset", name=TG)
    assert "/setup ruleset" in await ua.alice.is_refused("char import", file=("m.json", file))
    assert "256 KB" in await ua.alice.is_refused(
        "char import", file=("m.json", file + b" " * 2**18)
    )


async def test_settling_another_characters_affairs_does_not_switch_to_it(ua):
    await ua.alice.imports("Late", health=0, items=[{"name": "Club"}])
    await ua.alice.imports("Spare", unspent_levels=1)
    await ua.alice.imports()
    await ua.alice.does("item give", name="Club", to="Mara", character="Late")
    await ua.alice.does("char levelup", ability="body", character="Spare")
    await ua.alice.does("char note", text="Resting", character="Spare")
    assert (await ua.alice.sheet())["name"] == "Mara"


async def test_random_in_a_gear_list_leaves_the_rest_to_the_dice(tg):
    await tg.alice.does(
        "char create", name="Mara", build="1/1/1", items="flint steel, Rope, random", rolling=(1,)
    )
    assert list(await tg.alice.carrying()) == ["Flint & Steel", "Rope", "Melee Weapon"]


async def test_an_imported_stance_counts_an_item_once(ua):
    await ua.alice.imports(items=[{"name": "Club"}], stance={"items": ["Club", "club"]})
    assert "2 Body + 1 Club = 5" in await ua.alice.does("attack", difficulty="1", rolling=(1, 1))
