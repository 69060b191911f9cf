from pathlib import Path

import pytest

from tests.support.world import TG, UA

DIVERS = (Path(__file__).parents[2] / "docs/examples/lantern-divers.toml").read_bytes()
BESTIARY = b"""
id = "swamp"
name = "Swamp"
extends = "undead-adventures"

[[monsters]]
name = "Bog"
entries = [{ name = "Leech", health = 5 }, { name = "Hag", health = 12, attack = 4 }]
"""


async def play(server, source, ruleset_id):
    await server.admin.does("setup upload", file=("game.toml", source))
    await server.admin.does("setup ruleset", name=ruleset_id)


async def test_the_example_hack_plays_with_no_code_of_its_own(world, ua):
    await play(ua, DIVERS, "lantern-divers")
    alice, gm = ua.alice, ua.gm
    form = await alice.does("char create")
    sheet = await alice.submits(form, name="Ione", build="1/3/0/1", gear=["Harpoon"])
    assert sheet.buttons == ["Roll Lungs", "Roll Grip", "Roll Eye", "Roll Nerve", "Roll with…"]
    assert "8/8" in sheet

    card = await gm.does("encounter spawn", rolling=(1, 4))
    assert await gm.foes() == {"Ferry Pike": 8}
    assert "its Menace" in card
    form = await alice.attacks(card)
    assert "+ 3 Grip + 1 Harpoon = 16 vs 8" in (
        victory := await alice.submits(form, rolling=(6, 6))
    )
    assert "Pearl ×3" in await alice.taps(victory, "Loot", rolling=(1, 2))
    await alice.does("item take", name="pearl", count=3)
    await alice.does("item add", name="air flask")
    seen = await alice.does("roll", ability="lungs", difficulty="deep", rolling=(5, 5))
    assert "+ 1 Lungs − 1 overload = 10 vs 11" in seen

    for _ in range(3):
        await alice.is_refused("char levelup", ability="eye")
        await gm.does("gm end-session", attendees="all")
    await world.restart()
    assert "Eye 1 and +1 Inventory Score" in await alice.does("char levelup", ability="eye")
    assert "2d6 + knack" in await alice.does("help", topic="rules")


async def test_extends_takes_the_rest_from_a_bundled_game(ua):
    await play(ua, BESTIARY, "swamp")
    await ua.gm.does("encounter spawn", rolling=(2,))
    assert await ua.gm.foes() == {"Hag": 12}
    assert "Club" in await ua.alice.does("char create", name="Mara", build="Elf", rolling=(1, 1, 1))


async def test_a_download_uploads_unchanged_under_a_new_id(table, game):
    source = await (await table.admin.does("setup download")).file()
    assert "reserved" in await table.admin.is_refused("setup upload", file=("g.toml", source))
    copy = source.replace(f'\nid = "{game}"'.encode(), b'\nid = "copy"')
    rules = (await table.alice.does("help", topic="rules")).text
    await play(table, copy, "copy")
    assert (await table.alice.does("help", topic="rules")).text == rules
    assert await (await table.admin.does("setup download", name="copy")).file() == copy


async def test_an_upload_belongs_to_its_server(ua):
    await play(ua, BESTIARY, "swamp")
    await (await ua.another()).admin.is_refused("setup ruleset", name="swamp")


async def test_a_replacement_takes_effect_unless_it_would_break_something(ua):
    await play(ua, DIVERS, "lantern-divers")
    await ua.gm.does("encounter spawn", monster="Bell Crab")
    await ua.gm.does("loot", rolling=(1, 1))
    renamed = ("g.toml", DIVERS.replace(b"Lungs", b"Gills"))
    assert "Air Flask on a loot pile" in await ua.admin.is_refused("setup upload", file=renamed)
    await ua.alice.does("char create", name="Ione", build="5/0/0/0", items="Harpoon")
    assert "would break Ione" in await ua.admin.is_refused("setup upload", file=renamed)
    assert "line 1" in await ua.admin.is_refused("setup upload", file=("g.toml", b"id = \n"))

    await ua.admin.confirms(
        "setup upload", file=("g.toml", DIVERS.replace(b"Bell Crab", b"Gong Crab"))
    )
    await ua.gm.does("encounter spawn", monster="crab")
    assert list(await ua.gm.foes()) == ["Bell Crab", "Gong Crab"]


async def test_removal_is_refused_in_play_and_otherwise_names_what_goes(world, ua):
    await play(ua, BESTIARY, "swamp")
    await ua.alice.imports(game="swamp")
    await ua.admin.is_refused("setup remove", name=UA)
    assert "server plays" in await ua.admin.is_refused("setup remove", name="swamp")
    await ua.admin.at(ua.other_channel).does("setup ruleset", name="swamp", here=True)
    await ua.admin.does("setup ruleset", name=UA)
    assert "1 table" in await ua.admin.is_refused("setup remove", name="swamp")
    await ua.admin.does("setup ruleset", name=UA, everywhere=True)

    stale = await ua.admin.does("setup remove", name="swamp")
    assert "Mara" in stale
    await ua.admin.does("setup ruleset", name="swamp")
    await ua.bob.imports("Tobb", game="swamp")
    await ua.admin.does("setup ruleset", name=UA)
    assert (await ua.admin.taps(stale, "Remove")).refused
    await ua.admin.taps(await ua.admin.does("setup remove", name="swamp"), "Remove")
    assert world.query("SELECT * FROM characters") == world.query("SELECT * FROM rulesets") == []


async def test_ten_uploads_is_the_limit(world, ua):
    def numbered(number):
        return "g.toml", BESTIARY.replace(b'"swamp"', b'"swamp-%d"' % number)

    for number in range(10):
        await ua.admin.does("setup upload", file=numbered(number))
    await world.env.advance_time(61)
    assert "up to 10" in await ua.admin.is_refused("setup upload", file=numbered(10))
    await ua.admin.confirms("setup upload", file=numbered(9))


async def test_a_game_with_almost_nothing_in_it_still_answers(world, ua):
    await play(ua, b'id="x"\nname="X"\nabilities=[{name="Luck"}]\nlevels={gains=[]}', "x")
    world.dice.improvise()
    await ua.alice.submits(await ua.alice.does("char create"), name="Mara")
    await ua.gm.is_refused("encounter spawn")
    await ua.gm.is_refused("loot")
    await ua.gm.does("encounter spawn", monster="Rat", difficulty="3")
    await ua.alice.submits(await ua.alice.does("attack"))
    choice = await ua.alice.taps(await ua.gm.does("gm end-session", attendees="all"), "Level up")
    assert "level 2, with Luck 1." in await ua.alice.taps(choice, "Luck +1")
    assert "vs 12" in await ua.alice.does("odds")


async def test_a_table_follows_its_parent_and_then_the_server(ua):
    async def game_at(channel):
        return (await ua.alice.at(channel).does("help")).text.split("plays ")[1][:6]

    thread = await ua.thread()
    places = (ua.channel, thread, ua.other_channel)
    await ua.admin.does("setup ruleset", name=TG, here=True)
    assert [await game_at(each) for each in places] == ["Tunnel", "Tunnel", "Undead"]
    await ua.admin.at(thread).does("setup ruleset", name=UA, here=True)
    assert [await game_at(each) for each in places] == ["Tunnel", "Undead", "Undead"]
    assert f"<#{thread.id}>: Undead Adventures" in await ua.admin.does("setup show")
    await ua.admin.does("setup ruleset", name="default", here=True)
    assert [await game_at(each) for each in places] == ["Undead"] * 3


@pytest.mark.parametrize("reset", [False, True])
async def test_each_house_rule_is_inherited_on_its_own(ua, reset):
    await ua.admin.does("setup house-rules", miss_damage="fixed", item_cap=2, backpack=6)
    await ua.admin.does("setup house-rules", item_cap=0, here=True)
    if reset:
        await ua.admin.does("setup house-rules", here=True, reset=True)
    rules = await ua.alice.does("help", topic="rules")
    assert "costs the foe's attack score" in rules
    assert "backpack of 6" in rules
    assert ("at most +2" in rules) == reset
