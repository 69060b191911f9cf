"""A sheet as a JSON file that people keep, and back."""

import json
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item, check_stack, item_of
from rules.sheets.sheet import Sheet, Stance, misfit
from rules.text.cleaning import clean_name, clean_note, fold
from rules.text.documents import converted
from rules.text.files import file_text, parsed

FORMAT = 1


class _Header(Struct):
    format: int
    ruleset: Annotated[str, Meta(max_length=limits.NAME_LENGTH)]


class CharacterFile(NamedTuple):
    ruleset: str
    sheet: Sheet
    untagged: frozenset[str]  # the items that leave their tag to the game


def write_character(game: Ruleset, sheet: Sheet) -> bytes:
    # Every key is written, so a cleared tag stays cleared on import.
    document = {"format": FORMAT, "ruleset": game.id, **asdict(sheet)}
    document["items"] = [asdict(item) for item in sheet.items]
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_character(data: bytes) -> CharacterFile:
    document = parsed(file_text(data), json.loads, "JSON")
    if not isinstance(document, dict) or "format" not in document:
        raise Refusal("That is not a character file. Get one with /char export.")
    header = converted({key: document.pop(key, None) for key in ("format", "ruleset")}, _Header)
    if header.format != FORMAT:
        raise Refusal(
            f"That file's format must be {FORMAT}. A newer tunnelbot may have written it."
        )
    sheet = _tidied(converted(document, Sheet))
    written = (each for each in document.get("items", ()) if "ability" not in each)
    return CharacterFile(header.ruleset, sheet, frozenset(fold(each["name"]) for each in written))


def sheet_from(game: Ruleset, file: CharacterFile) -> Sheet:
    sheet = file.sheet
    if fold(file.ruleset) not in (game.id, fold(game.name)):
        raise Refusal(
            f"{sheet.name} is a character for “{file.ruleset}”, and this table plays {game.name} "
            f"({game.id}). Import it where that game is played, or ask an admin for /setup ruleset."
        )
    scores = sheet.abilities
    sheet = replace(
        sheet,
        abilities={key: scores[key] for key in game.ability_names if key in scores} | scores,
        inventory=(game.load.inventory or None) if sheet.inventory is None else sheet.inventory,
        items=tuple(_as_known(game, it) if it.key in file.untagged else it for it in sheet.items),
    )
    for item in sheet.items:
        check_stack(game, item, sheet.name)
    if problem := misfit(game, sheet):
        raise Refusal(f"{sheet.name} does not fit {game.name}: {problem}. Correct the file.")
    return sheet


def _tidied(sheet: Sheet) -> Sheet:
    if sheet.health > sheet.max_health:
        raise Refusal(f"In that file: health must be at most max_health, {sheet.max_health}.")
    scores = {fold(clean_name(name)): score for name, score in sheet.abilities.items()}
    if len(scores) < len(sheet.abilities):
        raise Refusal("In that file: abilities has one of them twice.")
    stacks: dict[str, Item] = {}
    for written in sheet.items:
        item = replace(written, name=clean_name(written.name), ability=_key(written.ability))
        held = stacks.get(item.key)
        stacks[item.key] = replace(held, count=held.count + item.count) if held else item
    return replace(
        sheet,
        name=clean_name(sheet.name),
        abilities=scores,
        race=clean_name(sheet.race) if sheet.race else None,
        items=tuple(stacks.values()),
        note=clean_note(sheet.note),
        stance=_tidied_stance(sheet.stance) if sheet.stance else None,
    )


def _tidied_stance(stance: Stance) -> Stance:
    items = stance.items and tuple({fold(name): clean_name(name) for name in stance.items}.values())
    return Stance(_key(stance.ability), items)


def _key(ability: str | None) -> str | None:
    return fold(clean_name(ability)) if ability else None


def _as_known(game: Ruleset, item: Item) -> Item:
    kind = game.item_kind(item.name)
    if kind is None:
        return item
    return replace(
        item_of(kind), name=kind.name if kind.key == item.key else item.name, count=item.count
    )
