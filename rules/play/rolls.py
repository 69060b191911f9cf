"""Resolving an action roll: one rule for tasks, traps and attacks."""

from collections.abc import Mapping

from msgspec import Struct

from rules.chance import Die
from rules.ids import FoeId
from rules.play.checks import (
    ActionDice,
    Bonus,
    BonusTerms,
    Intent,
    Stakes,
    Verdict,
    bonus_for,
    innate_terms,
    judge,
    throw_dice,
)
from rules.play.foes import Foe
from rules.play.health import Harm, harm
from rules.rulesets.house import Rules
from rules.sheets.items import armour_of
from rules.sheets.sheet import Sheet

NO_FOES: Mapping[FoeId, Foe] = {}


class Attempt(Struct, frozen=True, omit_defaults=True):
    """The facts of a roll, which a Fix judges again."""

    dice: ActionDice
    innate: dict[str, BonusTerms]
    defenses: dict[FoeId, int] = {}  # each standing foe's health at that moment


class Wound(Struct, frozen=True, omit_defaults=True):
    foe: FoeId
    name: str
    harm: Harm
    removed: bool = False  # a GM has taken the foe out since, so its health no longer matters


class Roll(Struct, frozen=True, omit_defaults=True):
    attempt: Attempt
    bonus: Bonus
    stakes: Stakes
    verdict: Verdict
    harm: Harm
    target: Wound | None = None


def attack_stakes(defense: int, foe: Foe | None, *, safe: bool) -> Stakes:
    return Stakes(defense, dangerous=not safe, attack=True, foe_attack=foe.attack if foe else None)


def intended_bonus(rules: Rules, sheet: Sheet, intent: Intent) -> Bonus:
    innate = innate_terms(rules, sheet)[intent.ability]
    return bonus_for(rules.house, intent, innate, armour_of(sheet.items))


def resolve(
    rules: Rules,
    sheet: Sheet,
    intent: Intent,
    stakes: Stakes,
    die: Die,
    standing: Mapping[FoeId, Foe] = NO_FOES,
    target: FoeId | None = None,
) -> Roll:
    innate = innate_terms(rules, sheet)
    bonus = bonus_for(rules.house, intent, innate[intent.ability], armour_of(sheet.items))
    defenses = {foe_id: foe.health for foe_id, foe in standing.items()}
    attempt = Attempt(throw_dice(die, intent.edge), innate, defenses)
    verdict = judge(rules.house, sum(attempt.dice.kept) + bonus.total, stakes, bonus.armour)
    wound = None
    if target is not None:
        wound = Wound(target, standing[target].name, harm(defenses[target], verdict.dealt))
    return Roll(attempt, bonus, stakes, verdict, harm(sheet.health, verdict.suffered), wound)
