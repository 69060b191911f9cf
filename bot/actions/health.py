"""Hurting, healing and resting, outside of any roll."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import writes
from bot.actions.on_delve import require_not_delving
from rules import limits
from rules.dice.amounts import Amount, rolled_amount
from rules.events import Cause, Event, HealthChanged, PartyHealthChanged, PartyRested
from rules.play.health import Step, StepKind
from rules.refusal import Refusal
from rules.rulesets.trackers import after_rest
from rules.sheets.items import armour_of
from rules.sheets.sheet import Sheet, require_alive
from rules.text.matching import is_word
from storage.records.characters import Character

EVERYONE = "all"


def take_step(table: Table, character: Character, kind: StepKind, amount: int) -> Character:
    """The one way that a character's health moves, so that a Fix can replay all of it."""
    sheet = character.sheet
    step = Step(kind, amount, sheet.max_health)
    health = table.health.take(("character", character.id), step, sheet.health)
    table.characters.touch(character.id, sheet)
    return table.characters.save(character, replace(sheet, health=health))


def save_with_maximum(table: Table, character: Character, sheet: Sheet) -> Character:
    """For a level or an edit, which may have moved the maximum, and health with it."""
    before = character.sheet
    if sheet.max_health != before.max_health:
        step = Step("heal", max(0, sheet.health - before.health), sheet.max_health)
        table.health.take(("character", character.id), step, before.health)
    return table.characters.save(character, sheet)


def amount_from(table: Table, text: str) -> Amount:
    return rolled_amount(text, table.die, 0, limits.HEALTH)


def change_health(
    table: Table, character: Character, cause: Cause, amount: Amount, foe: str = ""
) -> tuple[HealthChanged, Character]:
    sheet = character.sheet
    kind: StepKind = "damage" if cause in ("hurt", "strike") else "heal"
    if cause == "heal" and table.rights.is_gm:
        kind = "revive"
    else:
        require_alive(sheet, _DEEDS[cause])
    absorbed = min(amount.total, armour_of(sheet.items)) if cause == "strike" else 0
    after = take_step(table, character, kind, amount.total - absorbed)
    if cause == "rest":
        rested = replace(after.sheet, trackers=after_rest(sheet.trackers))
        after = table.characters.save(after, rested)
    event = HealthChanged(
        *(character.id, cause, amount.total - absorbed, sheet.health, after.sheet.health, foe),
        dice=amount if amount.dice else None,
        absorbed=absorbed,
        eased=after.sheet.trackers != sheet.trackers,
    )
    return event, after


def change_party_health(
    table: Table, cause: Cause, amount: Amount, foe: str = ""
) -> Report[PartyHealthChanged]:
    """One roll of the dice serves for all."""
    table.rights.require(Right.GM)
    party = _in_reach(table)
    if cause == "heal":
        require_not_delving(table, "heal", *party)
    return table.record(together(change_health(table, each, cause, amount, foe) for each in party))


def together(results: Iterable[tuple[HealthChanged, Character]]) -> PartyHealthChanged:
    changes = tuple(change for change, _ in results)
    return PartyHealthChanged(tuple(each.character for each in changes), changes)


def means_the_party(table: Table, who: Who) -> bool:
    return isinstance(who, str) and is_word(who, EVERYONE) and not table.characters.named(EVERYONE)


def rest_one(table: Table, character: Character) -> tuple[HealthChanged, Character]:
    dice = table.game.rest
    amount = amount_from(table, dice) if dice else Amount(character.sheet.max_health)
    return change_health(table, character, "rest", amount)


def _in_reach(table: Table) -> list[Character]:
    if party := [each for each in living_party(table) if table.rights.reaches(Right.GM, each)]:
        return party
    raise Refusal("Nobody in this party is yours to change as GM, until their players play here.")


_DEEDS = {"hurt": "be hurt", "strike": "be struck", "heal": "heal", "rest": "rest"}


@writes(Right.PLAY)
def adjust(table: Table, cause: Literal["hurt", "heal"], amount: str, who: Who) -> Report[Event]:
    if means_the_party(table, who):
        return change_party_health(table, cause, amount_from(table, amount))
    character = table.subject(who)
    if cause == "heal":
        require_not_delving(table, "heal", character)
    return table.record_play(*change_health(table, character, cause, amount_from(table, amount)))


@writes(Right.PLAY)
def rest(table: Table, who: Who) -> Report[HealthChanged]:
    character = table.subject(who)
    require_not_delving(table, "rest", character)
    return table.record_play(*rest_one(table, character))


@writes(Right.GM)
def rest_party(table: Table) -> Report[Event]:
    party, trackers = _in_reach(table), table.trackers.all()
    require_not_delving(table, "rest", *party)
    rested = together(rest_one(table, each) for each in party)
    if eased := after_rest(trackers) != trackers:
        table.trackers.keep(after_rest(trackers))
    if table.game.rest:
        return table.record(replace(rested, eased=eased))
    return table.record(PartyRested(rested.party, eased or any(it.eased for it in rested.changes)))


def living_party(table: Table) -> list[Character]:
    party = [each.character for each in table.seats.party() if not each.character.sheet.dead]
    if not party:
        raise Refusal(
            "Nobody living is in this table's party. Players join it by playing here, "
            "or with /char use."
        )
    return party
