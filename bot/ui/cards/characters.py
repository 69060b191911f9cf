"""Sheets, lists of characters, and levelling up."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.actions.characters import Roster, SheetView
from bot.actions.context.reports import Report
from bot.actions.creation import Draft, NewCharacter
from bot.actions.levels import LevelPrompt
from bot.ui.cards import parts
from bot.ui.controls import (
    GAINS,
    CreateNext,
    Delete,
    LevelChoice,
    LevelUp,
    RollAbility,
    RollWith,
    RosterPage,
    SheetPage,
    TakeOffer,
)
from bot.ui.forms.creation import creation_form
from bot.ui.kit.card import DIVIDER, Block, Button, Card, Pictured, Tone, in_rows
from bot.ui.kit.form import Form
from bot.ui.kit.markdown import bold, dotted, lines, listed, paged, plain, quoted, small
from bot.ui.narration.events import table_dice_of, tell
from bot.ui.narration.phrases import tracker_line
from rules.events import Deleted, Levelled, Offered
from rules.ids import name_id
from rules.rulesets.schema import Ability, Gain
from rules.sheets.sheet import Sheet, trackers_of
from rules.text.english import counted
from storage.records.characters import Character
from storage.retention.parts import small_part

_ROLLS_IN_A_ROW = 4  # two lines on a phone

_ROOM_FOR_ITEMS = 1000
_ROOM_FOR_PARTY = 3600


def sheet(view: SheetView) -> Card:
    return Card(_sheet_blocks(view, 1))


def sheet_page(view: SheetView, page: int) -> Card:
    return Card(_sheet_blocks(view, page), private=True, replaces=True)


def created(result: NewCharacter | Draft) -> Card | Form:
    if isinstance(result, Draft):
        return creation_form(result)
    event = result.report.event
    welcome = tell(event, result.report.cast)
    return Card([welcome, *_sheet_blocks(result.view, 1), table_dice_of(event)], Tone.GOOD)


def created_or_next(result: NewCharacter | Draft) -> Card | Form:
    if isinstance(result, NewCharacter):
        return created(result)
    text = f"One more form, and {bold(result.choices.name)} is ready."
    return Card(
        [text, [Button("Next", CreateNext(name_id(result.choices.name)), ButtonStyle.primary)]],
        private=True,
    )


def offered(result: tuple[Report[Offered], SheetView]) -> Card:
    report, view = result
    text = [block for block in _sheet_blocks(view, 1) if not isinstance(block, list)]
    take = Button("Take", TakeOffer(report.entry_id), ButtonStyle.success)
    return Card([parts.story(report), *text, [take]], Tone.GOOD)


def exported(export: tuple[str, bytes]) -> Card:
    name, data = export
    text = f"📄 Here is {bold(name)}. `/char import` brings them into any server with this game."
    return Card([text], private=True, files=[small_part(parts.file_name(name, "json"), data)])


def confirm_delete(character: Character) -> Card:
    question = (
        f"Delete {bold(character.name)}? `/undo` brings them back while this is the table's "
        "newest change. To keep a copy, use `/char export` first."
    )
    return parts.question(question, "Delete", Delete(character.id))


def deleted(report: Report[Deleted]) -> Card:
    return parts.answered(parts.told(report))


def roster(result: Roster) -> Card:
    rows = [
        lines(
            dotted(bold(each.name), _rank(each.sheet), f"<@{each.owner_id}>"),
            dotted(
                parts.life(each.sheet), "🪑 you play this one here" * (each.id == result.played)
            ),
        )
        for each in result.characters
    ]
    text = lines(f"### {plain(result.game.name)} characters", *rows or ["There are none yet."])
    buttons = [*parts.pager(RosterPage, result.page, result.pages), parts.NEW_CHARACTER]
    return Card([text, buttons], private=True, replaces=True)


def party(views: Sequence[SheetView]) -> Card:
    if not views:
        text = "Nobody is in this table's party yet. Players join by playing here."
        return Card([text, [parts.NEW_CHARACTER]])
    rows = [
        lines(
            dotted(bold(view.character.name), _rank(view.character.sheet)),
            dotted(parts.life(view.character.sheet), parts.load(view.game, view.burden)),
        )
        for view in views
    ]
    return Card([lines("### The party", listed(rows, _ROOM_FOR_PARTY, "\n"))])


def level_up(result: Report[Levelled] | LevelPrompt) -> Card:
    if isinstance(result, LevelPrompt):
        return _level_choices(result)
    text = parts.story(result)
    return Card([text, _level_button(result.character) if result.character else []], Tone.GOOD)


def _level_choices(prompt: LevelPrompt) -> Card:
    game, character = prompt.game, prompt.character
    level = character.sheet.level

    def choice(ability: Ability, gain: Gain | None) -> Button:
        also = f", {game.words.health if gain == 'health' else gain} +1" if gain else ""
        address = LevelChoice(character.id, level, name_id(ability.key), GAINS.index(gain))
        return Button(f"{ability.name} +1{also}", address, ButtonStyle.primary)

    gains = game.levels.gains or [None]
    rows: list[Block] = [[choice(ability, gain) for gain in gains] for ability in prompt.abilities]
    question = f"⭐ What does {bold(character.name)} raise for level {level + 1}?"
    return Card([lines(question, parts.scores(game, character.sheet)), *rows], private=True)


def _sheet_blocks(view: SheetView, page: int) -> list[Block]:
    game, character, sheet = view.game, view.character, view.character.sheet
    items = [f"- {parts.item_line(game, item)}" for item in sheet.items]
    pages = paged(items or ["Carries nothing."], _ROOM_FOR_ITEMS)
    page = min(page, len(pages))
    head = lines(
        f"### {plain(sheet.name)}",
        small(dotted(_rank(sheet), plain(game.name), f"<@{character.owner_id}>")),
        small(f"🪑 <@{view.played_by}> plays this one here") if view.played_by else "",
        f"{plain(game.words.health.capitalize())} {parts.life(sheet)}",
        parts.scores(game, sheet),
        listed(
            [f"📍 {tracker_line(it, game)}" for it in trackers_of(game, sheet)],
            _ROOM_FOR_ITEMS,
            "\n",
        ),
        small(dotted(*map(plain, sheet.backgrounds))),
        quoted(sheet.note),
    )
    carried = lines(f"**{parts.load(game, view.burden)}**", *pages[page - 1])
    rolls = [
        Button(f"Roll {ability.name}", RollAbility(character.id, name_id(ability.key)))
        for ability in (() if sheet.dead else game.abilities)
    ]
    rolls += [Button("Roll with…", RollWith(character.id))] if rolls else []
    others = parts.attack_as(character)
    others = [parts.NEW_CHARACTER] if sheet.dead else others + _level_button(character)
    return [
        *(Pictured(head, view.portrait) if view.portrait else head, DIVIDER, carried),
        *in_rows(rolls, _ROLLS_IN_A_ROW),
        others + parts.pager(partial(SheetPage, character.id), page, len(pages)),
    ]


def _rank(sheet: Sheet) -> str:
    race, due = plain(sheet.race or ""), sheet.unspent_levels
    if sheet.ally:
        return dotted("Ally", race)
    rank = f"Level {sheet.level} {race}".strip()
    return dotted(rank, f"⭐ {counted(due, 'level')} to spend" if due else "")


def _level_button(character: Character) -> list[Button]:
    button = Button("Level up", LevelUp(character.id), ButtonStyle.success)
    return [button] if character.sheet.unspent_levels else []
