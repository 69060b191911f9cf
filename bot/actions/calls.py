"""Rolls that a GM calls for, in the open or hidden, and the players' answers."""

import dataclasses
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.actions.awaited import answer_key, answers_to, awaited_by_call, in_campaign
from bot.actions.campaigns import offers_claim
from bot.actions.characters import characters_named
from bot.actions.context.audience import THE_CHANNEL, as_seen
from bot.actions.context.reports import Cast, Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from bot.actions.health import EVERYONE
from bot.actions.rolls import record_roll
from rules.events import Called, Event, Fixed, Revealed, Rolled
from rules.ids import CharacterId, EntryId
from rules.play.checks import Edge, Intent, Stakes
from rules.play.rolls import resolve
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import require_alive
from rules.sheets.typed_items import ItemChoice, named_items
from rules.text.cleaning import clean_note
from rules.text.english import short_series
from rules.text.matching import is_word
from storage.records.characters import Character
from storage.records.journal import Audience, Entry


class CallOptions(NamedTuple):
    ability: str
    difficulty: str
    dangerous: bool = False
    note: str | None = None
    who: str | None = None
    hidden: bool = False


class CallPrompt(NamedTuple):
    game: Ruleset
    call_id: EntryId
    call: Called
    character: Character


class Results(NamedTuple):
    call: Entry
    rolls: Sequence[tuple[EntryId, Rolled | Fixed]]  # each as it was last judged
    awaited: Sequence[str]
    cast: Cast


@writes(Right.GM)
def call(table: Table, options: CallOptions) -> Report[Called]:
    if options.hidden and options.dangerous:
        raise Refusal("A hidden call cannot be dangerous, as lost health is public. Choose one.")
    game, offer = table.game, offers_claim(table)
    key, score = game.ability(options.ability).key, game.difficulty(options.difficulty)
    called = Called(_named(table, options.who), key, score, options.dangerous)
    audience: Audience = "gms" if options.hidden else "table"
    report = table.record(called, note=clean_note(options.note), audience=audience)
    awaited = (
        []
        if called.party
        else in_campaign(table, partial(awaited_by_call, table, report.entry_id, called))
    )
    return dataclasses.replace(
        report, event=_as_called(called, audience), awaited=awaited, offers_claim=offer
    )


@reads(Right.ACT)
def prepare_answer(table: Table, call_id: EntryId) -> CallPrompt:
    entry, called = _open_call(table, call_id)
    character, _ = _answerer(table, call_id, called, None)
    return CallPrompt(table.game, call_id, _as_called(called, entry.audience), character)


@writes(Right.ACT)
def answer(
    table: Table,
    call_id: EntryId,
    who: Who = None,
    items: ItemChoice | None = None,
    modifier: int = 0,
    edge: Edge | None = None,
) -> Report[Event]:
    entry, called = _open_call(table, call_id)
    character, once = _answerer(table, call_id, called, who)
    intent = Intent(
        called.ability, named_items(table.game, items, character.sheet.items), modifier, edge
    )
    rolled = resolve(
        table.rules, character.sheet, intent, Stakes(called.difficulty, called.dangerous), table.die
    )
    report: Report[Event] = record_roll(
        table, character, rolled, once=once, audience=entry.audience
    )
    seen = as_seen(report.event, entry.audience, THE_CHANNEL)
    assert seen
    awaited = in_campaign(table, partial(awaited_by_call, table, call_id, called))
    # The GM's note is shown, but is never stored in another person's entry.
    return dataclasses.replace(report, event=seen, note=entry.note, awaited=awaited)


@reads(Right.GM)
def results(table: Table, call_id: EntryId) -> Results:
    return _results(table, call_id)


@writes(Right.GM)
def reveal(table: Table, call_id: EntryId) -> Results:
    found = _results(table, call_id)
    if found.call.audience == "table":
        raise Refusal("That call has been revealed already. See it with /log.")
    for entry_id in (call_id, *(roll_id for roll_id, _ in found.rolls)):
        table.journal.reveal(entry_id)
    table.record(Revealed(call_id))
    return found


def _results(table: Table, call_id: EntryId) -> Results:
    entry, called = _call(table, call_id)
    rolls = list(answers_to(table, call_id).items())
    is_open = table.sessions.began_after() < call_id
    awaited = [each.name for each in awaited_by_call(table, call_id, called)] if is_open else []
    return Results(entry, rolls, awaited, table.cast_for(called, *(event for _, event in rolls)))


def _named(table: Table, who: str | None) -> tuple[CharacterId, ...]:
    if not who or is_word(who, EVERYONE):
        return ()
    characters = characters_named(table, who)
    for character in characters:
        require_alive(character.sheet, "roll")
    return tuple(each.id for each in characters)


def _as_called(called: Called, audience: Audience) -> Called:
    seen = as_seen(called, audience, THE_CHANNEL)
    assert isinstance(seen, Called)
    return seen


def _call(table: Table, call_id: EntryId) -> tuple[Entry, Called]:
    entry = table.journal.get(call_id)
    if entry is None or entry.status == "undone" or not isinstance(entry.event, Called):
        raise Refusal("That call is no longer open here. Use /roll, or ask the GM to call again.")
    return entry, entry.event


def _open_call(table: Table, call_id: EntryId) -> tuple[Entry, Called]:
    entry, called = _call(table, call_id)
    if table.sessions.began_after() > call_id:
        raise Refusal("That call closed when its session ended. Nothing was rolled.")
    if called.ability not in table.game.ability_names:
        raise Refusal("The game has changed since that call. Ask the GM to call again.")
    return entry, called


def _answerer(table: Table, call_id: EntryId, called: Called, who: Who) -> tuple[Character, str]:
    """Whom the caller plays, unless the call names just one other of theirs, and the `once`."""
    character = table.subject(who)
    if called.party and character.id not in called.party:
        user_id = table.caller.user_id
        own = [
            each
            for each in awaited_by_call(table, call_id, called)
            if each.owner_id == user_id
            or (each.sheet.ally and table.rights.reaches(Right.ACT, each))
        ]
        if who is not None or len(own) != 1:
            asked = short_series(list(table.cast_for(called).names.values()))
            raise Refusal(f"That call is for {asked or 'others'}, and you play {character.name}.")
        character = own[0]
    once = answer_key(table, call_id, character)
    require_alive(character.sheet, "roll")
    return character, once
