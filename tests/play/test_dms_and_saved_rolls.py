import json


async def test_a_dm_is_a_table_that_nobody_else_sees(world, tg):
    world.dice.improvise()
    alice, bob = world.in_dm(tg.alice), world.in_dm(tg.bob)
    await tg.alice.imports("Public", game="tunnel-goons")
    await alice.imports("Secret", game="tunnel-goons")
    assert "you are its GM" in await alice.does("help")
    assert "Secret" in await alice.attacks(await alice.does("encounter spawn", monster="Skeleton"))
    assert "Public" not in await alice.does("char list")
    for other in (bob, tg.admin):
        assert "Secret" not in await other.does("char list")
        assert "Secret" not in await other.does("log")

    await world.restart()
    await world.skip_days(40)
    assert "Your DM: Secret" in await alice.does("privacy show")
    assert json.loads(await (await alice.does("privacy export")).file())["dm_foes"]
    await tg.alice.confirms("privacy delete")
    assert world.query("SELECT kind FROM spaces") == [("server",)]
    assert not world.query("SELECT * FROM foes")


async def test_a_saved_roll_follows_its_owner_and_nobody_else(world, ua):
    world.dice.improvise()
    dm = world.in_dm(ua.alice)
    assert "saved as Fire Ball" in await ua.alice.does(
        "roll", dice="8d6", modifier=2, save="Fire Ball"
    )
    card = await dm.does("roll", dice="fire ball")
    assert "`8d6 + 2`" in card
    assert "Fire Ball" in await dm.taps(card, "Again")
    assert await dm.types("roll", "dice", "fir") == {"Fire Ball · 8d6 + 2": "Fire Ball"}
    await ua.bob.is_refused("roll", dice="Fire Ball")
    assert "in place of `8d6 + 2`" in await dm.does("roll", dice="d4", save="FIRE BALL")
    assert "FIRE BALL" in await dm.is_refused("roll", dice="fier ball")
    await dm.is_refused("roll", ability="brute", save="Punch")
    assert "reads as dice" in await dm.is_refused("roll", save="d20")
    await dm.is_refused("roll", forget="fire", dice="d6")
    assert "It was `1d4`" in await dm.does("roll", forget="fire")
    await dm.is_refused("roll", dice="Fire Ball")


async def test_saved_rolls_are_limited_shown_exported_and_erased(world, ua):
    world.dice.improvise()
    for number in range(50):
        await ua.alice.does("roll", save=f"Spell {number}")
    assert "up to 50" in await ua.alice.is_refused("roll", save="More")
    assert "50 saved rolls" in await ua.alice.does("privacy show")
    assert b"Spell 49" in await (await ua.alice.does("privacy export")).file()
    await ua.alice.confirms("privacy delete")
    assert "nothing about you" in await ua.alice.does("privacy show")
