"""A sheet as a JSON file that people keep, and back."""

import json
from collections.abc import Collection
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.rulesets.trackers import Trackers, tracker_fault
from rules.sheets.items import Item, check_stack, item_of
from rules.sheets.portrait import as_thumbnail
from rules.sheets.sheet import Sheet, Stance, misfit
from rules.text.cleaning import clean_name, clean_note, fold
from rules.text.documents import converted
from rules.text.files import file_text, parsed

FORMAT = 2


class _Header(Struct):
    format: int
    ruleset: Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
    portrait: Annotated[bytes, Meta(description="a picture in base64, as exported")] | None


class CharacterFile(NamedTuple):
    ruleset: str
    sheet: Sheet
    written: dict[str, frozenset[str]]  # each item's keys. The rest are left to the game.
    portrait: bytes | None


def write_character(game: Ruleset, sheet: Sheet, portrait: bytes | None = None) -> bytes:
    # Every key is written, so a cleared tag stays cleared on import.
    document = {"format": FORMAT, "ruleset": game.id, **asdict(sheet), "portrait": portrait}
    document["items"] = [asdict(item) for item in sheet.items]
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_character(data: bytes) -> CharacterFile:
    document = parsed(file_text(data), json.loads, "JSON")
    if not isinstance(document, dict) or "format" not in document:
        raise Refusal("That is not a character file. Get one with /char export.")
    header = converted({key: document.pop(key, None) for key in _Header.__struct_fields__}, _Header)
    if header.format not in (1, FORMAT):
        raise Refusal(
            f"That file's format must be 1 or {FORMAT}. A newer tunnelbot may have written it."
        )
    sheet = _tidied(converted(document, Sheet))
    written = {fold(each["name"]): frozenset(each) for each in document.get("items", ())}
    portrait = as_thumbnail(header.portrait) if header.portrait else None
    return CharacterFile(header.ruleset, sheet, written, portrait)


def sheet_from(game: Ruleset, file: CharacterFile) -> Sheet:
    """Any game will do that the sheet fits."""
    sheet, scores = file.sheet, file.sheet.abilities
    sheet = replace(
        sheet,
        abilities={key: scores[key] for key in game.ability_names if key in scores} | scores,
        inventory=(game.load.inventory or None) if sheet.inventory is None else sheet.inventory,
        items=tuple(_as_known(game, it, file.written.get(it.key, ())) for it in sheet.items),
    )
    for item in sheet.items:
        check_stack(game, item, sheet.name)
    if (problem := misfit(game, sheet)) is None:
        return sheet
    if fold(file.ruleset) in (game.id, fold(game.name)):
        raise Refusal(f"{sheet.name} does not fit {game.name}: {problem}. Correct the file.")
    raise Refusal(
        f"{sheet.name} is a character for “{file.ruleset}”, and does not fit {game.name} "
        f"({game.id}): {problem}. Import it where that game is played, or ask an admin for "
        "/setup ruleset."
    )


def _tidied(sheet: Sheet) -> Sheet:
    if sheet.health > sheet.max_health:
        raise Refusal(f"In that file: health must be at most max_health, {sheet.max_health}.")
    scores = {fold(clean_name(name)): score for name, score in sheet.abilities.items()}
    if len(scores) < len(sheet.abilities):
        raise Refusal("In that file: abilities has one of them twice.")
    stacks: dict[str, Item] = {}
    for written in sheet.items:
        item = replace(written, name=clean_name(written.name), ability=_key(written.ability))
        item = replace(item, about=clean_note(item.about))
        if (held := stacks.get(item.key)) and held.traits != item.traits:
            raise Refusal(f"In that file: two items called {item.name} differ. Rename one.")
        stacks[item.key] = replace(held, count=held.count + item.count) if held else item
    return replace(
        sheet,
        name=clean_name(sheet.name),
        abilities=scores,
        race=clean_name(sheet.race) if sheet.race else None,
        items=tuple(stacks.values()),
        note=clean_note(sheet.note),
        backgrounds=tuple(map(clean_name, sheet.backgrounds)),
        trackers=_checked(sheet.trackers),
        stance=_tidied_stance(sheet.stance) if sheet.stance else None,
    )


def _tidied_stance(stance: Stance) -> Stance:
    items = stance.items and tuple({fold(name): clean_name(name) for name in stance.items}.values())
    return Stance(_key(stance.ability), items)


def _key(ability: str | None) -> str | None:
    return fold(clean_name(ability)) if ability else None


def _checked(trackers: Trackers) -> Trackers:
    for tracker in trackers:
        if problem := tracker_fault(tracker):
            raise Refusal(f"In that file: {tracker.name} {problem}")
    if len({each.key for each in trackers}) < len(trackers):
        raise Refusal("In that file: trackers has one of them twice.")
    return trackers


def _as_known(game: Ruleset, item: Item, written: Collection[str]) -> Item:
    if (kind := game.item_kind(item.name)) is None:
        return item
    own = {key: getattr(item, key) for key in (*written, "count")}
    own["name"] = kind.name if kind.key == item.key and "ability" not in written else item.name
    return replace(item_of(kind), **own)
