"""Hurting, healing and resting, outside of any roll."""

from msgspec.structs import replace

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import writes
from rules import limits
from rules.events import Cause, HealthChanged, PartyRested
from rules.play.health import Step, StepKind
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet, require_alive
from storage.records.characters import Character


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


def change_health(
    table: Table, character: Character, cause: Cause, amount: int
) -> tuple[HealthChanged, Character]:
    limits.within(amount, 1, limits.HEALTH, "The amount")
    kind: StepKind = "damage" if cause in ("hurt", "strike") else "heal"
    if cause == "heal" and table.rights.is_gm:
        kind = "revive"
    else:
        require_alive(character.sheet, _DEEDS[cause])
    after = take_step(table, character, kind, amount)
    event = HealthChanged(character.id, cause, amount, character.sheet.health, after.sheet.health)
    return event, after


_DEEDS = {"hurt": "be hurt", "strike": "be struck", "heal": "heal", "rest": "rest"}


@writes(Right.PLAY)
def hurt(table: Table, amount: int, who: Who) -> Report[HealthChanged]:
    return table.record_play(*change_health(table, table.subject(who), "hurt", amount))


@writes(Right.PLAY)
def heal(table: Table, amount: int, who: Who) -> Report[HealthChanged]:
    return table.record_play(*change_health(table, table.subject(who), "heal", amount))


@writes(Right.PLAY)
def rest(table: Table, who: Who) -> Report[HealthChanged]:
    character = table.subject(who)
    return table.record_play(*change_health(table, character, "rest", character.sheet.max_health))


@writes(Right.GM)
def rest_party(table: Table) -> Report[PartyRested]:
    party = [each for each in living_party(table) if table.rights.reaches(Right.GM, each)]
    for character in party:
        take_step(table, character, "heal", character.sheet.max_health)
    return table.record(PartyRested(tuple(character.id for character in party)))


def living_party(table: Table) -> list[Character]:
    party = [each.character for each in table.seats.party() if not each.character.sheet.dead]
    if not party:
        raise Refusal(
            "Nobody living is in this table's party. Players join it by playing here, "
            "or with /char use."
        )
    return party
