"""Whom the table is waiting for. No turn order is enforced."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import writes
from rules import limits
from rules.events import Called, Fixed, Nudged, Rolled
from rules.ids import EntryId
from rules.refusal import Refusal
from storage.records.characters import Character
from storage.records.foes import StoredFoe
from storage.records.journal import Entry, entry_of


class Nudge(NamedTuple):
    report: Report[Nudged]
    awaited: Sequence[Character]


def awaited_in_fight(table: Table, standing: Sequence[StoredFoe]) -> list[Character]:
    """Those who have rolled in it less often than whoever rolled most."""
    if not standing:
        return []
    rolls, party = table.journal.roll_counts(spawn_of(table, standing)), _players(table)
    most = max((rolls[each.id] for each in party), default=0)
    return [each for each in party if rolls[each.id] < most]


def awaited_by_call(table: Table, call_id: EntryId, call: Called) -> list[Character]:
    answered = {each.character for each in answers_to(table, call_id).values() if _counts(each)}
    asked = filter(None, map(table.characters.get, call.party)) if call.party else _players(table)
    return [each for each in asked if each.id not in answered and not each.sheet.dead]


def answers_to(table: Table, call_id: EntryId) -> dict[EntryId, Rolled | Fixed]:
    """Each as it was last judged."""
    judged = {
        entry.id: (table.journal.newest_fix(entry.id) or entry).event
        for entry in table.journal.marked(f"call:{call_id}:")
    }
    return {at: event for at, event in judged.items() if isinstance(event, Rolled | Fixed)}


def answer_key(table: Table, call_id: EntryId, character: Character) -> str:
    """What marks a new answer. A character has one, unless a GM has cancelled it."""
    key = f"call:{call_id}:{character.id}"
    earlier = [it for it in answers_to(table, call_id).values() if it.character == character.id]
    if any(map(_counts, earlier)):
        raise Refusal(f"{character.name} has made this roll already. A GM can Fix it.")
    if not earlier:
        return key
    table.characters.touch(character.id, character.sheet)  # so undo meets it before the cancelling
    return f"{key}:{table.caller.interaction_id}"


def require_only_answer(table: Table, roll: Entry, character: Character) -> None:
    """For a Fix, which would bring a cancelled answer back beside the one that replaced it."""
    verb, *ids = (roll.once or "").split(":")
    answers = answers_to(table, EntryId(int(ids[0]))) if verb == "call" else {}
    others = (each for at, each in answers.items() if at != roll.id and _counts(each))
    if any(each.character == character.id for each in others):
        raise Refusal(f"{character.name} has answered that call again since. Fix the newer roll.")


def _counts(answer: Rolled | Fixed) -> bool:
    return not (isinstance(answer, Fixed) and answer.cancelled)


def in_campaign(table: Table, awaited: Callable[[], Sequence[Character]]) -> list[str]:
    """For a card's small line, which a table sees only once it is claimed."""
    return [each.name for each in awaited()] if table.campaign else []


@writes(Right.GM)
def nudge(table: Table) -> Nudge:
    last = table.journal.newest_of(Nudged)
    wait = (last.time if last else 0) + limits.NUDGE_MINUTES * 60 - table.caller.now
    if wait > 0:
        raise Refusal(
            f"A table is nudged once in {limits.NUDGE_MINUTES} minutes. "
            f"Wait {ceil(wait / 60)} more."
        )
    standing, call = table.foes.standing(), table.journal.newest_of(Called)
    awaited = []
    since = max(table.sessions.began_after(), spawn_of(table, standing) if standing else 0)
    if call and isinstance(call.event, Called) and call.id > since:
        awaited = awaited_by_call(table, call.id, call.event)
    if not (awaited := awaited or awaited_in_fight(table, standing)):
        raise Refusal("Nobody is awaited: no call is unanswered, and nobody is behind in a fight.")
    return Nudge(table.record(Nudged(tuple(each.id for each in awaited))), awaited)


def _players(table: Table) -> list[Character]:
    party = (member.character for member in table.seats.party())
    return [each for each in party if not (each.sheet.dead or each.sheet.ally)]


def spawn_of(table: Table, standing: Sequence[StoredFoe]) -> int:
    return entry_of(table.connection, standing[0].state.encounter) or 0
