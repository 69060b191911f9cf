"""Rolling, combat, Fix, creation and levels, with no Discord and no database."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.play.checks import Intent
from rules.play.fixes import Correction, Opponent, Scene, rejudge
from rules.play.foes import Foe, lined_up
from rules.play.health import History, PastStep, Step, corrected
from rules.play.rolls import attack_stakes, intended_bonus, resolve
from rules.refusal import Refusal
from rules.rulesets.file import bundled, read_upload
from rules.rulesets.house import HouseRules, Rules
from rules.sheets.builds import typed_builds
from rules.sheets.creation import new_sheet
from rules.sheets.items import Item
from rules.sheets.levels import after_session, levelled
from rules.sheets.sheet import Sheet
from rules.sheets.typed_items import new_item
from tests.support.dice import ScriptedDice

GOONS, UNDEAD = Rules(bundled("tunnel-goons")), Rules(bundled("undead-adventures"))
GEAR = (Item("Sword"), Item("Shield"))
MARA = Sheet("Mara", {"body": 2, "mind": 0, "spirit": 1}, 10, 10, items=GEAR)
FOES = {1: Foe("Skeleton", 10, 10, 0, attack=3), 2: Foe("Orc", 9, 9, 0)}


def attack(*faces, rules=UNDEAD, safe=False):
    stakes = attack_stakes(10, FOES[1], safe=safe)
    return resolve(rules, MARA, Intent("body", GEAR), stakes, ScriptedDice(*faces), FOES, 1)


@pytest.mark.parametrize(
    ("dice", "foe", "own"), [((4, 4), 8, 10), ((2, 2), 10, 8), ((3, 3), 10, 10)]
)
def test_the_books_example(dice, foe, own):
    roll = attack(*dice)
    assert (roll.target.harm.left, roll.harm.left) == (foe, own)


@pytest.mark.parametrize(("rule", "cost"), [("margin", 1), ("fixed", 3), ("capped", 1)])
def test_a_miss_costs_what_the_house_says_unless_it_is_safe(rule, cost):
    rules = UNDEAD._replace(house=HouseRules(rule))
    assert attack(2, 3, rules=rules).verdict.suffered == cost
    assert attack(2, 3, rules=rules, safe=True).verdict.suffered == 0


def test_every_part_of_a_bonus_is_a_named_term():
    rules = UNDEAD._replace(house=HouseRules(item_cap=1, backpack=1))
    bonus = intended_bonus(rules, MARA, Intent("body", GEAR, 4))
    assert [(term.name or term.source, term.value) for term in bonus.terms] == [
        *(("ability", 2), ("Sword", 1), ("Shield", 1)),
        *(("item_cap", -1), ("modifier", 4), ("overload", -1)),
    ]


def test_a_fix_moves_the_wound_to_the_foe_as_it_stood():
    struck = Opponent(1, FOES[1], History(8, 10, [PastStep(5, Step("damage", 2, 10), 10)]))
    meant = Opponent(2, FOES[2], History(5, 9, [PastStep(6, Step("damage", 4, 9), 9)]))
    scene = Scene(5, attack(4, 4), MARA, History(10, 10), struck, meant)
    roll, spared = rejudge(UNDEAD, scene, Correction(), ScriptedDice())
    assert (roll.stakes.difficulty, roll.target.harm.left, spared.harm.left) == (9, 2, 10)


steps = st.builds(
    Step, st.sampled_from(["damage", "heal", "revive"]), st.integers(0, 12), st.just(10)
)


@given(
    st.lists(steps, max_size=8), st.lists(steps, max_size=8), st.integers(0, 12), st.integers(0, 12)
)
def test_a_correction_is_a_replay(before, after, was, meant):
    def played(damage):
        health, past = 10, []
        for at, step in enumerate([*before, Step("damage", damage, 10), *after]):
            past.append(PastStep(at, step, health))
            health = step.applied_to(health)
        return History(health, 10, past)

    assert corrected(played(was), len(before), meant).left == played(meant).health


def test_twins_are_lettered():
    assert [foe.name for foe in lined_up([FOES[2], FOES[1], FOES[2]])] == [
        "Orc A",
        "Skeleton",
        "Orc B",
    ]


def test_the_dice_make_the_choices_that_are_left_open():
    sheet, finds = new_sheet(UNDEAD.game, ScriptedDice(4, 1, 2, 3), "Dorn", (), [])
    assert (sheet.race, sheet.abilities["body"]) == ("Dwarf", 3)
    assert [each.item.name for each in finds] == ["Spell Book", "Grim Dagger", "Feathered Skull"]


@pytest.mark.parametrize("typed", ["2/1/0", "2 1 0", "Brute 2, Skulker 1", "1 sk and 2 brute"])
def test_a_build(typed):
    assert typed_builds(GOONS.game, typed) == ["2/1/0"]


def test_a_level_comes_every_second_session_and_raises_health_with_its_maximum():
    once = after_session(UNDEAD.game, replace(MARA, health=4))
    with pytest.raises(Refusal, match="1 more session"):
        levelled(UNDEAD.game, once, "mind", "health")
    sheet = levelled(UNDEAD.game, after_session(UNDEAD.game, once), "mind", "health")
    assert (sheet.level, sheet.abilities["mind"], sheet.health, sheet.max_health) == (2, 1, 5, 11)


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("10 foot pole", "10 foot pole", 1),
        ("10 foot poles", "10 foot poles", 1),
        ("50 feet of rope", "50 Feet of Rope", 1),
        ("30 yards of silk", "30 yards of silk", 1),
        ("8 ball", "8 ball", 1),
        ("Box 3", "Box 3", 1),
        ("2 vials of acid", "vials of acid", 2),
        ("2 rope", "Rope", 2),
        ("50gp", "gp", 50),
        ("120 gold", "gold", 120),
        ("flint and steel", "Flint & Steel", 1),
    ],
)
def test_a_leading_number_counts_only_when_it_clearly_does(typed, name, count):
    item = new_item(GOONS.game, typed)
    assert (item.name, item.count) == (name, count)


def test_what_is_money():
    money = ["Coin", "coins", "GP", "gold coins", "Silver Pieces", "pieces of gold", "coppers"]
    things = ["Silver Ring", "Coin Necklace", "Piece of Armor", "120 gold", "pieces", "crowns"]
    assert list(filter(GOONS.game.is_money, money + things)) == money
    own, _ = read_upload(b'id="g"\nname="G"\nextends="tunnel-goons"\nmoney=["crown"]')
    assert list(filter(own.is_money, money + things)) == ["crowns"]
