"""Taking back the newest change, by restoring what the journal kept."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.characters import require_free_name, require_room
from bot.actions.context.table import Table
from bot.actions.context.transactions import writes
from rules import limits
from rules.events import Erased, HealthChanged, ItemMoved, Rolled, Undid, characters_in
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Items, unknown_tags
from rules.sheets.sheet import Sheet, misfit
from storage.records.foes import StoredFoe
from storage.records.journal import EarlierState, Entry

BY_HAND = "/char heal, /char hurt, /item, /gm edit or /encounter edit"


class Undone(NamedTuple):
    game: Ruleset
    entry: Entry
    names: dict[int, str]
    sheets: Sequence[Sheet]
    standing: Sequence[StoredFoe] | None  # set when a foe was restored
    pile: Items | None


class Blocked(NamedTuple):
    """The newest change here cannot be undone, because of a later one at another table."""

    entry: Entry
    later: Entry
    later_channel_id: int
    names: dict[int, str]


@writes
def undo(table: Table) -> Undone | Blocked:
    entry = table.journal.newest_change()
    if entry is None:
        raise Refusal("There is nothing to undo at this table. See what happened with /log.")
    _require_right(table, entry)
    earlier = table.journal.earlier_state(entry)
    if earlier is None or _was_erased(entry, earlier):
        raise Refusal(
            f"The newest change here is over {limits.UNDO_DAYS} days old, or was erased at "
            f"someone's request, so it cannot be undone. Use {BY_HAND}."
        )
    # Foes and the pile belong to this table alone, so only a character can have changed since.
    for character_id in earlier.sheets:
        if found := table.journal.later_change(entry, character_id):
            later, channel_id = found
            names = table.characters.names(characters_in(entry.event) + characters_in(later.event))
            return Blocked(entry, later if table.is_gm else _discreet(later), channel_id, names)

    _restore(table, entry, earlier)
    table.journal.mark_undone(entry)
    table.record(Undid(entry.id))
    return Undone(
        table.game,
        entry,
        table.characters.names(characters_in(entry.event)),
        [sheet for sheet in earlier.sheets.values() if sheet],
        table.foes.standing() if earlier.foes else None,
        earlier.pile,
    )


def _was_erased(entry: Entry, earlier: EarlierState) -> bool:
    """A gift to someone since erased cannot come back, as they may have passed it on."""
    if isinstance(entry.event, ItemMoved) and entry.event.recipient:
        return entry.event.recipient not in earlier.sheets
    return isinstance(entry.event, Erased)


def _discreet(entry: Entry) -> Entry:
    """Without its foe, since the other table may be hidden from this player."""
    match entry.event:
        case Rolled():
            return entry._replace(event=replace(entry.event, target=None, spared=None))
        case HealthChanged():
            return entry._replace(event=replace(entry.event, foe="A foe"))
    return entry


def _require_right(table: Table, entry: Entry) -> None:
    if table.is_gm:
        return
    if entry.actor_id != table.caller.user_id:
        raise Refusal("The newest change here is someone else's. Ask them, or a GM, to /undo it.")
    if entry.rolled_dice:
        raise Refusal("Your newest change rolled dice, so only a GM can /undo it or Fix it.")


def _restore(table: Table, entry: Entry, earlier: EarlierState) -> None:
    for character_id, sheet in earlier.sheets.items():
        table.characters.put(character_id, sheet and _restorable(table, entry, character_id, sheet))
    for foe_id, foe in earlier.foes.items():
        table.foes.put(foe_id, foe)
    if earlier.pile is not None:
        if strays := unknown_tags(table.game, earlier.pile):
            raise Refusal(
                f"The ruleset was replaced since, and no longer fits {strays[0].name} as it was. "
                "Add it again with /item add."
            )
        table.pile.put(earlier.pile)


def _restorable(table: Table, entry: Entry, character_id: int, sheet: Sheet) -> Sheet:
    way_out = "Rename that one with /char rename at another table, then /undo here again."
    require_free_name(table, sheet.name, way_out, for_id=character_id)
    event, current = entry.event, table.characters.get(character_id)
    if current is None:
        require_room(table, table.characters.owner_of(character_id))
    elif not (isinstance(event, Rolled) and event.stakes.attack and not event.fixes):
        # Only an attack sets the stance, so only undoing one takes it back.
        sheet = replace(sheet, stance=current.sheet.stance)
    if problem := misfit(table.game, sheet):
        raise Refusal(
            f"The ruleset was replaced since, and no longer fits {sheet.name} as they were: "
            f"{problem}. Upload the earlier ruleset first, or use {BY_HAND}."
        )
    return sheet
