"""One event of version 1 in the shape of version 2. Both are plain JSON values here."""

import re
from collections.abc import Callable
from typing import Any

from rules.text.cleaning import fold

OldEvent = dict[str, Any]

_NUMBERS = {
    "Maximum health": "max_health",
    "Inventory Score": "inventory",
    "Unspent levels": "unspent_levels",
}


def converted_event(old: OldEvent) -> dict[str, Any]:
    convert = _CONVERSIONS.get(old["type"])
    return convert(old) if convert else old


def _without(old: OldEvent, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in old.items() if key not in keys}


def _rolled(old: OldEvent) -> dict[str, Any]:
    attempt = old["attempt"]
    innate = {
        key: [["ability", score], *([["overload", -overload]] if overload else [])]
        for key, (score, overload) in attempt["aptitudes"].items()
    }
    facts = {"dice": [attempt["dice"]] * 2, "innate": innate}
    roll = {
        "attempt": facts | {"defenses": attempt.get("defenses", {})},
        "bonus": _bonus(old["bonus"]),
        "stakes": old["stakes"],
        "verdict": old["verdict"],
        "harm": _harm(old["harm"]),
        "target": _wound(old.get("target")),
    }
    event = {"type": "Rolled", "character": old["character"], "roll": roll}
    if "fixes" not in old:
        return event
    fix = {"roll_id": old["fixes"], "spared": _wound(old.get("spared"))}
    return event | fix | {"type": "Fixed", "cancelled": old.get("cancelled", False)}


def _bonus(old: OldEvent) -> dict[str, Any]:
    items = [["item", 1, name] for name in old.get("items", ())]
    others = {
        "item_cap": old.get("from_items", 0) - len(items),
        "modifier": old.get("modifier", 0),
        "overload": -old.get("overload", 0),
    }
    terms = [["ability", old["score"]], *items, *([*term] for term in others.items() if term[1])]
    return {"ability": fold(old["ability"]), "terms": terms}


def _harm(old: list[int]) -> list[int]:
    _, _, left, before, _ = old
    return [before, left, left == 0]


def _wound(old: OldEvent | None) -> dict[str, Any] | None:
    return old and old | {"harm": _harm(old["harm"])}


def _edited(old: OldEvent) -> dict[str, Any]:
    kind = _NUMBERS.get(old["field"], "ability")
    moved = {"kind": kind, "before": old["before"], "after": old["after"]}
    moved["ability"] = fold(old["field"]) if kind == "ability" else ""
    return _without(old, "field", "before", "after") | {"moved": [moved]}


def _item_moved(old: OldEvent) -> dict[str, Any]:
    return _without(old, "move") | {"type": "ItemGiven"} if old["move"] == "give" else old


def _session_ended(old: OldEvent) -> dict[str, Any]:
    party = {"party": old.get("attendees", []), "earned_level": old.get("earned_level", [])}
    return _without(old, "attendees") | party


def _setting_changed(old: OldEvent) -> dict[str, Any]:
    summary = old["summary"]
    if found := re.fullmatch(r"This (table|server) has new house rules\.", summary):
        return {"type": "HouseRulesChanged", "reach": found[1]}
    if found := re.fullmatch(r"The GM role was (set|cleared)\.", summary):
        return {"type": "GmRoleChosen", "cleared": found[1] == "cleared"}
    if found := re.fullmatch(r"This (table|server) now plays (.*)\.", summary):
        return {"type": "GameChosen", "reach": found[1], "name": found[2]}
    name, _, verb = summary.rpartition(" was ")
    if verb == "removed.":
        return {"type": "GameRemoved", "name": name}
    return {"type": "GameUploaded", "name": name, "replaced": name if verb == "replaced." else ""}


def _ability_by_key(old: OldEvent) -> dict[str, Any]:
    return _without(old, "note") | {"ability": old["ability"] and fold(old["ability"])}


_CONVERSIONS: dict[str, Callable[[OldEvent], dict[str, Any]]] = {
    "Rolled": _rolled,
    "Called": lambda old: _ability_by_key(old) | {"party": []},
    "Levelled": _ability_by_key,
    "ItemTagged": _ability_by_key,
    "Edited": _edited,
    "ItemMoved": _item_moved,
    "Noted": lambda old: _without(old, "text") | {"cleared": not old["text"]},
    "HealthChanged": lambda old: _without(old, "maximum"),
    "PartyRested": lambda old: {"type": old["type"], "party": old["characters"]},
    "SessionEnded": _session_ended,
    "SettingChanged": _setting_changed,
}
