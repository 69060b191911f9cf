"""Counters and conditions, on a sheet or on the table."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from rules import limits
from rules.events import TableTracked, Tracked, TrackerEvent
from rules.ids import CharacterId, NameId, with_id
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset, Tracker
from rules.rulesets.trackers import (
    Trackers,
    counted_on,
    tracker_fault,
    with_standard,
    with_tracker,
    without_tracker,
)
from rules.sheets.sheet import trackers_of
from rules.text.matching import exactly, find
from storage.records.characters import Character


class TrackerOptions(NamedTuple):
    name: str
    value: int | None = None
    most: int | None = None
    modifier: int = 0
    ability: str | None = None
    until_rest: bool = False


class TrackerView(NamedTuple):
    game: Ruleset
    on_table: Trackers
    by_character: Sequence[tuple[Character, Trackers]]


@writes(Right.PLAY)
def add(table: Table, options: TrackerOptions, who: Who, *, on_table: bool) -> Report[TrackerEvent]:
    """Adding one that is there already replaces it."""
    if on_table and who:
        raise Refusal("A tracker is on the table or on a character. Give one of the two.")
    name, value, most, modifier, ability, until_rest = options
    tracker = Tracker(
        name,
        0 if value is None and most is not None else value,
        most,
        modifier,
        table.game.ability(ability).key if ability else None,
        until_rest=until_rest,
    )
    if problem := tracker_fault(tracker):
        raise Refusal(f"{tracker.name} {problem}")
    holder = None if on_table else table.subject(who)
    shown = shown_for(table, holder)
    if holder and exactly(name, table.game.trackers):
        raise Refusal(f"Every sheet has {tracker.name} in this game. Move it with /track change.")
    if len(with_tracker(shown, tracker)) > limits.TRACKERS:
        raise Refusal(f"Up to {limits.TRACKERS} trackers fit there. Make room with /track clear.")
    return _save(table, holder, next((it for it in shown if it.key == tracker.key), None), tracker)


@writes(Right.PLAY)
def change(table: Table, name: str, by: int, who: Who) -> Report[TrackerEvent]:
    holder, tracker = _named(table, name, who)
    return _save(table, holder, tracker, counted_on(tracker, by))


@writes(Right.ACT)
def change_from_card(
    table: Table, who: CharacterId | None, tracker_id: NameId, by: int
) -> Report[TrackerEvent]:
    holder = table.subject(who) if who else None
    if (tracker := with_id(tracker_id, shown_for(table, holder))) is None:
        raise Refusal("That tracker is gone. See the rest with /track show.")
    once = f"track:{table.caller.card_id}:{who}:{tracker_id}"
    if table.journal.has(once):
        raise Refusal(f"{tracker.name} has moved from that card already. Use the newest card.")
    return _save(table, holder, tracker, counted_on(tracker, by), once)


@writes(Right.PLAY)
def clear(table: Table, name: str, who: Who) -> Report[TrackerEvent]:
    holder, tracker = _named(table, name, who)
    return _save(table, holder, tracker, None)


@reads(Right.ANYONE)
def show(table: Table) -> TrackerView:
    party = {each.character.id: each.character for each in table.seats.party()}
    if own := table.played():
        party = {own.id: own} | party
    tracked = [(each, trackers_of(table.game, each.sheet)) for each in party.values()]
    return TrackerView(table.game, table.trackers.all(), [each for each in tracked if each[1]])


def shown_for(table: Table, holder: Character | None) -> Trackers:
    return trackers_of(table.game, holder.sheet) if holder else table.trackers.all()


def _named(table: Table, name: str, who: Who) -> tuple[Character | None, Tracker]:
    """With no character named, it is the caller's own or the table's."""
    character = table.subject(who) if who else table.played()
    own = shown_for(table, character) if character else ()
    shared = () if who else table.trackers.all()
    if not (own or shared):
        raise Refusal("There is no tracker to change. Start one with /track add.")
    tracker = find(name, with_standard(shared, own), "tracker")
    return table.subject(who) if tracker in own else None, tracker


def _save(
    table: Table,
    holder: Character | None,
    before: Tracker | None,
    after: Tracker | None,
    once: str | None = None,
) -> Report[TrackerEvent]:
    own = holder.sheet.trackers if holder else table.trackers.all()
    if after:
        own = with_tracker(own, after)
    elif before:
        own = without_tracker(own, before)
        after = exactly(before.name, table.game.trackers) if holder else None
    if holder is None:
        table.rights.require(Right.GM)
        table.trackers.keep(own)
        return table.record(TableTracked(before, after), once=once)
    holder = table.characters.save(holder, replace(holder.sheet, trackers=own))
    return table.record_play(Tracked(holder.id, before, after), holder, once=once)
