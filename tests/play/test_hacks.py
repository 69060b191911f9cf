"""The example games, each from creation to a level."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


async def play(server, name):
    source = (EXAMPLES / f"{name}.toml").read_bytes()
    await server.admin.does("setup upload", file=("game.toml", source))
    await server.admin.does("setup ruleset", name=name)
    return source


async def test_night_market(ua):
    await play(ua, "night-market")
    form = await ua.alice.does("char create", build="belfry")
    between = await ua.alice.submits(form, name="Pip", build_2="Porter")
    await ua.alice.submits(await ua.alice.does("char create", ally=True), name="Hire")
    form = await ua.alice.taps(between, "Next")
    sheet = await ua.alice.submits(form, gear=["Sling"], rolling=(2, 3, 4))
    assert "Grit" in sheet
    assert "7 Coins (2d6: rolled 3, 4)" in sheet
    assert "Belfry · Porter · Runaway" in sheet
    assert "finished" in await ua.alice.taps(between, "Next")
    pip = await ua.alice.sheet()
    assert (pip["abilities"], pip["health"]) == ({"scrap": 1, "slip": 2, "patter": 0}, 9)
    assert list(await ua.alice.carrying()) == ["Sling", "Bell Rope", "Sack", "Stolen Key", "Coins"]

    assert "wants your shadow" in await ua.gm.does("encounter spawn", monster="Toll Cat")
    assert "grit 9 → 7" in await ua.alice.does("attack", ability="slip", rolling=(1, 1))
    assert "6 Coins (3d6" in await ua.alice.does("loot", rolling=(1, 1, 1, 2, 3))
    await ua.gm.does("gm end-session", attendees="all")
    assert "+2 maximum grit" in await ua.alice.does("char levelup", ability="scrap")

    twice = await ua.bob.is_refused("char create", name="Bo", build="Barge, Belfry")
    assert "made already" in twice
    whole = {"name": "Bo", "build": "Debtor, Crier, random", "items": "random"}
    assert "Forged Permit" in await ua.bob.does("char create", **whole, rolling=(1, 1, 1, 1))


async def test_salt_road(ua):
    source = await play(ua, "salt-road")
    sheet = await ua.alice.does("char create", name="Oro", build="Shellback, Might 1, Lore 1")
    assert "12/12" in sheet
    assert "Load 2/6" in sheet
    await ua.gm.does("encounter spawn", monster="Mirage")
    card = await ua.alice.does("attack", ability="might", rolling=(1, 2))
    assert card.sum == "+ 2 Might + 2 Anchor Maul = 7 vs 12"
    assert "Armour absorbs 1. Takes 4: health 12 → 8" in card
    assert "Takes 3" in await ua.gm.does("gm fix", modifier=1)
    assert "(1d6: rolled 2): health 9 → 11" in await ua.gm.does("gm rest", rolling=(2,))

    renamed = source.replace(b"{ Might", b"{ arm").replace(b"Might", "Körper".encode())
    await ua.admin.confirms("setup upload", file=("g.toml", renamed))
    assert "+ 2 Körper" in await ua.alice.taps(sheet, "Roll Might", rolling=(1, 1))
    await ua.gm.does("gm end-session", attendees="all")
    assert "Körper 3" in await ua.alice.does("char levelup", ability="korper", gain="inventory")


async def test_last_shift(ua):
    await play(ua, "last-shift")
    form = await ua.alice.does("char create")
    sheet = await ua.alice.submits(form, name="Idris", build="Haul 3, Pray 1")
    assert "Roll Pray" in sheet.buttons
    for name, by in [("Stress", 2), ("Wards", -2), ("Luck", -1)]:
        await ua.alice.does("track change", name=name, by=by)
    assert "+ 3 Haul − 2 Stress" in await ua.alice.does("roll", ability="haul", rolling=(3, 3))
    await ua.alice.does("char rest")
    shown = await ua.alice.does("track show")
    assert all(each in shown for each in ("Stress 2/6", "Wards 2/2", "Luck 2"))
    assert "Stress 0/6" in await ua.alice.does("track clear", name="Stress")
    await ua.gm.does("gm end-session", attendees="all")
    assert "level 2" in await ua.alice.does("char levelup", ability="nerve")
