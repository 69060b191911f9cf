"""Handing a ready-made character to whoever takes it first."""

import zlib

from msgspec import json

from bot.actions.characters import SheetView, require_room, view_of
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import writes
from bot.actions.creation import NewCharacter
from rules.events import Adopted, Offered
from rules.ids import EntryId
from rules.refusal import Refusal
from rules.sheets.sheet import Sheet
from storage.records.owners import Holder, Owners


@writes(Right.KEEP)
def offer(table: Table, who: Who) -> tuple[Report[Offered], SheetView]:
    character = table.subject(who)
    if character.owner_id != table.caller.user_id:
        raise Refusal(f"Only the owner of {character.name} can give them away.")
    report = table.record(Offered(character.id, _seal(character.sheet)), character)
    return report, view_of(table, character)


@writes(Right.ANYONE)
def take(table: Table, offer_id: EntryId) -> NewCharacter:
    entry, user_id, once = table.journal.get(offer_id), table.caller.user_id, f"offer:{offer_id}"
    if entry is None or entry.status == "undone" or not isinstance(entry.event, Offered):
        raise Refusal("That offer is no longer open. Make a character with /char create.")
    character = table.look_up(entry.event.character)
    if table.journal.has(once) or character.owner_id != entry.actor_id:
        raise Refusal(f"{character.name} has been taken already.")
    if character.owner_id == user_id:
        raise Refusal(f"{character.name} is yours already. To withdraw the offer, use /undo.")
    if _seal(character.sheet) != entry.event.seal:
        raise Refusal(f"{character.name} has changed since that offer. Ask for a new one.")
    require_room(table, user_id)
    Owners(table.scope).change(
        character.id, Holder(character.owner_id, character.home), Holder(user_id)
    )
    table.characters.touch(character.id, character.sheet)
    character = character._replace(owner_id=user_id, home=None)
    report = table.record_play(Adopted(character.id), character, once=once)
    return NewCharacter(report, view_of(table, character))


def _seal(sheet: Sheet) -> int:
    return zlib.crc32(json.encode(sheet))
