"""Putting records back by an entry's patches: the one mechanism of undo and redo."""

from collections.abc import Callable
from typing import Any

from bot.actions.characters import require_free_name, require_room
from bot.actions.context.table import Table
from rules.events import ALWAYS_UNDOABLE, Adopted, Called, Erased, ItemGiven, Offered
from rules.ids import EntryId
from rules.refusal import Refusal
from rules.sheets.items import unknown_tags
from rules.sheets.sheet import Sheet, misfit
from storage.records.health_steps import Creature
from storage.records.journal import Entry
from storage.records.owners import Holder, Owners
from storage.records.patches import patched
from storage.records.pile import Heap
from storage.records.scope import Store

BY_HAND = "/char heal, /char hurt, /item, /gm edit or /encounter edit"


def take_back(table: Table, entry: Entry, record: Callable[[], EntryId]) -> EntryId:
    """`record` writes the undo's own entry, once the records are back."""
    creatures = _rewind(table, entry.id)
    undo_id = record()
    table.journal.mark(entry.id, "undone", undo_id)
    for creature in creatures:
        table.health.void(creature, entry.id, undo_id)
    return undo_id


def put_back(table: Table, entry: Entry, undo_id: EntryId) -> None:
    """An undo's own patches are those that reverse it."""
    for creature in _rewind(table, undo_id):
        table.health.restore(creature, undo_id)
    table.journal.mark(undo_id, "undone")
    table.journal.mark(entry.id, "stands")


def is_whole(table: Table, entry: Entry) -> bool:
    """Whether its patches have neither expired nor been erased."""
    changes, event = table.journal.changes(entry.id), entry.event
    if isinstance(event, Adopted):
        return any(kind == "owner" for kind, *_ in changes)
    if isinstance(event, ItemGiven):
        # The gift cannot come back from someone who is erased, as they may have passed it on.
        return len(changes) == len(event.characters)
    had_none = isinstance(event, ALWAYS_UNDOABLE) and (
        isinstance(event, Called | Offered) or not event.characters
    )
    return not isinstance(event, Erased) and bool(changes or had_none)


def changed_since(table: Table, entry_id: EntryId, *, undos_too: bool) -> tuple[Entry, int] | None:
    """Foes and the pile belong to one table, so they cannot have changed elsewhere."""
    for kind, record_id, _ in table.journal.changes(entry_id):
        if kind in ("character", "preparation") and (
            later := table.journal.later_change(entry_id, kind, record_id, undos_too=undos_too)
        ):
            return later
    return None


def _rewind(table: Table, entry_id: EntryId) -> list[Creature]:
    stores: list[Store[Any]] = [
        table.characters,
        table.seats,
        table.foes,
        table.pile,
        table.preparations,
        table.trackers,
        table.portraits,
        table.delves,
        Owners(table.scope),
    ]
    by_kind, creatures = {store.kind: store for store in stores}, list[Creature]()
    for kind, record_id, patch in table.journal.changes(entry_id):
        store = by_kind[kind]
        now = store.state(record_id)
        earlier = patched(now, patch, store.holds)
        if isinstance(earlier, Sheet):
            _require_restorable(table, record_id, earlier, is_new=now is None)
        if isinstance(earlier, Holder):
            require_room(table, earlier.owner)
        if isinstance(earlier, Heap) and (strays := unknown_tags(table.game, earlier.items)):
            raise Refusal(
                f"The ruleset was replaced since, and no longer fits {strays[0].name} as it was. "
                "Add it again with /item add."
            )
        store.change(record_id, now, earlier)
        if kind == "character" or kind == "foe":
            creatures.append((kind, record_id))
    return creatures


def _require_restorable(table: Table, character_id: int, sheet: Sheet, *, is_new: bool) -> None:
    way_out = "Rename that one with /char rename at another table, then try here again."
    require_free_name(table, sheet.name, way_out, for_id=character_id)
    if is_new and (ownership := table.characters.ownership(character_id)):
        require_room(table, ownership.owner_id)
    if problem := misfit(table.game, sheet):
        raise Refusal(
            f"The ruleset was replaced since, and no longer fits {sheet.name} as they were: "
            f"{problem}. Upload the earlier ruleset first, or use {BY_HAND}."
        )
