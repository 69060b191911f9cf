"""Names, counts and money as people type them."""

import pytest

from bot.ui.cards.help import TOPICS
from tests.support.world import TG


@pytest.mark.parametrize("typed", ["3 torches", "Torch x3", "Torch ×3", "Torches (3)", "3x torch"])
async def test_a_count_in_the_name_works_wherever_items_are_typed(tg, typed):
    await tg.bob.imports("Tobb", game=TG)
    await tg.alice.does("char create", name="Mara", build="3/0/0", items=f"{typed}, Net, Wire")
    for _ in range(3):
        await tg.alice.does("item add", name=typed)
    assert (await tg.alice.carrying())["Torch"] == 12
    await tg.alice.does("item use", name=typed)
    await tg.alice.does("item drop", name=typed)
    await tg.alice.does("item give", name=typed, to="Tobb")
    await tg.bob.does("item take", name=typed)
    assert (await tg.alice.carrying())["Torch"] == 3
    assert await tg.bob.carrying() == {"Torch": 6}


@pytest.mark.parametrize("items", ["1,000 gp, rope, net", "1,000 gp، rope and net"])
async def test_a_thousand_coins_are_one_item(tg, items):
    await tg.alice.does("char create", name="Mara", build="Brute 2, Skulker 1", items=items)
    assert await tg.alice.carrying() == {"gp": 1000, "Rope": 1, "Net": 1}
    assert (await tg.alice.sheet())["abilities"] == {"brute": 2, "skulker": 1, "erudite": 0}


async def test_money_weighs_nothing_adds_nothing_and_moves_by_the_million(tg):
    stored = [{"name": "Coins", "count": 20, "ability": "brute"}, {"name": "120 gold"}]
    await tg.alice.imports(game=TG, items=stored)
    await tg.bob.imports("Tobb", game=TG)
    assert (
        await tg.alice.does("attack", difficulty="1", rolling=(1, 1))
    ).sum == "+ 2 Brute = 4 vs 1"
    await tg.alice.is_refused("roll", ability="brute", items="coins")
    await tg.alice.does("item add", name="coin", count=999_980)
    await tg.alice.is_refused("item add", name="coin")
    await tg.alice.does("item give", name="5,000 coins", to="Tobb")
    await tg.bob.taps(await tg.alice.does("item drop", name="coins", count=2000), "Take")
    assert await tg.alice.carrying() == {"Coins": 993_000, "120 gold": 1}
    assert await tg.bob.carrying() == {"Coins": 7000}


async def test_a_plural_is_the_same_stack(ua):
    await ua.alice.imports(items=[{"name": "Potion"}, {"name": "Torch"}, {"name": "elven knives"}])
    await ua.alice.does("item add", name="Potions")
    await ua.alice.does("item add", name="Elven Knife")
    await ua.alice.does("item use", name="torches")
    assert await ua.alice.carrying() == {"Potion": 2, "elven knives": 2}


async def test_a_part_matches_only_from_the_start_of_a_word(ua):
    await ua.alice.imports(items=[{"name": "Earring"}, {"name": "Spell Book"}])
    await ua.bob.imports("Johanna")
    assert "Earring?" in await ua.alice.is_refused("item use", name="ring")
    assert "Spell Book?" in await ua.alice.is_refused("item use", name="Spell")
    assert "Johanna?" in await ua.alice.is_refused("item give", name="ear", to="Ann")
    assert "Did you mean" in await ua.gm.is_refused("encounter spawn", monster="ant")


async def test_a_letter_picks_its_foe(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Kobold", count=3)
    await ua.alice.does("attack", target="B", rolling=(4, 4))
    assert await ua.gm.foes() == {"Kobold A": 8, "Kobold B": 6, "Kobold C": 8}


@pytest.mark.parametrize(
    ("name", "typed"), [("Bjørn", "bjorn"), ("Łuk", "luk"), ("Æther", "aether")]
)
async def test_plain_letters_find_a_name(ua, name, typed):
    await ua.alice.imports(name, items=[{"name": name}])
    await ua.gm.does("item use", name=typed, character=typed)
    assert await ua.alice.carrying() == {}
    assert await ua.bob.types("char show", "character", typed) == {name: name}


async def test_right_to_left_text_is_isolated_in_a_sum(ua):
    await ua.alice.imports(items=[{"name": "חרב"}])
    seen = await ua.alice.does("roll", ability="body", items="חרב", rolling=(1, 1))
    assert seen.sum == "+ 2 Body + 1 \u2068חרב\u2069 = 5"


async def test_an_action_roll_takes_its_target_from_the_dice_and_items_joined_by_and(tg):
    await tg.alice.imports(game=TG, items=[{"name": n} for n in ("Rope", "Torch", "Pipe and Ash")])
    options = {"ability": "Brute", "dice": "2d6 vs 10", "rolling": (3, 3)}
    seen = await tg.alice.does("roll", items="Rope and Torch, pipe and ash", **options)
    assert seen.sum == "+ 2 Brute + 1 Rope + 1 Torch + 1 Pipe and Ash = 11 vs 10"


async def test_a_thread_is_told_that_the_fight_is_in_its_channel(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Orc")
    assert "thread's channel" in await ua.alice.at(await ua.thread()).is_refused("attack")


async def test_a_file_may_name_its_game(tg):
    await tg.alice.imports(game=TG, ruleset="Tunnel Goons")
    assert await tg.alice.health() == 10


async def test_help_describes_only_what_the_game_has(ua):
    await ua.admin.does(
        "setup upload", file=("g.toml", b'id="g"\nname="G"\nabilities=[{name="A"}]')
    )
    await ua.admin.does("setup ruleset", name="g")
    pages = "".join([(await ua.alice.does("help", topic=topic)).text for topic in TOPICS])
    assert not any(absent in pages for absent in ("Loot", "/loot", "0 points", "Inventory"))


async def test_a_hash_a_mention_and_an_emoji_show_as_typed(world, ua):
    assert "### C\\#\n" in (await ua.alice.imports("C#")).markdown
    note = f"for <@{ua.bob.id}> <:orc:{ua.bob.id}> *now*"
    first = await ua.alice.does("roll", note=note, rolling=(1, 1))
    for seen in (first, await ua.alice.taps(first, "Again", rolling=(1, 1))):
        assert note.replace("*", "\\*") in seen.markdown


async def test_the_privacy_policy_is_a_tap_from_help_and_privacy(ua):
    for command, label in [("help", "Privacy"), ("privacy show", "Privacy policy")]:
        assert "cannot read messages" in await ua.alice.taps(await ua.alice.does(command), label)


async def test_a_money_word_spends_only_money_and_a_list_is_never_multiplied(tg):
    await tg.alice.imports(game=TG, items=[{"name": "Gold Bracer"}, {"name": "Cap"}])
    await tg.alice.is_refused("item use", name="1 gold")
    await tg.alice.is_refused("item add", name="50 gold and 20 silver coins")
    await tg.alice.does("item add", name="2 capes")
    await tg.alice.does("item add", name="50 gold coins")
    await tg.alice.does("item use", name="10 gold")
    assert await tg.alice.carrying() == {"Gold Bracer": 1, "Cap": 1, "capes": 2, "gold coins": 40}
    items = "3 torches and 2 rations, and lute"
    await tg.bob.does("char create", name="Tobb", build="1/1/1", items=items)
    assert await tg.bob.carrying() == {"Torch": 3, "Ration": 2, "lute": 1}


@pytest.mark.parametrize("target", ["A", "Skeleton"])
async def test_a_part_of_a_fallen_foes_name_lands_on_nobody_else(ua, target):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="2 Skeleton, Giant Skeleton, Apparition")
    for foe in ("Skeleton A", "Skeleton B"):
        await ua.gm.does("encounter edit", foe=foe, health=0)
    assert "fallen already" in await ua.alice.is_refused("attack", target=target)
