import pytest

from tests.support.world import TG, UA

STRONG = {TG: "Brute", UA: "Body"}
SWORD_AND_SHIELD = [{"name": "Sword", "ability": "body"}, {"name": "Shield"}]


@pytest.fixture
async def fight(ua):
    """Mara, Body 2 with a sword and a shield, faces a Large Skeleton (H10 A2)."""
    await ua.alice.imports(items=[*SWORD_AND_SHIELD, {"name": "Potion"}, {"name": "Book"}])
    ua.card = await ua.gm.does("encounter spawn", monster="Large Skeleton")
    return ua


@pytest.mark.parametrize(
    ("dice", "total", "foe", "health"),
    [
        ((4, 4), 12, 8, 10),
        ((2, 2), 8, 10, 8),
        ((3, 3), 10, 10, 10),
    ],
)
async def test_the_books_worked_example(table, game, dice, total, foe, health):
    await table.alice.imports(game=game, items=[{"name": "Sword"}, {"name": "Shield"}])
    await table.gm.does("encounter spawn", monster="Skeleton", difficulty="10")
    seen = await table.alice.does(
        "attack", ability=STRONG[game], items="sword, shield", rolling=dice
    )
    assert seen.sum == f"+ 2 {STRONG[game]} + 1 Sword + 1 Shield = {total} vs 10"
    assert await table.alice.foes() == {"Skeleton": foe}
    assert await table.alice.health() == health


async def test_a_safe_miss_costs_nothing_and_is_not_remembered(fight):
    await fight.alice.does("attack", safe=True, modifier=-1, rolling=(1, 1))
    assert await fight.alice.health() == 10
    await fight.alice.does("attack", rolling=(1, 1))
    assert await fight.alice.health() == 6


async def test_death_stops_at_zero_and_only_a_gm_undoes_it(fight):
    alice = fight.alice
    death = await alice.does("attack", modifier=-20, rolling=(1, 1))
    assert "Mara dies" in death
    assert await alice.health() == 0
    await alice.does("loot", rolling=(4, 4))
    for command, options in [
        ("attack", {}),
        ("roll", {"ability": "body"}),
        ("char rest", {}),
        ("char heal", {"amount": 1}),
        ("char levelup", {"ability": "body"}),
        ("item take", {"name": "Map"}),
    ]:
        assert "Mara is dead" in await alice.is_refused(command, **options)
    assert (await alice.taps(death, "New character")).form
    assert "lives again" in await fight.gm.does("char heal", amount=3, character="Mara")
    assert await alice.health() == 3


async def test_the_ability_and_named_items_are_remembered(fight):
    async def bonus(**options):
        seen = await fight.alice.does("attack", difficulty="1", rolling=(1, 1), **options)
        return seen.sum.removeprefix("+ ").split(" =")[0]

    assert await bonus() == "2 Body + 1 Sword + 1 Shield"
    assert await bonus(items="sword, potion, SWORD") == "2 Body + 1 Sword + 1 Potion"
    assert await bonus(ability="body") == "2 Body + 1 Sword + 1 Potion"
    await fight.alice.does("item use", name="Potion")
    assert await bonus() == "2 Body + 1 Sword"
    assert await bonus(items="none") == "2 Body"
    assert await bonus() == "2 Body"
    await fight.alice.does("item add", name="Potion")
    assert await bonus(ability="mind") == "0 Mind + 1 Book"
    assert await bonus() == "0 Mind + 1 Book"
    assert await bonus(items="shield") == "0 Mind + 1 Shield"
    assert await bonus(items="auto") == "0 Mind + 1 Book"


async def test_the_card_names_tagged_items_left_uncounted(fight):
    assert "not counted: Shield" in await fight.alice.does("attack", items="sword", rolling=(4, 4))


async def test_until_chosen_the_ability_is_the_highest_with_ties_in_order(ua):
    await ua.alice.imports(abilities={"spirit": 2, "body": 1, "mind": 2})
    assert "+ 2 Mind" in await ua.alice.does("attack", difficulty="2", rolling=(1, 1))


async def test_the_first_tap_opens_the_form_with_the_defaults_ticked(fight):
    await fight.bob.imports("Tobb", stance=None, items=[{"name": "Club"}, {"name": "Map"}])
    form = await fight.bob.attacks(fight.card)
    assert form.prefilled() == {"ability": "Body", "items": ["Club"]}
    assert form.options("items") == ["Club", "Map"]
    card = await fight.bob.submits(form, rolling=(4, 4))
    await fight.bob.does("item add", name="Helmet")
    assert "+ 1 Club + 1 Helmet" in await fight.bob.attacks(card, rolling=(3, 3))


async def test_the_form_sets_everything_and_survives_a_restart(world, fight):
    card = await fight.gm.does("encounter spawn", monster="Ogre")
    form = await fight.alice.taps(card, "Attack with…")
    answers = {"target": [form.options("target")[1]], "ability": ["Spirit"], "items": ["Book"]}
    await world.restart()
    world.dice.script(1, 1)
    seen = await fight.alice.sends(
        form.form["custom_id"], answers | {"modifier": ["−2"], "stakes": ["safe"]}
    )
    assert seen.sum == "+ 1 Spirit + 1 Book − 2 modifier = 2 vs 11"
    assert await fight.alice.health() == 10


async def test_a_bad_modifier_on_the_form_rolls_nothing(fight):
    form = await fight.alice.taps(fight.card, "Attack with…")
    assert "whole number" in await fight.alice.submits(form, modifier="two")
    form = await fight.alice.taps(fight.card, "Attack with…")
    assert "-99 to 99" in await fight.alice.submits(form, modifier="100")


async def test_a_second_tap_on_one_card_only_shows_the_fight(fight):
    await fight.bob.imports("Tobb")
    form = await fight.alice.taps(fight.card, "Attack with…")
    await fight.alice.attacks(fight.card, rolling=(4, 4))
    again = await fight.alice.attacks(fight.card)
    assert again.refused
    assert again.foe_buttons[0]["label"].endswith("8")
    assert (await fight.alice.submits(form)).refused
    assert not (await fight.bob.attacks(fight.card, rolling=(3, 3))).private
    assert not (await fight.alice.attacks(again, rolling=(2, 2))).private


async def test_two_players_finish_one_foe_at_once(world, fight):
    await fight.bob.imports("Tobb")
    await fight.gm.does("encounter edit", foe="skeleton", health=1)
    world.dice.script(6, 6)
    taps = (
        each.actor.click(fight.card.message, label=fight.card.buttons[0])
        for each in (fight.alice, fight.bob)
    )
    winner, loser = await world.together(*taps)
    assert "falls" in winner
    assert loser.refused
    assert "out of the fight" in loser


async def test_a_blow_for_a_fallen_goblin_does_not_land_on_the_hobgoblin(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="hobgoblin")
    await ua.gm.does("encounter spawn", monster="goblin")
    await ua.alice.does("attack", target="goblin", modifier=9, rolling=(6, 6))
    assert await ua.gm.foes() == {"Hobgoblin": 9}
    assert "Goblin has fallen" in await ua.alice.is_refused("attack", target="Goblin")


async def test_a_foe_on_paper_leaves_the_encounter_alone(fight):
    seen = await fight.alice.does("attack", difficulty="easy", rolling=(4, 4))
    assert "has 4 left" in seen
    assert await fight.alice.foes() == {"Large Skeleton": 10}
    await fight.alice.is_refused("attack", difficulty="8", target="skeleton")


async def test_an_attack_needs_a_clear_target(ua):
    await ua.alice.imports()
    assert "/encounter spawn" in await ua.alice.is_refused("attack")
    await ua.gm.does("encounter spawn", monster="brown bear")
    await ua.gm.does("encounter spawn", monster="kodiak")
    assert "Brown Bear or Kodiak Bear" in await ua.alice.is_refused("attack")
    assert "Brown Bear or Kodiak Bear" in await ua.alice.is_refused("attack", target="bear")


async def test_overload_counts_each_unit_and_spares_erudite(tg):
    await tg.alice.imports(game=TG, items=[{"name": "Ration", "count": 9}])
    assert "overloaded: −2 to Brute and Skulker" in await tg.alice.does("item add", name="Cloak")
    for ability, ending in [("brute", "− 2 overload = 8"), ("skulker", "− 2 overload = 7")]:
        assert ending in await tg.alice.does(
            "attack", ability=ability, difficulty="2", rolling=(4, 4)
        )
    assert "0 Erudite = 8" in await tg.alice.does("roll", ability="erudite", rolling=(4, 4))


@pytest.mark.parametrize(
    ("rule", "dice", "cost"),
    [
        ("margin", (1, 1), 4),
        ("fixed", (1, 1), 2),
        ("fixed", (2, 3), 2),
        ("capped", (1, 1), 2),
        ("capped", (2, 3), 1),
    ],
)
async def test_miss_damage(fight, rule, dice, cost):
    await fight.admin.does("setup house-rules", miss_damage=rule)
    await fight.alice.does("attack", rolling=dice)
    assert await fight.alice.health() == 10 - cost


async def test_a_foe_with_no_attack_score_costs_the_margin(fight):
    await fight.admin.does("setup house-rules", miss_damage="fixed")
    await fight.gm.does("encounter spawn", monster="Lich", difficulty="13")
    await fight.alice.does("attack", target="lich", rolling=(1, 1))
    assert await fight.alice.health() == 3


async def test_item_cap_and_backpack_show_in_the_sum(fight):
    await fight.admin.does("setup house-rules", item_cap=1, backpack=3)
    await fight.alice.does("item add", name="Cloak")
    await fight.alice.does("item add", name="Potion", count=5)
    seen = await fight.alice.does("attack", rolling=(4, 4))
    assert "+ 1 Sword + 1 Shield − 1 item cap − 1 overload = 10 vs 10" in seen
    assert "0 Mind = 8" in await fight.alice.does("roll", ability="mind", rolling=(4, 4))
