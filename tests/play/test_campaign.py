"""Sessions, levels and the log."""

from tests.support.world import TG, UA

NAMES = ("Mara", "Tobb", "Cass", "Dorn")


async def test_three_sessions_with_four_players(world, table, game):
    gm, admin = table.gm, table.admin
    players = alice, bob, cleo, dev = table.alice, table.bob, table.cleo, table.dev
    strong = "Brute" if game == TG else "Body"
    start = {"build": "3/0/0", "items": "Melee Weapon, Rope, Torch"}
    if game == UA:
        start = {"build": "Dwarf", "rolling": (1, 1, 1)}
    for player, name in zip(players, NAMES, strict=True):
        await player.does("char create", name=name, **start)

    # Session 1: a trap, a fight with a wrong target, and loot handed over.
    trap = await gm.does("gm call", ability=strong, difficulty="moderate", dangerous=True)
    for player, dice in zip(players, [(6, 6), (1, 2), (4, 3), (1, 1)], strict=True):
        await player.taps(trap, "Roll", rolling=dice)
    assert [await player.health() for player in players] == [10, 6, 10, 5]
    card = await gm.does("encounter spawn", count=2, rolling=(1, 2, 2, 3))
    card = await alice.submits(await alice.attacks(card), rolling=(4, 4))
    card = await gm.does("gm fix", target="Zombie")
    assert await gm.foes() == {"Skeleton": 8, "Zombie": 6}
    card = await alice.attacks(card, nth=1, rolling=(5, 4))
    await world.restart()
    victory = await alice.attacks(card, rolling=(6, 6))
    await bob.taps(await bob.taps(victory, "Loot", rolling=(2, 3, 2, 3)), "Take")
    await bob.does("item give", name="Shield", to="Dorn")
    recap = await gm.submits(await gm.does("gm end-session"))
    assert "Session 1 ends. Played: Cass, Dorn, Mara, Tobb." in recap
    assert "Foes felled: Zombie, Skeleton\n💰 Loot found: Shield ×2\n💀 Deaths: none" in recap
    assert "Best roll: Mara, 16" in recap
    assert "Worst roll: Dorn, 5" in recap
    assert ("Level up" in recap.buttons) == (game == TG)

    # Session 2: Cleo is away, so the GM plays Cass; Dorn dies and is replaced.
    await gm.does("encounter spawn", monster="Ogre")
    death = await dev.does("attack", ability=strong, items="none", rolling=(1, 1))
    world.dice.improvise()
    await dev.submits(await dev.taps(death, "New character"), name="Edda")
    assert f"<@{gm.id}>" in await gm.does("attack", character="Cass", modifier=9, rolling=(6, 6))
    assert "Cass, Edda, Mara, Tobb" in await gm.does("gm rest")
    assert (await bob.health(), await gm.health("Dorn")) == (10, 0)
    recap = await gm.does("gm end-session", attendees="mara, tobb, edda")
    assert "Deaths: Dorn" in recap
    choice = await alice.taps(recap, "Level up")
    await alice.taps(choice, f"{strong} +1, health +1")
    assert (await alice.taps(choice, f"{strong} +1, health +1")).refused
    mara = await alice.sheet()
    assert (mara["level"], mara["health"], mara["abilities"][strong.lower()]) == (2, 11, 4)

    # Session 3: a ruleset switch in mid-fight, and back.
    card = await gm.does("encounter spawn", monster="Wight")
    await gm.does("loot", rolling=(4, 4))
    assert "5 characters" in await admin.does("setup ruleset", name=UA if game == TG else TG)
    assert not (await gm.does("encounter show")).foe_buttons
    assert (await alice.attacks(card)).refused
    await admin.does("setup ruleset", name=game)
    await alice.attacks(card, rolling=(3, 3))
    assert await gm.foes() == {"Wight": 7}
    assert "Map" in await bob.does("loot", count=0)
    await gm.does("gm end-session", attendees="all")
    due = [(await player.sheet())["unspent_levels"] for player in (alice, bob, cleo, dev)]
    assert due == ([2, 3, 2, 2] if game == TG else [0, 1, 1, 1])
    assert "Dorn dies" in (await (await bob.does("log", session=2)).file()).decode().replace(
        "*", ""
    )


async def test_a_goon_is_asked_for_the_gain(tg):
    await tg.alice.imports(game=TG, unspent_levels=2)
    question = await tg.alice.does("char levelup", ability="erudite")
    assert question.buttons == ["Erudite +1, health +1", "Erudite +1, inventory +1"]
    await tg.alice.taps(question, "Erudite +1, inventory +1")
    assert "Level up" in (await tg.alice.does("char show")).buttons
    await tg.alice.does("char levelup", ability="erudite", gain="inventory")
    assert "Level up" not in (await tg.alice.does("char show")).buttons
    sheet = await tg.alice.sheet()
    assert (sheet["level"], sheet["inventory"], sheet["max_health"]) == (3, 10, 10)


async def test_a_gain_that_the_game_lacks_is_refused(ua):
    await ua.alice.imports(unspent_levels=1)
    await ua.alice.is_refused("char levelup", ability="body", gain="inventory")
    assert "+1 maximum health" in await ua.alice.does("char levelup", ability="body")


async def test_one_tables_rest_and_session_never_touch_another(tg):
    await tg.alice.imports(game=TG, health=4)
    await tg.bob.at(tg.other_channel).imports("Tobb", game=TG, health=4)
    before = await tg.bob.sheet()
    await tg.gm.does("gm rest")
    await tg.gm.does("gm end-session", attendees="all")
    assert await tg.bob.sheet() == before
    assert "Session 1 of 1" in await tg.bob.at(tg.other_channel).does("log")


async def test_the_checklist_ticks_who_rolled_since_last_time_and_counts_once(ua):
    for player, name in [(ua.alice, "Mara"), (ua.bob, "Tobb")]:
        await player.imports(name)
    await ua.cleo.imports("Cass", health=0)
    await ua.alice.does("roll", ability="body", rolling=(1, 1))
    await ua.gm.does("gm end-session", attendees="all")
    await ua.bob.does("roll", ability="body", rolling=(1, 1))
    form, second_form = await ua.gm.does("gm end-session"), await ua.gm.does("gm end-session")
    assert len(form.options("attendees")) == 2
    assert "Played: Tobb." in await ua.gm.submits(form)
    assert (await ua.gm.submits(second_form)).refused
    await ua.gm.is_refused("gm end-session", attendees="Mara, Cass")


async def test_the_recap_leaves_out_what_was_undone_or_fixed(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Orc")
    await ua.alice.does("attack", modifier=9, rolling=(6, 6))
    await ua.gm.does("gm fix", modifier=-3)
    await ua.alice.does("attack", modifier=-20, rolling=(1, 1))
    await ua.gm.does("gm fix", cancel=True)
    await ua.gm.does("loot", rolling=(1, 1))
    await ua.gm.does("undo")
    recap = await ua.gm.does("gm end-session", attendees="all")
    assert "Foes felled: none\n💰 Loot found: none\n💀 Deaths: none" in recap
    assert "Best roll: Mara, 11" in recap
    assert "Worst roll: Mara, 11" in recap


async def test_an_undone_session_end_joins_the_sessions_again(ua):
    await ua.alice.imports()
    await ua.gm.does("gm end-session", attendees="all")
    await ua.alice.does("roll", ability="body", note="a tall wall", rolling=(1, 1))
    await ua.gm.undoes()
    log = await ua.alice.does("log")
    assert "Session 1 of 1" in log
    assert b"a tall wall" in await log.file()
    await ua.alice.is_refused("log", session=2)


async def test_a_cancelled_death_leaves_the_recap_even_after_a_revival(ua):
    await ua.alice.imports(health=2)
    await ua.alice.does("roll", ability="body", difficulty="12", dangerous=True, rolling=(1, 1))
    await ua.gm.does("char heal", amount=1, character="Mara")
    await ua.gm.does("gm fix", cancel=True)
    assert "Deaths: none" in await ua.gm.does("gm end-session", attendees="all")


async def test_a_wiped_out_party_still_gets_its_recap(ua):
    await ua.alice.imports()
    await ua.alice.does("char hurt", amount=10)
    assert "Deaths: Mara" in await ua.gm.does("gm end-session", attendees="all")
    await ua.gm.does("gm end-session", attendees="all")
    assert (await ua.alice.sheet())["sessions"] == 1
