import itertools
import math
import random
from statistics import median

import pytest
from msgspec.structs import replace

from rules.play.checks import Bonus, BonusTerm, Intent
from rules.play.foes import Foe
from rules.play.line_ups import Wanted, as_foes, roll_line_up
from rules.play.risk import RISKS, Fighter, fighter, risk, sized
from rules.play.rolls import attack_stakes, resolve
from rules.play.stance import approach
from rules.rulesets.file import bundled
from rules.rulesets.house import BY_THE_BOOK, HouseRules, Rules
from rules.rulesets.schema import Tracker
from rules.sheets.creation import new_sheet
from rules.sheets.items import Item
from rules.sheets.levels import levelled
from rules.sheets.sheet import blank_sheet
from tests.support.effort import effort

PARTIES, FIGHTS = effort(24, 100), 200


def party_of(*bonuses):
    return [Fighter(10, Bonus("body", (BonusTerm("ability", each),))) for each in bonuses]


def foes_of(*healths):
    return [Foe("Foe", each, each, 0) for each in healths]


@pytest.mark.parametrize(
    ("bonuses", "foes", "chance", "points"),
    [
        ((2,), (10,), 0.282, 0),
        ((2, 2), (10, 10), 0.40, 3),
        ((3, 3, 2, 2), (8, 9, 10, 11), 0.31, 3),
        ((3, 3, 3, 3), (6, 6, 6, 6, 13), 0.72, 3),
        ((9, 9), (10, 10), 0, 0),
    ],
)
def test_known_risks(bonuses, foes, chance, points):
    stated = risk(BY_THE_BOOK, party_of(*bonuses), foes_of(*foes))
    assert stated == (pytest.approx(chance, abs=points / 100 or 0.0005), points)


def random_sheet(game, chance, die):
    sheet, _ = new_sheet(game, die, "Someone", (), [])
    for _ in range(chance.randrange(8)):
        ability = chance.choice(list(game.ability_names))
        sheet = levelled(game, replace(sheet, unspent_levels=1), ability, "health")
    return sheet


def anyone_dies(rules, sheets, intents, foes, die):
    """A fight through the rule that resolves a real roll."""
    sheets, standing = list(sheets), dict(enumerate(foes))
    for turn in itertools.cycle(range(len(sheets))):
        if not standing:
            return False
        target = min(standing, key=lambda place: standing[place].health)
        stakes = attack_stakes(standing[target].health, standing[target], safe=False)
        roll = resolve(rules, sheets[turn], intents[turn], stakes, die, standing, target)
        if roll.harm.fatal:
            return True
        sheets[turn] = replace(sheets[turn], health=roll.harm.left)
        standing[target] = replace(standing[target], health=roll.target.harm.left)
        if not roll.target.harm.left:
            del standing[target]
    raise AssertionError


@pytest.mark.parametrize("game", ["tunnel-goons", "undead-adventures"])
def test_real_fights_agree_with_the_stated_risk(game):
    """Each party is held to its own noise, and together they show any bias."""
    chance, game, gaps, misses = random.Random(1), bundled(game), [], []

    def die(sides):
        return 1 + int(chance.random() * sides)

    for number in range(PARTIES):
        rules = Rules(game, HouseRules(chance.choice(["margin", "margin", "fixed", "capped"])))
        sheets = [random_sheet(game, chance, die) for _ in range(1 + number % 6)]
        party, danger = [fighter(rules, each) for each in sheets], chance.choice(list(RISKS))
        book = as_foes(each for _, each in roll_line_up(game, die, [Wanted(None, len(party))]))
        foes = sized(rules.house, party, [], book, danger)
        stated = risk(rules.house, party, foes).chance
        plans = [approach(game, each) for each in sheets]
        intents = [Intent(plan.ability.key, plan.items) for plan in plans]
        played = sum(anyone_dies(rules, sheets, intents, foes, die) for _ in range(FIGHTS)) / FIGHTS
        assert abs(played - stated) < 0.03 + 3 * math.sqrt(stated * (1 - stated) / FIGHTS)
        gaps.append(played - stated)
        misses.append(abs(stated - RISKS[danger]))
    assert abs(sum(gaps) / len(gaps)) < 0.05 / math.sqrt(PARTIES)
    assert median(misses) < 0.03


def test_the_risk_counts_armour_curses_and_trackers():
    chance, game = random.Random(2), bundled("undead-adventures")
    rules = Rules(game, trackers=(Tracker("Dark", modifier=-1),))
    items = (Item("Blade", ability="body", bonus=4), Item("Mail", bonus=-1, absorbs=1))
    sheets, foes = [replace(blank_sheet(game, "A"), items=items)] * 2, foes_of(10, 11)
    intents = [Intent("body", items[:1])] * 2
    fights = (
        anyone_dies(rules, sheets, intents, foes, lambda sides: chance.randint(1, sides))
        for _ in range(1500)
    )
    stated = risk(rules.house, [fighter(rules, each) for each in sheets], foes).chance
    assert 0.2 < stated == pytest.approx(sum(fights) / 1500, abs=0.04)
