"""Making a character, or bringing one in from a file."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from bot.actions.characters import SheetView, require_free_name, require_room, view_of
from bot.actions.context.caller import Caller
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import parse_file, reads, steps, writes
from rules.events import Created, Event
from rules.ids import NameId, name_id
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets import creation
from rules.sheets.builds import RANDOM, build_named, choices, is_open, typed_builds
from rules.sheets.file import CharacterFile, read_character, sheet_from
from rules.sheets.items import Item
from rules.sheets.sheet import Sheet
from rules.sheets.typed_items import gear_names
from rules.text.cleaning import clean_name
from rules.text.matching import is_word
from storage.records.characters import Character
from storage.records.pending import DraftKey, draft_for, drop_draft, save_draft
from storage.records.portraits import Portrait


class NewCharacter(NamedTuple):
    report: Report[Event]
    view: SheetView


class Choices(Struct, frozen=True):
    """All that the forms ask, as answered so far."""

    name: str = ""
    builds: tuple[str | None, ...] = ()
    ticked: tuple[str, ...] = ()
    descriptions: str = ""
    own_words: str = ""
    ally: bool = False


class Draft(NamedTuple):
    """The choices made so far, for the form to start from."""

    game: Ruleset
    choices: Choices
    gear: Sequence[Item]
    complete: bool


BUILDS_ON_THE_FIRST_FORM = 4


@steps(Right.ANYONE)
async def create_or_ask(
    caller: Caller, name: str | None, build: str | None, items: str | None, *, ally: bool
) -> NewCharacter | Draft:
    begun = await draft(name, build, items, ally=ally).run(caller)
    if begun.complete:
        return await create(begun.choices).run(caller)
    return await _keep(begun).run(caller) if has_two_forms(begun.game) else begun


def has_two_forms(game: Ruleset) -> bool:
    """A form holds five questions: the name and four builds, or the name, a build and gear."""
    return len(choices(game)) > (1 if game.gear.choose else BUILDS_ON_THE_FIRST_FORM)


@reads(Right.ANYONE)
def draft(
    table: Table,
    name: str | None = None,
    build: str | None = None,
    items: str | None = None,
    *,
    ally: bool = False,
) -> Draft:
    answers = tuple(typed_builds(table.game, build))
    return _checked(table, Choices(name or "", answers, own_words=items or "", ally=ally))


@reads(Right.ANYONE)
def second_draft(table: Table, name: NameId) -> Draft:
    return _checked(table, _first_answers(table, name))


@writes(Right.ANYONE)
def answer_first(table: Table, chosen: Choices) -> NewCharacter | Draft:
    if not has_two_forms(table.game):
        return _create(table, chosen)
    typed = _kept(table, None) or Choices()
    drop_draft(_draft_key(table, None), table.connection)
    chosen = replace(chosen, builds=_both(chosen, typed), own_words=typed.own_words)
    begun = _checked(table, chosen)
    return _remember(table, begun, name_id(clean_name(chosen.name)))


@writes(Right.ANYONE)
def answer_second(table: Table, name: NameId, chosen: Choices) -> NewCharacter:
    first = _first_answers(table, name)
    drop_draft(_draft_key(table, name), table.connection)
    return _create(
        table, replace(chosen, name=first.name, builds=_both(first, chosen), ally=first.ally)
    )


def _both(first: Choices, second: Choices) -> tuple[str | None, ...]:
    return *first.builds[:BUILDS_ON_THE_FIRST_FORM], *second.builds[BUILDS_ON_THE_FIRST_FORM:]


@writes(Right.ANYONE)
def _keep(table: Table, begun: Draft) -> Draft:
    return _remember(table, begun, None)


def _draft_key(table: Table, name: NameId | None) -> DraftKey:
    """With no name: what was typed in the command, before the first form."""
    return table.caller.draft_key(f"creation:{name}")


def _remember(table: Table, begun: Draft, name: NameId | None) -> Draft:
    content = json.encode(begun.choices).decode()
    save_draft(_draft_key(table, name), table.caller.now, content, table.connection)
    return begun


def _kept(table: Table, name: NameId | None) -> Choices | None:
    content = draft_for(_draft_key(table, name), table.connection)
    return json.decode(content, type=Choices) if content else None


def _first_answers(table: Table, name: NameId) -> Choices:
    if first := _kept(table, name):
        return first
    raise Refusal("That character is finished, or was begun too long ago. Use /char create.")


def _checked(table: Table, chosen: Choices) -> Draft:
    """Check what was given now, so that a form is never filled in for nothing."""
    game = table.game
    require_room(table, table.caller.user_id)
    name = clean_name(chosen.name) if chosen.name else ""
    require_free_name(table, name, "Choose another name.")
    has_builds = True
    for choice, answer in zip(choices(game), chosen.builds, strict=False):
        if answer and not is_word(answer, RANDOM):
            build_named(game, choice, answer)
        has_builds &= bool(answer) or not is_open(game, choice)
    asked = gear_names(game, chosen.own_words)
    gear = creation.chosen_gear(game, asked)
    has_gear = len(gear) < len(asked) or len(gear) == game.gear.choose
    return Draft(game, replace(chosen, name=name), gear, bool(name and has_builds and has_gear))


@writes(Right.ANYONE)
def create(table: Table, chosen: Choices) -> NewCharacter:
    return _create(table, chosen)


def _create(table: Table, chosen: Choices) -> NewCharacter:
    gear = creation.described_gear(table.game, chosen.ticked, chosen.descriptions, chosen.own_words)
    sheet, finds = creation.new_sheet(table.game, table.die, chosen.name, chosen.builds, gear)
    character = _add(table, replace(sheet, ally=chosen.ally), "Choose another name.")
    return _welcome(table, Created(character.id, finds), character)


@steps(Right.ANYONE)
async def import_file(caller: Caller, fetch: Callable[[], Awaitable[bytes]]) -> NewCharacter:
    return await _import(await parse_file(caller, fetch, read_character)).run(caller)


@writes(Right.ANYONE)
def _import(table: Table, file: CharacterFile) -> NewCharacter:
    way_out = "Change the name in the file, or rename that one with /char rename."
    character = _add(table, sheet_from(table.game, file), way_out)
    if file.portrait:
        table.portraits.save(character.id, Portrait(file.portrait))
    report, view = _welcome(table, Created(character.id, imported=True), character)
    return NewCharacter(report, view._replace(portrait=file.portrait))


def _add(table: Table, sheet: Sheet, if_name_is_taken: str) -> Character:
    require_room(table, table.caller.user_id)
    require_free_name(table, sheet.name, if_name_is_taken)
    return table.characters.add(table.caller.user_id, sheet)


def _welcome(table: Table, event: Created, character: Character) -> NewCharacter:
    return NewCharacter(table.record_play(event, character), view_of(table, character))
