"""Making, showing, keeping and parting with characters."""

from collections.abc import Awaitable, Callable, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.caller import Action, Caller
from bot.actions.context.table import Report, Table
from bot.actions.context.transactions import reads, writes
from rules import limits
from rules.events import Created, Deleted, Edited, Noted, Renamed, Seated
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets import creation
from rules.sheets.creation import RANDOM
from rules.sheets.file import CharacterFile, read_character, sheet_from, write_character
from rules.sheets.sheet import Burden, Sheet, burden, edited, field_named, require_alive
from rules.text.cleaning import clean_name, clean_note
from rules.text.lists import split_list
from rules.text.matching import is_word
from storage.records.characters import Character

_LIST_PAGE = 15


class SheetView(NamedTuple):
    game: Ruleset
    character: Character
    burden: Burden


class NewCharacter(NamedTuple):
    report: Report[Created]
    view: SheetView


class Draft(NamedTuple):
    """The choices made so far, for the form to start from."""

    game: Ruleset
    name: str
    build: str | None
    gear: Sequence[str]
    complete: bool


class Roster(NamedTuple):
    game: Ruleset
    characters: Sequence[Character]
    page: int
    pages: int


def view_of(table: Table, character: Character) -> SheetView:
    return SheetView(table.game, character, burden(table.game, table.house, character.sheet))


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


def create_or_ask(
    name: str | None, build: str | None, items: str | None
) -> Action[NewCharacter | Draft]:
    async def action(caller: Caller) -> NewCharacter | Draft:
        choices = await draft(name, build, items)(caller)
        if not choices.complete:
            return choices
        return await create(choices.name, choices.build, choices.gear)(caller)

    return action


@reads
def draft(
    table: Table, name: str | None = None, build: str | None = None, items: str | None = None
) -> Draft:
    """Check what was given now, so that a form is never filled in for nothing."""
    game = table.game
    require_room(table, table.caller.user_id)
    name = clean_name(name) if name else ""
    require_free_name(table, name, "Choose another name.")
    if build:
        build = RANDOM if is_word(build, RANDOM) else creation.build_named(game, build).name
    asked = split_list(items or "", game.gear.choices)
    names = [each for each in asked if not is_word(each, RANDOM)]
    leave_to_dice = names != asked
    gear = [item.name for item in creation.chosen_gear(game, names)]
    has_build = build or not creation.offers_builds(game)
    has_gear = leave_to_dice or len(gear) == game.gear.choose
    return Draft(game, name, build, gear, complete=bool(name and has_build and has_gear))


@writes
def create(
    table: Table, name: str, build: str | None, gear: Sequence[str], own_words: str = ""
) -> NewCharacter:
    """`own_words` names more gear, or says what a ticked choice is: `Cloak (green)`."""
    game = table.game
    typed = split_list(own_words, game.gear.choices)
    specified = [kind for each in typed if (kind := game.item_kind(each))]
    gear = [each for each in gear if game.item_kind(each) not in specified]
    sheet, finds = creation.new_sheet(game, table.die, name, build, [*gear, *typed])
    character = _add(table, sheet, "Choose another name.")
    report = table.record_play(Created(character.id, finds), character)
    return NewCharacter(report, view_of(table, character))


def import_file(fetch: Callable[[], Awaitable[bytes]]) -> Action[NewCharacter]:
    async def action(caller: Caller) -> NewCharacter:
        return await _import(read_character(await fetch()))(caller)

    return action


@writes
def _import(table: Table, file: CharacterFile) -> NewCharacter:
    way_out = "Change the name in the file, or rename that one with /char rename."
    character = _add(table, sheet_from(table.game, file), way_out)
    report = table.record_play(Created(character.id, imported=True), character)
    return NewCharacter(report, view_of(table, character))


def _add(table: Table, sheet: Sheet, if_name_is_taken: str) -> Character:
    require_room(table, table.caller.user_id)
    require_free_name(table, sheet.name, if_name_is_taken)
    return table.characters.add(table.caller.user_id, sheet)


@reads
def export(table: Table, who: str | None) -> tuple[str, bytes]:
    character = table.playable(who)
    return character.name, write_character(table.game, character.sheet)


@reads
def show(table: Table, who: str | int | None) -> SheetView:
    return view_of(table, table.look_up(who))


@reads
def roster(table: Table, page: int = 1) -> Roster:
    pages = max(1, ceil(table.characters.count() / _LIST_PAGE))
    page = min(page, pages)
    characters = table.characters.page(table.caller.user_id, (page - 1) * _LIST_PAGE, _LIST_PAGE)
    return Roster(table.game, characters, page, pages)


@writes
def use(table: Table, who: str) -> Report[Seated]:
    character = table.playable(who)
    require_alive(character.sheet, "be played")
    return table.record_play(Seated(character.id), character)


@writes
def rename(table: Table, name: str, who: str | None) -> Report[Renamed]:
    character, name = table.playable(who), clean_name(name)
    require_free_name(table, name, "Choose another name.", for_id=character.id)
    event = Renamed(character.id, character.name, name)
    return table.record_seated(
        event, table.characters.save(character, replace(character.sheet, name=name))
    )


@writes
def note(table: Table, text: str, who: str | None) -> Report[Noted]:
    character = table.playable(who)
    text = "" if text.strip() == "-" else clean_note(text)
    character = table.characters.save(character, replace(character.sheet, note=text))
    return table.record_seated(Noted(character.id, text), character)


@writes
def edit(table: Table, who: str, field_name: str, value: int) -> Report[Edited]:
    table.require_gm()
    character = table.look_up(who)
    field = field_named(table.game, character.sheet, field_name)
    character = table.characters.save(character, edited(character.sheet, field, value))
    return table.record_seated(Edited(character.id, field.name, field.value, value), character)


@reads
def ask_to_delete(table: Table, who: str) -> Character:
    return table.playable(who)


@writes
def delete(table: Table, character_id: int) -> Report[Deleted]:
    character = table.playable(character_id)
    table.characters.delete(character)
    return table.record(Deleted(character.id), character)
