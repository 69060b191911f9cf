"""A sheet as a JSON file that people keep, and back."""

import json
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Count, Entry, Health, Ruleset, Score
from rules.sheets.items import Item, item_named, stacked
from rules.sheets.sheet import Sheet, Stance, misfit
from rules.text.cleaning import clean_name, clean_note, fold
from rules.text.files import bad_key, converted, file_text, parsed

FORMAT = 1


class _Header(Struct):
    format: int


class _FileItem(Entry, frozen=True):
    count: Count = 1
    ability: str | UnsetType | None = UNSET  # left out: the game's own tag for that name


class CharacterFile(Entry, frozen=True, kw_only=True):
    format: int
    ruleset: Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)]
    health: Annotated[int, Meta(ge=0, le=limits.HEALTH)]
    max_health: Health
    abilities: Annotated[dict[str, Score], Meta(max_length=limits.ABILITIES)]
    items: Annotated[tuple[_FileItem, ...], Meta(max_length=limits.STACKS)]
    unspent_levels: Annotated[int, Meta(ge=0, le=limits.LEVEL)] = 0
    sessions: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    race: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None
    inventory: Annotated[int, Meta(ge=0, le=limits.INVENTORY)] | None = None
    note: Annotated[str, Meta(max_length=limits.NOTE_LENGTH)] = ""
    stance: Stance | None = None


def write_character(game: Ruleset, sheet: Sheet) -> bytes:
    # Every key is written, so a cleared tag stays cleared on import.
    items = [asdict(item) for item in sheet.items]
    document = {"format": FORMAT, "ruleset": game.id, **asdict(sheet), "items": items}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_character(data: bytes) -> CharacterFile:
    document = parsed(file_text(data), json.loads, "JSON")
    if converted(document, _Header).format != FORMAT:
        raise bad_key("format", f"expected {FORMAT}. A newer tunnelbot may have written it")
    file = converted(document, CharacterFile)
    if file.health > file.max_health:
        raise bad_key("health", f"expected at most max_health, which is {file.max_health}")
    if len(set(map(fold, file.abilities))) < len(file.abilities):
        raise bad_key("abilities", "one of them is there twice")
    return file


def sheet_from(game: Ruleset, file: CharacterFile) -> Sheet:
    if file.ruleset != game.id:
        raise Refusal(
            f"{file.name} is a character for “{file.ruleset}”, and this table plays {game.name}. "
            "Import it where that game is played, or ask an admin for /setup ruleset."
        )
    scores = {fold(name): score for name, score in file.abilities.items()}
    sheet = Sheet(
        name=file.name,
        abilities={key: scores[key] for key in game.ability_names if key in scores} | scores,
        health=file.health,
        max_health=file.max_health,
        level=file.level,
        unspent_levels=file.unspent_levels,
        sessions=file.sessions,
        race=clean_name(file.race) if file.race else None,
        inventory=(game.load.inventory or None) if file.inventory is None else file.inventory,
        items=stacked((), (_item(game, item) for item in file.items), file.name),
        note=clean_note(file.note),
        stance=_stance(file.stance) if file.stance else None,
    )
    if problem := misfit(game, sheet):
        raise Refusal(f"{file.name} does not fit {game.name}: {problem}. Correct the file.")
    return sheet


def _item(game: Ruleset, item: _FileItem) -> Item:
    if item.ability is UNSET:
        return item_named(game, item.name, item.count)
    return Item(item.name, item.count, fold(item.ability) if item.ability else None)


def _stance(stance: Stance) -> Stance:
    if stance.items and len(stance.items) > limits.STACKS:
        raise bad_key("stance.items", f"expected at most {limits.STACKS} items")
    items = stance.items and tuple({fold(name): clean_name(name) for name in stance.items}.values())
    return replace(stance, ability=fold(stance.ability) if stance.ability else None, items=items)
