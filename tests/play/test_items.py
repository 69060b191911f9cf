from tests.support.world import ORDINARY, TG

LOOT = [
    "Potion M, Scroll M, Book M, Reagent M, Component M, Spell M",
    "Armor Chest B, Helmet B, Shield B, Boots B, Gloves B, Greaves B",
    "Eagle Feather S, Spirit Animal S, Nature's Amulet S, Elemental Earring S, Rain Water S, "
    "Gemstone S",
    "Tinder Box -, 50 Feet of Rope -, Animal Skin -, Map -, Torch -, Water Skin -",
    "Silver Ring -, Wool Blanket -, Water Flask -, Coin Necklace -, Wooden Idol -, Small Shovel -",
    "Ruby Necklace M, Small Ax -, Gold Bracer B, Lock Picks -, Ancient Ashes S, Wine Skin -",
]
USED_UP = {"Potion", "Scroll", "Reagent", "Component", "Spell", "Rain Water", "Ancient Ashes"}


async def test_every_loot_item_is_where_the_dice_say(table, game):
    tags = {"B": "brute"} if game == TG else {"M": "mind", "B": "body", "S": "spirit"}
    await table.alice.imports(game=game)
    expected = []
    for first, row in enumerate(LOOT, 1):
        for second, entry in enumerate(row.split(", "), 1):
            pile = await table.bob.does("loot", rolling=(first, second))
            await table.alice.taps(pile, "Take")
            expected.append({"name": entry[:-2], "count": 1, "ability": tags.get(entry[-1])})
    assert (await table.alice.sheet())["items"] == [each | ORDINARY for each in expected]
    for ability in tags.values():
        seen = await table.alice.does(
            "attack", ability=ability, difficulty="999", safe=True, rolling=(1, 1)
        )
        counted = [item["name"] for item in expected if f"+ 1 {item['name']} " in seen]
        tagged = [item["name"] for item in expected if item["ability"] == ability]
        assert counted == [name for name in tagged if name not in USED_UP]


async def test_a_category_needs_one_die(ua):
    assert "Gemstone ×2" in await ua.alice.does("loot", category="spirit", count=2, rolling=(6, 6))


async def test_items_move_with_their_counts_and_tags(ua):
    alice, bob = ua.alice, ua.bob
    await alice.imports()
    await bob.imports("Tobb")
    await alice.does("item add", name="Dart", count=9, ability="mind")
    await alice.does("item add", name="DART")
    await alice.does("item use", name="dart")
    await alice.does("item drop", name="dart", count=3)
    assert "gives Dart ×2 to Tobb" in await alice.does("item give", name="dart", to="tobb", count=2)
    assert "only 3" in await bob.is_refused("item take", name="dart", count=4)
    await bob.does("item take", name="dart", count=2)
    assert await alice.carrying() == {"Dart": 4}
    assert (await bob.sheet())["items"] == [
        {"name": "Dart", "count": 4, "ability": "mind"} | ORDINARY
    ]
    await ua.gm.does("gm clear-loot")
    assert "is empty" in await bob.does("loot", count=0)


async def test_a_tag_is_changed_and_cleared(ua):
    await ua.alice.imports(items=[{"name": "Small Ax"}])
    await ua.alice.does("item tag", name="ax", ability="body")
    assert "+ 1 Small Ax" in await ua.alice.does("attack", difficulty="1", rolling=(1, 1))
    await ua.alice.does("item tag", name="ax")
    assert "Small Ax" not in await ua.alice.does("attack", difficulty="1", rolling=(1, 1))


async def test_a_give_that_cannot_arrive_takes_nothing(ua):
    await ua.alice.imports(items=[{"name": "Dart"}, {"name": "Gem"}])
    full = [{"name": "Dart", "count": 999}] + [{"name": f"Thing {n}"} for n in range(99)]
    await ua.bob.imports("Tobb", items=full)
    assert "999" in await ua.alice.is_refused("item give", name="dart", to="Tobb")
    assert "100 different" in await ua.alice.is_refused("item give", name="gem", to="Tobb")
    await ua.alice.is_refused("item give", name="gem", to="Mara")


async def test_two_players_take_one_item_at_once(world, ua):
    await ua.alice.imports()
    await ua.bob.imports("Tobb")
    pile = await ua.gm.does("loot", rolling=(4, 4))
    taps = (each.actor.click(pile.message, label="Take") for each in (ua.alice, ua.bob))
    first, second = await world.together(*taps)
    assert "Mara takes Map" in first
    assert second.refused
    assert await ua.bob.carrying() == {}


async def test_a_double_tap_takes_one_from_a_stack(ua):
    await ua.alice.imports()
    pile = await ua.gm.does("loot", count=2, rolling=(4, 4, 4, 4))
    rest = await ua.alice.taps(pile, "Take")
    assert (await ua.alice.taps(pile, "Take")).refused
    await ua.alice.taps(rest, "Take")
    assert await ua.alice.carrying() == {"Map": 2}


async def test_a_name_with_commas_can_be_counted(ua):
    await ua.alice.imports(items=[{"name": "Rope, 50 ft"}, {"name": "Rope"}, {"name": "Hook"}])
    seen = await ua.alice.does("roll", ability="body", items="hook,rope,50 ft", rolling=(1, 1))
    assert "+ 1 Hook + 1 Rope, 50 ft = 6" in seen
