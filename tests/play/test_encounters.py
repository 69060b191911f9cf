"""Spawning and steering fights. The tables here are typed from the books, apart from the packs."""

import pytest

MONSTERS = [
    "Fragile Skeleton, Skeleton, Elder Skeleton, Hardy Skeleton, Large Skeleton, Giant Skeleton",
    "Small Ghoul, Fresh Zombie, Zombie, Old Ghoul, Black Zombie, Flesh Ghoul",
    "Ghost, Gaste, Wight, Poltergeist, Apparition, Ectoplasm Goo",
    "Gelatinous Cube, Black Slime, Flesh Eater, Owl Bear, Creeper, Carrion Crawler",
    "Badger, Brown Bear, Grizzly Bear, Wolf, Alpha Wolf, Kodiak Bear",
    "Kobold, Goblin, Hobgoblin, Orc, Gnoll, Ogre",
]
HEALTH_AND_ATTACK = [(8, 2), (8, 3), (9, 2), (9, 3), (10, 2), (11, 3)]


async def test_every_monster_is_where_the_dice_say(table):
    for first, group in enumerate(MONSTERS, 1):
        dice = [face for second in range(1, 7) for face in (first, second)]
        seen = await table.gm.does("encounter spawn", monster="any", count=6, rolling=dice)
        assert list(await table.gm.foes()) == group.split(", ")
        for name, (health, attack) in zip(group.split(", "), HEALTH_AND_ATTACK, strict=True):
            assert f"{health}/{health} {name} A{attack}" in seen
        await table.gm.does("encounter end")


@pytest.mark.parametrize(
    ("options", "dice", "sides", "foes"),
    [
        ({}, (3, 2), [3, 6], {"Gaste": 8}),
        (
            {"monster": "undead", "count": 2},
            (1, 1, 2, 6),
            [3, 6, 3, 6],
            {"Fragile Skeleton": 8, "Flesh Ghoul": 11},
        ),
        ({"monster": "wilderness"}, (4,), [6], {"Wolf": 9}),
        ({"monster": "carrion crawlers"}, (1,), [6], {"Gelatinous Cube": 8}),
        ({"monster": "carrion crawler"}, (), [], {"Carrion Crawler": 11}),
        ({"monster": "Skel", "difficulty": "hard"}, (), [], {"Skel": 12}),
        ({"difficulty": "20"}, (1, 2), [3, 6], {"Skeleton": 20}),
    ],
)
async def test_what_a_spawn_rolls(world, ua, options, dice, sides, foes):
    await ua.gm.does("encounter spawn", rolling=dice, **options)
    assert world.dice.sides_thrown == sides
    assert await ua.gm.foes() == foes


async def test_twins_get_letters_that_are_not_handed_on(ua):
    await ua.gm.does("encounter spawn", monster="Skeleton")
    await ua.gm.does("encounter spawn", monster="Skeleton")
    assert list(await ua.gm.foes()) == ["Skeleton A", "Skeleton B"]
    await ua.gm.does("encounter edit", foe="skeleton a", health=0)
    await ua.gm.does("encounter spawn", monster="Skeleton")
    await ua.gm.does("encounter spawn", monster="Skeleton B", difficulty="5")
    assert list(await ua.gm.foes()) == ["Skeleton B", "Skeleton C", "Skeleton B A"]


async def test_ten_foes_is_the_limit(ua):
    await ua.gm.does("encounter spawn", monster="Orc", count=10)
    assert "Up to 10 foes" in await ua.gm.is_refused("encounter spawn", monster="Orc")


async def test_a_misspelt_monster_is_refused_with_the_nearest(ua):
    assert "Did you mean Skeleton?" in await ua.gm.is_refused("encounter spawn", monster="skelton")


async def test_a_strike_deals_the_attack_score_or_the_given_damage(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Orc")
    await ua.gm.does("encounter spawn", monster="Lich", difficulty="15")
    assert "health 10 → 7" in await ua.gm.does("encounter strike", foe="orc", character="mara")
    await ua.gm.is_refused("encounter strike", foe="lich", character="mara")
    assert "Mara dies" in await ua.gm.does(
        "encounter strike", foe="lich", character="mara", damage=9
    )
    assert await ua.alice.health() == 0


async def test_ending_a_fight_retires_its_buttons(ua):
    await ua.alice.imports()
    card = await ua.gm.does("encounter spawn", monster="Orc")
    await ua.gm.does("encounter edit", foe="orc", health=30)
    assert await ua.gm.foes() == {"Orc": 30}
    await ua.gm.does("encounter end")
    await ua.gm.is_refused("encounter end")
    await ua.gm.does("encounter spawn", monster="Orc")
    assert (await ua.alice.attacks(card)).refused


async def test_a_victory_offers_loot_once(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Kobold")
    victory = await ua.alice.does("attack", modifier=9, rolling=(6, 6))
    await ua.alice.taps(victory, "Loot", rolling=(1, 1))
    assert "looted already" in await ua.bob.taps(victory, "Loot")


async def test_show_says_when_each_character_last_acted(world, ua):
    await ua.alice.imports()
    await world.env.advance_time(3600)
    await ua.bob.imports("Tobb")
    text = (await ua.cleo.does("encounter show")).text
    mara, tobb = (int(part.split(":")[0]) for part in text.split("<t:")[1:])
    assert tobb - mara == pytest.approx(3600, abs=5)


async def test_each_channel_and_thread_is_its_own_table(ua):
    thread = await ua.thread()
    await ua.gm.does("encounter spawn", monster="Orc")
    await ua.gm.at(thread).does("encounter spawn", monster="Wolf")
    assert await ua.gm.foes() == {"Orc": 9}
    assert await ua.gm.at(thread).foes() == {"Wolf": 9}
    assert await ua.gm.at(ua.other_channel).foes() == {}
