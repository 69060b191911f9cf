"""Taking back the newest change, and putting it back again."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.actions.context.audience import THE_CHANNEL, as_seen
from bot.actions.context.caller import Caller
from bot.actions.context.delving import DelveView
from bot.actions.context.questions import answer_once
from bot.actions.context.reports import Cast
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import writes
from bot.actions.rewinding import BY_HAND, changed_since, is_whole, put_back, take_back
from rules import limits
from rules.events import Adopted, Created, Event, ItemGiven, Redid, Rolled, Undid
from rules.ids import EntryId
from rules.refusal import Refusal
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet
from storage.engine.threads import Connection
from storage.records.foes import StoredFoe
from storage.records.journal import Entry, entry_of, mark_unseen
from storage.records.pending import mark_unanswered


class Rewound(NamedTuple):
    """How things stand after an undo or a redo."""

    entry: Entry
    is_secret: bool
    cast: Cast
    undo_id: EntryId | None  # None after a redo
    sheets: Sequence[Sheet]
    standing: Sequence[StoredFoe]  # empty unless a foe was restored
    pile: Items  # likewise
    delve: DelveView | None


class UndoQuestion(NamedTuple):
    entry: Entry
    cast: Cast
    doubt: Literal["removes", "not_newest", "old"]


class Blocked(NamedTuple):
    """The newest change here cannot be undone, because of a later one at another table."""

    entry: Entry
    cast: Cast
    later: Event | None  # only for a GM there, since that channel may be private
    later_channel_id: int


@writes(Right.ANYONE)
def undo(table: Table) -> Rewound | UndoQuestion | Blocked:
    """At once only if there is no doubt what is meant."""
    entry = _undoable(table)
    if blocked := _blocked(table, entry):
        return blocked
    if isinstance(entry.event, Created):
        return UndoQuestion(entry, table.cast_for(entry.event), "removes")
    if entry != table.journal.newest():
        return UndoQuestion(entry, table.cast_for(entry.event), "not_newest")
    if table.caller.now - entry.time >= limits.UNDO_AT_ONCE_MINUTES * 60:
        return UndoQuestion(entry, table.cast_for(entry.event), "old")
    return _undo(table, entry)


@writes(Right.ANYONE)
def confirm(table: Table, entry_id: EntryId) -> Rewound | Blocked:
    newest = table.journal.newest_change()
    if newest is None or newest.id != entry_id:
        raise Refusal("That is no longer the newest change here. Use /undo again.")
    entry = _undoable(table)
    answer_once(table.connection, table.caller)
    return _blocked(table, entry) or _undo(table, entry)


@writes(Right.ANYONE)
def redo(table: Table, undo_id: EntryId) -> Rewound:
    entry = _undone_by(table, undo_id)
    if entry is None:
        raise Refusal("Something has changed or been erased since, so that cannot be redone.")
    _require_right(table, entry)
    put_back(table, entry, undo_id)
    table.record(Redid(entry.id), audience=entry.audience)
    return _rewound(table, entry, None)


async def withdraw(caller: Caller) -> None:
    """Discord told the caller that their action failed, so they will try it again."""

    def work(connection: Connection) -> None:
        if (entry_id := entry_of(connection, caller.interaction_id)) is None:
            return
        mark_unseen(connection, entry_id)
        table = Table(connection, caller, Right.ANYWHERE)
        if entry := table.journal.get(entry_id):
            _withdraw(table, entry)

    try:
        await caller.database.write(work)
    except Refusal:
        await caller.database.write(lambda db: mark_unseen(db, caller.recorded or EntryId(0)))


def _withdraw(table: Table, entry: Entry) -> None:
    if isinstance(entry.event, Undid):
        if undone := _undone_by(table, entry.id):
            put_back(table, undone, entry.id)
    elif entry.status == "noted" and isinstance(entry.event, Rolled):
        if not table.journal.newest_fix(entry.id):
            table.journal.mark(entry.id, "undone")
    elif entry == table.journal.newest_change() and not _blocked(table, entry):
        take_back(table, entry, lambda: entry.id)
        mark_unanswered(table.connection, table.caller.card_id)


def _undoable(table: Table) -> Entry:
    entry = table.journal.newest_change()
    if entry is None:
        raise Refusal("There is nothing to undo at this table. See what happened with /log.")
    _require_right(table, entry)
    if not is_whole(table, entry):
        raise Refusal(
            f"The newest change here is over {limits.UNDO_DAYS} days old, or was erased at "
            f"someone's request, so it cannot be undone. Use {BY_HAND}."
        )
    return entry


def _require_right(table: Table, entry: Entry) -> None:
    """A gift is its giver's to take back, whoever received it."""
    changed = {record for kind, record, _ in table.journal.changes(entry.id) if kind == "character"}
    if isinstance(entry.event, ItemGiven):
        changed.discard(entry.event.recipient)
    if isinstance(entry.event, Adopted) and entry.actor_id == table.caller.user_id:
        changed.clear()  # or its taker could not redo it
    characters = (table.characters.get(it) or table.characters.ownership(it) for it in changed)
    table.rights.require_over_entry(entry, filter(None, characters))


def _blocked(table: Table, entry: Entry) -> Blocked | None:
    if (found := changed_since(table, entry.id, undos_too=False)) is None:
        return None
    later, channel_id = found
    seen = later.event if table.rights.runs(table.campaigns.at(channel_id)) else None
    return Blocked(entry, table.cast_for(entry.event, seen or entry.event), seen, channel_id)


def _undo(table: Table, entry: Entry) -> Rewound:
    undo_id = take_back(
        table, entry, lambda: table.record(Undid(entry.id), audience=entry.audience).entry_id
    )
    return _rewound(table, entry, undo_id)


def _undone_by(table: Table, undo_id: EntryId) -> Entry | None:
    """The entry that the undo took back, if nothing stands in the way of a redo."""
    undid = table.journal.newest_in_effect()
    if undid is None or undid.id != undo_id or not isinstance(undid.event, Undid):
        return None
    entry = table.journal.get(undid.event.entry)
    if entry is None or None in (entry.actor_id, undid.actor_id) or not is_whole(table, entry):
        return None
    erased = set(entry.event.characters) - table.cast_for(entry.event).names.keys()
    repeated = entry.once and table.journal.has(entry.once)
    return None if erased or repeated or changed_since(table, undo_id, undos_too=True) else entry


def _rewound(table: Table, entry: Entry, undo_id: EntryId | None) -> Rewound:
    changes = table.scope.changes
    kinds, delve = {kind for kind, _ in changes}, table.delve_view()
    seen = as_seen(entry.event, entry.audience, THE_CHANNEL)
    return Rewound(
        entry._replace(event=seen or entry.event),
        seen is None,
        table.cast_for(entry.event),
        undo_id,
        [now for _, now in changes.values() if isinstance(now, Sheet)],
        table.foes.standing() if "foe" in kinds or delve else (),
        table.pile.items() if "pile" in kinds and not delve else (),
        delve,
    )
