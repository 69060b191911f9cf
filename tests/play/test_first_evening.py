"""From nothing to loot, and all of it still there after a restart."""

from tests.support.world import TG, UA

START = {
    TG: ({"build": "2/1/0", "items": "Melee Weapon (rusty sword), Rope, Torch"}, ()),
    UA: ({"build": "Barbarian"}, (1, 3, 5)),
}
WEAPON = {TG: "2 Brute + 1 Melee Weapon (rusty sword)", UA: "2 Body + 1 Short Sword"}


async def test_create_fight_loot_and_restart(world, table, game):
    alice, gm = table.alice, table.gm
    choices, gear_dice = START[game]
    await alice.does("char create", name="Mara", rolling=gear_dice, **choices)

    spawn = await gm.does("encounter spawn", rolling=(1, 2))
    assert len(spawn.foe_buttons) == 1

    form = await alice.does("attack")
    hit = await alice.submits(form, rolling=(4, 3))
    assert hit.sum == f"+ {WEAPON[game]} = 10 vs 8"
    assert await gm.foes() == {"Skeleton": 6}
    miss = await alice.does("attack", rolling=(1, 1))

    await world.restart()
    kill = await alice.attacks(miss, rolling=(6, 6))
    assert await gm.foes() == {}
    assert not kill.private
    pile = await alice.taps(kill, "Loot", rolling=(2, 3))
    await alice.taps(pile, "Take")
    await alice.does("loot", rolling=(4, 4))
    await gm.does("encounter spawn", monster="Wight")

    before = world.dump(), await alice.sheet()
    await world.restart()
    assert (world.dump(), await alice.sheet()) == before
    assert before[1]["health"] == 9
    assert (await alice.carrying())["Shield"] == 1
    assert await alice.foes() == {"Wight": 9}
    assert "Map" in await alice.does("loot", count=0)


async def test_help_alone_leads_to_a_first_roll(world, table):
    world.dice.improvise()
    steps = await table.alice.does("help")
    form = await table.alice.taps(steps, "New character")
    sheet = await table.alice.submits(form, name="Mara")
    assert f"Tap {sheet.buttons[0]} on your sheet" in steps
    await table.alice.taps(sheet, sheet.buttons[0], rolling=(6, 5))
    assert world.last_roll().attempt.dice.kept == (6, 5)


async def test_a_server_plays_tunnel_goons_until_an_admin_chooses(server):
    assert "This table plays Tunnel Goons" in await server.alice.does("help")


async def test_each_action_makes_one_call_to_discord(world, ua):
    await ua.alice.imports()
    before = len(world.env.http_requests)
    spawn = await ua.gm.does("encounter spawn", monster="Ogre")
    await ua.alice.attacks(spawn, rolling=(1, 1))
    await ua.bob.is_refused("attack")
    assert len(world.env.http_requests) == before + 3
