import random
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from rules.play.checks import Intent, Stakes, ways_to_throw
from rules.play.foes import Foe
from rules.play.odds import success_chance, victory_chance
from rules.play.risk import fighter, risk
from rules.play.rolls import attack_stakes, intended_bonus, resolve
from rules.rulesets.file import bundled
from rules.rulesets.house import HouseRules, Rules
from rules.rulesets.schema import Tracker
from rules.sheets.creation import new_sheet
from rules.sheets.items import Item
from rules.sheets.sheet import blank_sheet

GAME = bundled("undead-adventures")


def test_how_many_of_216_throws_reach_8():
    reaching = [
        sum(ways for total, ways in ways_to_throw(edge).items() if total >= 8)
        for edge in ("advantage", "disadvantage")
    ]
    assert reaching == [147, 42]


@pytest.mark.parametrize("seed", range(20))
def test_the_odds_agree_with_brute_force(seed):
    chance = random.Random(seed)
    blade, curse, armour, poison, dark = (chance.randint(0, 3) for _ in range(5))
    edge, foe_health = chance.choice([None, "advantage", "disadvantage"]), chance.randint(3, 11)
    items = (Item("Blade", bonus=blade), Item("Ring", bonus=-curse - 1, absorbs=armour))
    sheet = replace(
        blank_sheet(GAME, "A"), health=4, items=items, trackers=(Tracker("P", modifier=-poison),)
    )
    rules = Rules(GAME, trackers=(Tracker("Blessing", modifier=dark),))
    intent = Intent("body", items[:1], 0, edge)
    throws = list(product(range(1, 7), repeat=3))
    keep = {None: lambda t: t[:2], "advantage": lambda t: sorted(t)[1:]}
    totals = [
        sum(keep.get(edge, lambda t: sorted(t)[:2])(each)) + blade - curse - 1 - poison + dark
        for each in throws
    ]
    for faces, total in zip(throws, totals, strict=True):
        dice = iter(faces)
        roll = resolve(rules, sheet, intent, Stakes(foe_health, True), lambda _, d=dice: next(d))
        assert roll.verdict.total == total
        assert roll.verdict.suffered == max(0, foe_health - total - armour)

    wins = {}
    for foe, own in product(range(1, foe_health + 1), range(1, 5)):
        after = [
            (foe - max(0, total - foe), own - max(0, foe - total - armour)) for total in totals
        ]
        moved = [1 if f <= 0 else wins.get((f, o), 0) for f, o in after if (f, o) != (foe, own)]
        wins[foe, own] = sum(moved) / max(1, len(moved))
    bonus, stakes = (
        intended_bonus(rules, sheet, intent),
        attack_stakes(foe_health, None, safe=False),
    )
    hits = sum(total >= foe_health for total in totals)
    assert success_chance(rules.house, bonus, stakes) == Fraction(hits, 216)
    assert victory_chance(rules.house, bonus, [stakes], 4) == pytest.approx(wins[foe_health, 4])


@pytest.mark.parametrize("size", [1, 2])
def test_a_foe_that_can_neither_hurt_nor_be_hurt_is_no_risk_and_no_victory(size):
    rules = Rules(GAME, HouseRules(miss_damage="fixed"))
    knight = fighter(rules, replace(blank_sheet(GAME, "A"), items=(Item("Plate", absorbs=3),)))
    foe = Foe("Statue", 30, 30, 0, attack=3)
    assert risk(rules.house, [knight] * size, [foe]).chance == 0
    assert victory_chance(rules.house, knight.bonus, [attack_stakes(30, foe, safe=False)], 9) == 0


def test_a_random_goon_has_an_item_for_their_best_class_where_there_is_one():
    chance = random.Random(1)
    for _ in range(200):
        sheet, _ = new_sheet(bundled("tunnel-goons"), lambda n: chance.randint(1, n), "A", (), ())
        best = max(sheet.abilities, key=sheet.abilities.get)
        assert best == "erudite" or best in {item.ability for item in sheet.items}
