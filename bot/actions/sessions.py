"""The party, and the end of a session."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.actions.characters import SheetView, characters_named, view_of
from bot.actions.context.caller import Caller
from bot.actions.context.reports import Cast, Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, reads_at_length, steps, writes
from bot.actions.health import EVERYONE, living_party
from bot.actions.levels import count_session
from bot.actions.on_delve import delves_of
from rules.events import Dismissed, SessionEnded, StoryNoted
from rules.ids import CharacterId
from rules.play.recap import Recap, recap
from rules.refusal import Refusal
from rules.text.cleaning import clean_note
from rules.text.matching import is_word
from storage.records.characters import Character
from storage.records.journal import Entry, Journal
from storage.records.scope import Scope
from storage.records.sessions import Sessions


class Checklist(NamedTuple):
    session: int
    party: Sequence[Character]
    played: set[CharacterId]


class SessionRecap(NamedTuple):
    report: Report[SessionEnded]
    recap: Recap
    cast: Cast
    elsewhere: Sequence[Recap]  # of the campaign's other tables, which the card gives as totals


@reads(Right.ANYONE)
def party(table: Table) -> list[SheetView]:
    return [view_of(table, member.character) for member in table.seats.party()]


@writes(Right.GM)
def dismiss(table: Table, who: str) -> Report[Dismissed]:
    character = table.look_up(who)
    if (seat := table.seats.state(character.id)) is None:
        raise Refusal(f"{character.name} is not in this table's party. See who is with /gm party.")
    if character.id in delves_of(table, character.owner_id):
        raise Refusal(f"{character.name} is on a delve. End that first: /delve shows Leave.")
    table.seats.change(character.id, seat, None)
    return table.record(Dismissed(character.id), character)


@reads_at_length(Right.GM)
def checklist(table: Table) -> Checklist:
    present = session_party(table) or living_party(table)
    played = {character.id for character in present if character.sheet.dead}
    for scope in (table.scope, *_other_tables(table)):
        played |= Journal(scope).rollers_since(Sessions(scope).began_after())
    return Checklist(table.sessions.in_play(table.campaign), present, played)


@writes(Right.ANYONE)
def note_story(table: Table, text: str) -> Report[StoryNoted]:
    if not (note := clean_note(text)):
        raise Refusal("A note needs some words.")
    return table.record(StoryNoted(), note=note)


@steps(Right.GM)
async def end_session(
    caller: Caller, attendees: str | Sequence[CharacterId], session: int | None = None
) -> SessionRecap:
    """`session` is the one that a checklist was made for."""
    return await _recap(await _count_session(attendees, session).run(caller)).run(caller)


def session_party(table: Table) -> list[Character]:
    """The living, and those who died in this session."""
    seated = (member.character for member in table.seats.party())
    in_reach = (each for each in seated if table.rights.reaches(Right.GM, each))
    return [character for character in in_reach if _could_have_played(table, character)]


@writes(Right.GM)
def _count_session(
    table: Table, attendees: str | Sequence[CharacterId], session: int | None
) -> Report[SessionEnded]:
    number = table.sessions.in_play(table.campaign)
    if session not in (None, number):
        raise Refusal(f"Session {session} has been ended already. See it with /log.")
    present = _attendees(table, attendees)
    earned = count_session(table, present)
    for character in present:
        table.seats.sit(character.id)
    report = table.record(SessionEnded(tuple(each.id for each in present), number, earned))
    table.sessions.end(report.entry_id, number)
    return report


def _attendees(table: Table, attendees: str | Sequence[CharacterId]) -> list[Character]:
    chosen: Sequence[CharacterId]
    if not isinstance(attendees, str):
        chosen = attendees
    elif is_word(attendees, EVERYONE):
        return session_party(table) if table.seats.party() else living_party(table)
    else:
        chosen = [each.id for each in characters_named(table, attendees)]
    if not chosen:
        raise Refusal("Name at least one character who played, or use attendees:all.")
    present = list({each.id: each for each in map(table.subject, chosen)}.values())
    if absent := [each for each in present if not _could_have_played(table, each)]:
        raise Refusal(f"{absent[0].name} was dead before this session began. Leave them out.")
    return present


def _could_have_played(table: Table, character: Character) -> bool:
    if not character.sheet.dead:
        return True
    return table.health.was_alive_after(character.id, table.sessions.began_after())


@reads_at_length(Right.GM)
def _recap(table: Table, report: Report[SessionEnded]) -> SessionRecap:
    def recap_at(scope: Scope) -> Recap:
        began = Sessions(scope).began_after(report.entry_id)
        return recap_of(Journal(scope).between(began, report.entry_id))

    story, elsewhere = recap_at(table.scope), list(map(recap_at, _other_tables(table)))
    return SessionRecap(report, story, cast_of(table, story, report.event.party), elsewhere)


def recap_of(entries: Iterable[Entry]) -> Recap:
    told = (each for each in entries if each.status != "undone" and each.audience == "table")
    return recap((entry.id, entry.event, entry.note) for entry in told)


def cast_of(table: Table, story: Recap, party: Iterable[CharacterId]) -> Cast:
    rollers = (roll.character for roll in (story.best, story.worst) if roll)
    return Cast(table.game, table.characters.names([*party, *story.deaths, *rollers]))


def _other_tables(table: Table) -> list[Scope]:
    channels = table.campaigns.channels(table.campaign.id) if table.campaign else ()
    return [table.scope_at(each) for each in channels if each != table.caller.channel_id]
