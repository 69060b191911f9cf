"""The party, the end of a session, and the log."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.characters import SheetView, view_of
from bot.actions.context.caller import Action, Caller
from bot.actions.context.table import Report, Table
from bot.actions.context.transactions import reads, reads_at_length, writes
from bot.actions.health import living_party
from rules import limits
from rules.events import Dismissed, SessionEnded, characters_in
from rules.play.recap import Recap, recap
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import after_session
from rules.text.lists import split_list
from rules.text.matching import is_word
from storage.records.characters import Character
from storage.records.journal import Entry

EVERYONE = "all"


class Checklist(NamedTuple):
    session: int
    party: Sequence[Character]
    rolled: set[int]


class Log(NamedTuple):
    game: Ruleset
    session: int
    sessions: int
    entries: Sequence[Entry]
    names: dict[int, str]


class SessionRecap(NamedTuple):
    report: Report[SessionEnded]
    recap: Recap
    names: dict[int, str]


@reads
def party(table: Table) -> list[SheetView]:
    return [view_of(table, seat.character) for seat in table.characters.party()]


@writes
def dismiss(table: Table, who: str) -> Report[Dismissed]:
    table.require_gm()
    character = table.look_up(who)
    if all(seat.character.id != character.id for seat in table.characters.party()):
        raise Refusal(f"{character.name} is not in this table's party. See who is with /gm party.")
    table.characters.unseat(character.id)
    return table.record(Dismissed(character.id), character)


@reads
def checklist(table: Table) -> Checklist:
    table.require_gm()
    ends = table.journal.session_ends()
    rolled = table.journal.rollers_since(ends[-1] if ends else 0)
    return Checklist(len(ends) + 1, living_party(table), rolled)


def end_session(attendees: str | Sequence[int], session: int | None = None) -> Action[SessionRecap]:
    """`session` is the one that a checklist was made for."""

    async def action(caller: Caller) -> SessionRecap:
        report = await _count_session(attendees, session)(caller)
        return await _recap(report)(caller)

    return action


@writes
def _count_session(
    table: Table, attendees: str | Sequence[int], session: int | None
) -> Report[SessionEnded]:
    table.require_gm()
    number = len(table.journal.session_ends()) + 1
    if session not in (None, number):
        raise Refusal(f"Session {session} has been ended already. See it with /log.")
    present = _attendees(table, attendees)
    earned = []
    for character in present:
        sheet = after_session(table.game, character.sheet)
        table.characters.save(character, sheet)
        table.characters.seat(character.id, None, None)
        if sheet.unspent_levels > character.sheet.unspent_levels:
            earned.append(character.id)
    return table.record(SessionEnded(number, tuple(each.id for each in present), tuple(earned)))


def _attendees(table: Table, attendees: str | Sequence[int]) -> list[Character]:
    chosen: Sequence[str | int]
    if not isinstance(attendees, str):
        chosen = attendees
    elif is_word(attendees, EVERYONE):
        seats = table.characters.party()
        wiped_out = seats and all(seat.character.sheet.dead for seat in seats)
        return [] if wiped_out else living_party(table)
    else:
        chosen = split_list(attendees, [seat.character for seat in table.characters.party()])
    if not chosen:
        raise Refusal("Name at least one character who played, or use attendees:all.")
    return list({each.id: each for each in map(table.look_up, chosen)}.values())


@reads_at_length
def _recap(table: Table, report: Report[SessionEnded]) -> SessionRecap:
    log = _log(table, report.event.number)
    standing = ((entry.id, entry.event) for entry in log.entries if entry.status != "undone")
    return SessionRecap(report, recap(standing), log.names)


@reads_at_length
def log(table: Table, session: int | None) -> Log:
    return _log(table, session)


def _log(table: Table, session: int | None) -> Log:
    sessions = len(table.journal.session_ends()) + 1
    session = sessions if session is None else limits.within(session, 1, sessions, "The session")
    entries = table.journal.session(session)
    names = table.characters.names(each for entry in entries for each in characters_in(entry.event))
    return Log(table.game, session, sessions, entries, names)
