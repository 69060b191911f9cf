"""From TOML to a checked Ruleset. Bundled and uploaded games take the same way."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Entry, ItemKind, Ruleset
from rules.text.cleaning import fold
from rules.text.english import series
from rules.text.files import bad_key, converted, file_text, parsed

BUNDLED_IDS = ("tunnel-goons", "undead-adventures")
DEFAULT_ID = BUNDLED_IDS[0]
DEFAULT_WORD = "default"

_EXPECTED = {
    "id": "expected up to 40 lower-case letters, digits and hyphens, in quotes",
    "words.": "expected a word of up to 20 characters, in quotes",
    "load.counts": 'expected "units" or "stacks"',
    "levels.gains": 'expected a list that holds "health", "inventory", both or neither',
}

# tomllib's work grows with the square of a dotted key's depth, so such keys never reach it.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")


def bundled_source(ruleset_id: str) -> str:
    return (files("rules.rulesets") / "packs" / f"{ruleset_id}.toml").read_text(encoding="utf-8")


@cache
def bundled(ruleset_id: str) -> Ruleset:
    return _parse(bundled_source(ruleset_id))


def read_upload(data: bytes) -> tuple[Ruleset, str]:
    """The game in an uploaded file, and the file's text."""
    source = file_text(data)
    game = _parse(source)
    if game.id in (*BUNDLED_IDS, DEFAULT_WORD):
        raise bad_key("id", f"“{game.id}” is reserved. Give your game an id of its own")
    return game, source


def _parse(source: str) -> Ruleset:
    if deep := _DEEP_KEY.search(source):
        line = source.count("\n", 0, deep.start()) + 1
        raise Refusal(f"That file is nested too deeply (line {line}). Flatten it and try again.")
    document = parsed(source, tomllib.loads, "TOML")
    if "extends" in document:
        document = _extended(document)
    game = converted(document, Ruleset, _EXPECTED)
    _check_choices(game)
    _check_abilities(game)
    _check_names(game)
    return game


def _extended(document: dict[str, Any]) -> dict[str, Any]:
    """Fill in what the file leaves out: sections merge key by key, and lists are replaced."""
    base_id = document.pop("extends")
    if base_id not in BUNDLED_IDS:
        raise bad_key("extends", f"expected {series(BUNDLED_IDS, 'or')}")
    base = tomllib.loads(bundled_source(base_id))
    del base["id"], base["name"]
    if document.get("races"):
        base.pop("points", None)
    if document.get("points"):
        base.pop("races", None)
    for key, value in document.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        base[key] = base[key] | value if both_sections else value
    return base


def _check_choices(game: Ruleset) -> None:
    if game.races and game.points:
        raise bad_key("points", "expected either races or points, not both")
    if game.gear.choose > len(game.gear.choices):
        raise bad_key("gear.choices", f"expected at least {game.gear.choose}, as gear.choose says")
    starting = Counter[str]()
    for path, kind in _items(game):
        starting[kind.key] += kind.count if path.startswith("gear") else 0
        if starting[kind.key] > limits.STACK_SIZE:
            raise bad_key(path, f"starting gear could stack past {limits.STACK_SIZE}")
    for index, difficulty in enumerate(game.difficulties):
        if not difficulty.name[0].isalpha():
            raise bad_key(
                f"difficulties[{index}].name", "expected a name that starts with a letter"
            )
    if len(set(game.levels.gains)) < len(game.levels.gains):
        raise bad_key("levels.gains", "expected each gain once")
    if "inventory" in game.levels.gains and not game.load.inventory:
        raise bad_key("levels.gains", "“inventory” needs a load.inventory above 0")


def _check_abilities(game: Ruleset) -> None:
    mentions = [("load.hinders", name) for name in game.load.hinders]
    for index, race in enumerate(game.races):
        mentions += [(f"races[{index}].scores", name) for name in race.scores]
    mentions += [(f"{path}.ability", kind.ability) for path, kind in _items(game) if kind.ability]
    for path, name in mentions:
        if fold(name) not in game.ability_names:
            known = series(list(game.ability_names.values()), "or")
            raise bad_key(path, f"expected {known}, not “{name}”")


def _check_names(game: Ruleset) -> None:
    lists: dict[str, Sequence[Entry]] = {
        "abilities": game.abilities,
        "races": game.races,
        "difficulties": game.difficulties,
        "gear.choices": game.gear.choices,
        "monsters": game.monsters,
        "loot": game.loot,
    }
    for path, entries in lists.items():
        seen = set()
        for index, entry in enumerate(entries):
            if entry.key in seen:
                raise bad_key(f"{path}[{index}].name", f"“{entry.name}” is there twice")
            seen.add(entry.key)
    for path, kind in _items(game):
        if _traits(kind) != _traits(game.item_kinds[kind.key]):
            raise bad_key(path, f"“{kind.name}” is described differently elsewhere in the game")


def _traits(kind: ItemKind) -> tuple[str, bool, bool]:
    return fold(kind.ability or ""), kind.used_up, kind.weightless


def _items(game: Ruleset) -> Iterator[tuple[str, ItemKind]]:
    lists = {"gear.choices": game.gear.choices, "gear.given": game.gear.given}
    for path, tables in (("gear.rolled", game.gear.rolled), ("loot", game.loot)):
        lists |= {f"{path}[{index}].entries": table.entries for index, table in enumerate(tables)}
    for path, kinds in lists.items():
        for index, kind in enumerate(kinds):
            yield f"{path}[{index}]", kind
