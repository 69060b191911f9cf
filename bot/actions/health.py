"""Hurting, healing and resting, outside of any roll."""

from bot.actions.context.table import Report, Table
from bot.actions.context.transactions import writes
from rules import limits
from rules.events import Cause, HealthChanged, PartyRested
from rules.refusal import Refusal
from rules.sheets.sheet import require_alive, rested, with_health
from storage.records.characters import Character


def change_health(
    table: Table, character: Character, cause: Cause, change: int
) -> tuple[HealthChanged, Character]:
    before = character.sheet.health
    character = table.characters.save(character, with_health(character.sheet, before + change))
    after, maximum = character.sheet.health, character.sheet.max_health
    return HealthChanged(character.id, cause, abs(change), before, after, maximum), character


@writes
def hurt(table: Table, amount: int, who: str | None) -> Report[HealthChanged]:
    character = table.playable(who)
    require_alive(character.sheet, "be hurt")
    limits.within(amount, 1, limits.HEALTH, "The amount")
    return table.record_play(*change_health(table, character, "hurt", -amount))


@writes
def heal(table: Table, amount: int, who: str | None) -> Report[HealthChanged]:
    character = table.playable(who)
    if not table.is_gm:
        require_alive(character.sheet, "heal")
    limits.within(amount, 1, limits.HEALTH, "The amount")
    return table.record_play(*change_health(table, character, "heal", amount))


@writes
def rest(table: Table, who: str | None) -> Report[HealthChanged]:
    character = table.playable(who)
    regained = rested(character.sheet).health - character.sheet.health
    return table.record_play(*change_health(table, character, "rest", regained))


@writes
def rest_party(table: Table) -> Report[PartyRested]:
    table.require_gm()
    party = living_party(table)
    for character in party:
        table.characters.save(character, rested(character.sheet))
    return table.record(PartyRested(tuple(character.id for character in party)))


def living_party(table: Table) -> list[Character]:
    party = [seat.character for seat in table.characters.party() if not seat.character.sheet.dead]
    if not party:
        raise Refusal(
            "Nobody living is in this table's party. Players join it by playing here, "
            "or with /char use. If all have died, a GM can still /gm end-session attendees:all."
        )
    return party
