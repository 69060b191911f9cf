"""Making a character, or bringing one in from a file."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.actions.characters import SheetView, require_free_name, require_room, view_of
from bot.actions.context.caller import Caller
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import parse_file, reads, steps, writes
from rules.events import Created
from rules.rulesets.schema import Ruleset
from rules.sheets import creation
from rules.sheets.creation import RANDOM
from rules.sheets.file import CharacterFile, read_character, sheet_from
from rules.sheets.items import Item
from rules.sheets.sheet import Sheet
from rules.sheets.typed_items import gear_names
from rules.text.cleaning import clean_name
from rules.text.matching import is_word
from storage.records.characters import Character


class NewCharacter(NamedTuple):
    report: Report[Created]
    view: SheetView


class Draft(NamedTuple):
    """The choices made so far, for the form to start from."""

    game: Ruleset
    name: str
    build: str | None
    gear: Sequence[Item]
    complete: bool


@steps(Right.ANYONE)
async def create_or_ask(
    caller: Caller, name: str | None, build: str | None, items: str | None
) -> NewCharacter | Draft:
    choices = await draft(name, build, items).run(caller)
    if not choices.complete:
        return choices
    return await create(choices.name, choices.build, own_words=items or "").run(caller)


@reads(Right.ANYONE)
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
    asked = gear_names(game, items or "")
    gear = creation.chosen_gear(game, asked)
    has_build = build or not creation.offers_builds(game)
    has_gear = len(gear) < len(asked) or len(gear) == game.gear.choose
    return Draft(game, name, build, gear, complete=bool(name and has_build and has_gear))


@writes(Right.ANYONE)
def create(
    table: Table,
    name: str,
    build: str | None,
    ticked: Sequence[str] = (),
    descriptions: str = "",
    own_words: str = "",
) -> NewCharacter:
    gear = creation.described_gear(table.game, ticked, descriptions, own_words)
    sheet, finds = creation.new_sheet(table.game, table.die, name, build, gear)
    character = _add(table, sheet, "Choose another name.")
    return _welcome(table, Created(character.id, finds), character)


@steps(Right.ANYONE)
async def import_file(caller: Caller, fetch: Callable[[], Awaitable[bytes]]) -> NewCharacter:
    return await _import(await parse_file(caller, fetch, read_character)).run(caller)


@writes(Right.ANYONE)
def _import(table: Table, file: CharacterFile) -> NewCharacter:
    way_out = "Change the name in the file, or rename that one with /char rename."
    character = _add(table, sheet_from(table.game, file), way_out)
    return _welcome(table, Created(character.id, imported=True), character)


def _add(table: Table, sheet: Sheet, if_name_is_taken: str) -> Character:
    require_room(table, table.caller.user_id)
    require_free_name(table, sheet.name, if_name_is_taken)
    return table.characters.add(table.caller.user_id, sheet)


def _welcome(table: Table, event: Created, character: Character) -> NewCharacter:
    return NewCharacter(table.record_play(event, character), view_of(table, character))
