"""From TOML to a checked Ruleset. Bundled and uploaded games take the same way."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, cast

from rules.refusal import Refusal
from rules.rulesets.contradictions import contradictions
from rules.rulesets.schema import Ruleset
from rules.text.cleaning import fold
from rules.text.documents import Route, converted, fault, value_at
from rules.text.english import series
from rules.text.files import file_text, parsed

BUNDLED_IDS = ("tunnel-goons", "undead-adventures")
DEFAULT_ID = BUNDLED_IDS[0]
DEFAULT_WORD = "default"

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
        raise Refusal(f"The id “{game.id}” is reserved. Give your game an id of its own.")
    return game, source


def _parse(source: str) -> Ruleset:
    if deep := _DEEP_KEY.search(source):
        line = source.count("\n", 0, deep.start()) + 1
        raise Refusal(f"That file is nested too deeply (line {line}). Flatten it and try again.")
    written = parsed(source, tomllib.loads, "TOML")
    document = _extended(written) if "extends" in written else written
    game = converted(document, Ruleset)
    if any(ability.id for ability in game.abilities):
        keys = {fold(each.name): each.key for each in game.abilities}
        keys |= {key: key for key in game.ability_names}
        game = converted(_with_ability_keys(document, keys), Ruleset)
    for route, problem in contradictions(game):
        if value_at(written, route) is None:
            raise _inherited(document, route, problem)
        raise fault(document, route, problem)
    return game


def _extended(written: dict[str, Any]) -> dict[str, Any]:
    """Fill in what the file leaves out: sections merge key by key, and lists are replaced."""
    if written["extends"] not in BUNDLED_IDS:
        raise Refusal(f"In that file: extends must be {series(BUNDLED_IDS, 'or')}.")
    base = tomllib.loads(bundled_source(written["extends"]))
    del base["id"], base["name"]
    for route, displaced_by in _DISPLACED.items():
        if displaced_by(written):
            *sections, key = route
            cast("dict[str, Any]", value_at(base, sections)).pop(key, None)
    for key, value in written.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        base[key] = base[key] | value if both_sections else value
    del base["extends"]
    return base


# What is not inherited, because the file's own choice leaves it no use.
_DISPLACED: dict[tuple[str, ...], Callable[[dict[str, Any]], object]] = {
    ("points",): lambda written: written.get("races") or written.get("backgrounds"),
    ("races",): lambda written: written.get("points"),
    ("gear", "choices"): lambda written: value_at(written, ("gear", "choose")) == 0,
    ("load", "hinders"): lambda written: value_at(written, ("load", "inventory")) == 0,
}


def _inherited(document: object, route: Route, problem: str) -> Refusal:
    """The file does not have the part at fault, so its keys would mean nothing to the writer."""
    holders = (value_at(document, (*route[:end], "name")) for end in range(len(route), 0, -1))
    part = next(filter(None, holders), f"The {route[0]} section")
    return Refusal(
        f"{part}, which comes from the game that yours extends, {problem} "
        "Write that part yourself, or leave extends out."
    )


def _with_ability_keys(part: object, keys: dict[str, str], field: str = "") -> object:
    """A file may mention an ability by its name, but a sheet knows it by its id."""
    if isinstance(part, list):
        return [_with_ability_keys(each, keys, field) for each in part]
    if isinstance(part, dict) and field == "scores":
        return {keys.get(fold(name), name): score for name, score in part.items()}
    if isinstance(part, dict) and field != "words":
        return {key: _with_ability_keys(value, keys, key) for key, value in part.items()}
    if isinstance(part, str) and field in ("ability", "hinders", "health_from"):
        return keys.get(fold(part), part)
    return part
