"""Spending an earned level."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.health import save_with_maximum
from bot.actions.rolls import ability_with_id
from rules.events import Levelled
from rules.ids import CharacterId, NameId
from rules.refusal import Refusal
from rules.rulesets.schema import Ability, Gain, Ruleset
from rules.sheets.levels import after_session, levelled, require_earned_level
from storage.records.characters import Character


class LevelPrompt(NamedTuple):
    game: Ruleset
    character: Character
    abilities: Sequence[Ability]


def count_session(
    table: Table, party: Iterable[Character], *, delved: bool = False
) -> tuple[CharacterId, ...]:
    """Returns the living who earned a level by it."""
    earned = []
    for character in party:
        sheet = after_session(table.game, character.sheet, delved=delved)
        table.characters.save(character, sheet)
        if sheet.unspent_levels > character.sheet.unspent_levels and not sheet.dead:
            earned.append(character.id)
    return tuple(earned)


@reads(Right.KEEP)
def ask(table: Table, character_id: CharacterId | None) -> LevelPrompt:
    """With no id: the caller's character here, or another of theirs in the party that is due."""
    character = table.subject(character_id)
    if character_id is None:
        party = (member.character for member in table.seats.party())
        own = [character, *(each for each in party if each.owner_id == character.owner_id)]
        due = (each for each in own if each.sheet.unspent_levels and not each.sheet.dead)
        character = next(due, character)
    require_earned_level(table.game, character.sheet)
    return LevelPrompt(table.game, character, table.game.abilities)


@writes(Right.KEEP)
def level_up(
    table: Table, ability_name: str, gain: Gain | None, who: str | None
) -> Report[Levelled] | LevelPrompt:
    character, ability = table.subject(who), table.game.ability(ability_name)
    if gain is None and len(table.game.levels.gains) > 1:
        require_earned_level(table.game, character.sheet)
        return LevelPrompt(table.game, character, [ability])
    return _level_up(table, character, ability, gain)


@writes(Right.KEEP)
def level_up_from_card(
    table: Table, who: CharacterId, from_level: int, ability_id: NameId, gain: Gain | None
) -> Report[Levelled]:
    character = table.subject(who)
    if character.sheet.level != from_level:
        raise Refusal(f"{character.name} has spent that level already. See /char show.")
    return _level_up(table, character, ability_with_id(table.game, ability_id), gain)


def _level_up(
    table: Table, character: Character, ability: Ability, gain: Gain | None
) -> Report[Levelled]:
    gain = gain or next(iter(table.game.levels.gains), None)
    sheet = levelled(table.game, character.sheet, ability.key, gain)
    hardier = sheet.max_health - character.sheet.max_health > (gain == "health")
    score = sheet.abilities[ability.key]
    event = Levelled(character.id, sheet.level, ability.key, score, gain, hardier)
    return table.record_seated(event, save_with_maximum(table, character, sheet))
