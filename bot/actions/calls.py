"""Rolls that a GM calls for, and the players' answers."""

import dataclasses
from typing import NamedTuple

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from bot.actions.rolls import record_roll
from rules.events import Called, Rolled
from rules.ids import EntryId
from rules.play.checks import Stakes
from rules.play.rolls import Intent, resolve
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import require_alive
from rules.sheets.typed_items import ItemChoice, named_items
from rules.text.cleaning import clean_note
from storage.records.characters import Character


class CallPrompt(NamedTuple):
    game: Ruleset
    call_id: EntryId
    call: Called
    character: Character


@writes(Right.GM)
def call(
    table: Table, ability: str, difficulty: str, dangerous: bool, note: str | None
) -> Report[Called]:
    key, score = table.game.ability(ability).key, table.game.difficulty(difficulty)
    return table.record(Called(key, score, dangerous), note=clean_note(note))


@reads(Right.PLAY)
def prepare_answer(table: Table, call_id: EntryId) -> CallPrompt:
    called, _, character = _open_call(table, call_id, None)
    return CallPrompt(table.game, call_id, called, character)


@writes(Right.PLAY)
def answer(
    table: Table,
    call_id: EntryId,
    who: Who = None,
    items: ItemChoice | None = None,
    modifier: int = 0,
) -> Report[Rolled]:
    called, note, character = _open_call(table, call_id, who)
    intent = Intent(called.ability, named_items(table.game, items, character.sheet.items), modifier)
    stakes = Stakes(called.difficulty, called.dangerous)
    rolled = resolve(table.rules, character.sheet, intent, stakes, table.die)
    report = record_roll(table, character, rolled, once=_answer_key(call_id, character))
    # The GM's note is shown, but is never stored in another person's entry.
    return dataclasses.replace(report, note=note)


def _open_call(table: Table, call_id: EntryId, who: Who) -> tuple[Called, str, Character]:
    entry = table.journal.get(call_id)
    if entry is None or entry.status == "undone" or not isinstance(entry.event, Called):
        raise Refusal("That call is no longer open here. Use /roll, or ask the GM to call again.")
    if max(table.journal.session_ends(), default=0) > call_id:
        raise Refusal("That call closed when its session ended. Nothing was rolled.")
    if entry.event.ability not in table.game.ability_names:
        raise Refusal("The game has changed since that call. Ask the GM to call again.")
    character = table.subject(who)
    if table.journal.has(_answer_key(call_id, character)):
        raise Refusal(f"{character.name} has made this roll already. A GM can Fix it.")
    require_alive(character.sheet, "roll")
    return entry.event, entry.note, character


def _answer_key(call_id: EntryId, character: Character) -> str:
    return f"call:{call_id}:{character.id}"
