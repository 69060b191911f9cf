"""Showing, keeping and parting with characters."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.questions import answer_once
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from bot.actions.health import save_with_maximum
from rules import limits
from rules.events import Deleted, Edited, Noted, Renamed, Seated
from rules.ids import CharacterId
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.edits import edited, number_named
from rules.sheets.file import write_character
from rules.sheets.sheet import Burden, burden, require_alive
from rules.text.cleaning import clean_name, clean_note
from rules.text.lists import split_at_and, split_list
from storage.records.characters import Character

_LIST_PAGE = 15


class SheetView(NamedTuple):
    game: Ruleset
    character: Character
    burden: Burden
    played_by: int | None = None  # the caller, if this is whom they play here
    portrait: bytes | None = None


class Roster(NamedTuple):
    game: Ruleset
    characters: Sequence[Character]
    played: CharacterId | None
    page: int
    pages: int


def view_of(table: Table, character: Character) -> SheetView:
    return SheetView(table.game, character, burden(table.rules, character.sheet))


def characters_named(table: Table, names: str) -> list[Character]:
    listed = split_list(names, [member.character for member in table.seats.party()])
    parts = (part for name in listed for part in split_at_and(name, table.characters.named))
    return list({each.id: each for each in map(table.look_up, parts)}.values())


def require_free_name(table: Table, name: str, way_out: str, for_id: int | None = None) -> None:
    holder = table.characters.named(name)
    if holder and holder.id != for_id:
        raise Refusal(f"There is a character called {holder.name} here already. {way_out}")


def require_room(table: Table, owner_id: int) -> None:
    if table.characters.count_owned(owner_id) >= limits.CHARACTERS_PER_PLAYER:
        raise Refusal(
            f"A player can have up to {limits.CHARACTERS_PER_PLAYER} characters in a server. "
            "Make room with /char delete."
        )


@reads(Right.KEEP)
def export(table: Table, who: Who) -> tuple[str, bytes]:
    character = table.subject(who)
    return character.name, write_character(
        table.game, character.sheet, table.portraits.of(character.id)
    )


@reads(Right.ANYONE)
def show(table: Table, who: Who) -> SheetView:
    character = table.look_up(who)
    played = character if who is None else table.played()
    is_played = played is not None and played.id == character.id
    return view_of(table, character)._replace(
        played_by=table.caller.user_id if is_played else None,
        portrait=table.portraits.of(character.id),
    )


@reads(Right.ANYONE)
def roster(table: Table, page: int = 1) -> Roster:
    pages = max(1, ceil(table.rulesets.character_count(table.game.id) / _LIST_PAGE))
    page = min(page, pages)
    characters = table.characters.page(table.caller.user_id, (page - 1) * _LIST_PAGE, _LIST_PAGE)
    played = table.played()
    return Roster(table.game, characters, played.id if played else None, page, pages)


@writes(Right.PLAY)
def use(table: Table, who: str) -> Report[Seated]:
    character = table.subject(who)
    require_alive(character.sheet, "be played")
    is_away = table.campaign and character.home not in (None, table.campaign.id)
    moves_home = bool(is_away and character.owner_id == table.caller.user_id)
    if moves_home:
        table.characters.move_home(character.id)
    return table.record_play(Seated(character.id, moves_home), character)


@writes(Right.KEEP)
def rename(table: Table, name: str, who: Who) -> Report[Renamed]:
    character, name = table.subject(who), clean_name(name)
    require_free_name(table, name, "Choose another name.", for_id=character.id)
    event = Renamed(character.id, character.name, name)
    return table.record_seated(
        event, table.characters.save(character, replace(character.sheet, name=name))
    )


@writes(Right.KEEP)
def note(table: Table, text: str, who: Who) -> Report[Noted]:
    character = table.subject(who)
    text = "" if text.strip() == "-" else clean_note(text)
    character = table.characters.save(character, replace(character.sheet, note=text))
    return table.record_seated(Noted(character.id, cleared=not text), character, note=text)


@writes(Right.GM_KEEP)
def edit(table: Table, who: str, field_name: str, value: int) -> Report[Edited]:
    character = table.subject(who)
    sheet, moved = edited(character.sheet, number_named(table.game, field_name), value)
    return table.record_seated(
        Edited(character.id, moved), save_with_maximum(table, character, sheet)
    )


@reads(Right.KEEP)
def ask_to_delete(table: Table, who: str) -> Character:
    return table.subject(who)


@writes(Right.KEEP)
def delete(table: Table, who: CharacterId) -> Report[Deleted]:
    character = table.subject(who)
    answer_once(table.connection, table.caller)
    table.characters.change(character.id, character.sheet, None)
    if table.portraits.of(character.id):
        table.portraits.save(character.id, None)
    return table.record(Deleted(character.id), character)
