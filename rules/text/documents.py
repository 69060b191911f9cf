"""Checking a file's document against its schema, and saying in plain words what is wrong."""

import difflib
import re
from collections.abc import Sequence
from functools import reduce
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from rules.refusal import Refusal
from rules.text.cleaning import excerpt
from rules.text.english import series

T = TypeVar("T")

# The keys and list positions that lead to a value.
Route = Sequence[str | int]

_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


def converted(document: object, schema: type[T]) -> T:
    try:
        return msgspec.convert(document, schema)
    except UnicodeEncodeError:
        raise Refusal("That file has a name or key that is not valid Unicode. Retype it.") from None
    except msgspec.ValidationError as error:
        _, located, path = str(error).rpartition(" - at `")
        route = [key or int(index) for key, index in _STEP.findall(path if located else "")]
        if isinstance(error.__cause__, Refusal):
            raise fault(document, route, f"has a bad name. {error.__cause__}") from None
        raise _explained(document, route, inspect.type_info(schema)) from None


def fault(document: object, route: Route, problem: str) -> Refusal:
    """Names the entry rather than its position: "Zombie, in Rotting Flesh: attack …"."""
    entries: list[str] = []
    keys: list[str] = []
    for length, step in enumerate(route, 1):
        if isinstance(step, str):
            keys.append(step)
            continue
        entry = value_at(document, route[:length])
        name = entry.get("name") if isinstance(entry, dict) else None
        numbered = f"Entry {step + 1} of {'.'.join(keys)}"
        entries.insert(0, excerpt(name) if isinstance(name, str) and name.strip() else numbered)
        keys = []
    place = ", in ".join(entries)
    if not keys:
        return Refusal(f"{place} {problem}" if place else f"That {problem}")
    return Refusal(f"{place or 'In that file'}: {'.'.join(keys)} {problem}")


def value_at(document: object, route: Route) -> object:
    """None if the document has nothing there."""
    value: Any = document
    for step in route:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def _explained(document: object, route: Route, root: inspect.Type) -> Refusal:
    wanted, value = reduce(_inside, route, root), value_at(document, route)
    section = _bare(wanted)
    if isinstance(section, inspect.VarTupleType) and isinstance(value, dict) and len(route) == 1:
        brackets = f"In TOML, each of its entries starts with [[{route[0]}]]."
        return fault(document, route, f"must be a list. {brackets}")
    if not (isinstance(section, inspect.StructType) and isinstance(value, dict)):
        return fault(document, route, f"must be {_description(wanted, value)}.")
    known = [field.name for field in section.fields]
    file = "" if route else "file "
    if stray := next((key for key in value if key not in known), None):
        return fault(document, route, file + _stray_key(stray, known, root if route else None))
    lacking = next(each.name for each in section.fields if each.required and each.name not in value)
    if not route and _is_nested(lacking, list(value.values())[-1:]):
        return Refusal(f"In that file: {lacking} must come above the first [section].")
    return fault(document, route, f"{file}needs {lacking}.")


def _stray_key(key: str, known: Sequence[str], root: inspect.Type | None) -> str:
    shown = excerpt(key)
    if isinstance(root, inspect.StructType) and any(each.name == key for each in root.fields):
        return f"has {key} under it. A key of the whole file must come above the first [section]."
    near = difflib.get_close_matches(shown.casefold(), known, n=1)
    hint = f"Did you mean {near[0]}?" if near else f"It can have {series(known)}."
    return f"has an unknown key, “{shown}”. {hint}"


def _is_nested(key: str, value: object) -> bool:
    """Whether the key was written at the end of a TOML file, which puts it in the last table."""
    while isinstance(value, dict | list) and value:
        if isinstance(value, dict) and key in value and key != "name":
            return True
        value = list(value.values() if isinstance(value, dict) else value)[-1]
    return False


def _bare(kind: inspect.Type) -> inspect.Type:
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        kind = kind.type if isinstance(kind, inspect.Metadata) else kind.types[0]
    return kind


def _inside(kind: inspect.Type, step: str | int) -> inspect.Type:
    kind = _bare(kind)
    if isinstance(kind, inspect.StructType):
        return next((each.type for each in kind.fields if each.name == step), kind)
    return kind.item_type if isinstance(kind, inspect.VarTupleType) else kind


def _description(kind: inspect.Type, value: object = None) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": words}):
            return str(words)
        case inspect.UnionType(types=types):
            kinds = (each for each in types if not isinstance(each, inspect.NoneType))
            return ", or ".join(_description(each, value) for each in kinds)
        case inspect.IntType(ge=int(low), le=int(high)) if not isinstance(value, str):
            return f"a whole number from {low:,} to {high:,}"
        case inspect.VarTupleType() if isinstance(value, list):
            return (
                f"a list of {kind.min_length or 0} to {kind.max_length or 'any number of'} entries"
            )
        case inspect.DictType():
            most = f"up to {kind.max_length} " if kind.max_length else ""
            return f"{most}names in braces, each with {_description(kind.value_type)}"
        case inspect.LiteralType(values=values):
            return series([f'"{each}"' for each in values], "or")
        case inspect.StrType(max_length=int(most)):
            return f"text in quotes, of up to {most} characters"
        case inspect.StructType() if any(each.name == "name" for each in kind.fields):
            return f'written in braces with its name, as in {{ name = "{excerpt(str(value))}" }}'
    return _PLAIN_KINDS.get(type(kind), "a section of keys and values")


_PLAIN_KINDS: dict[type, str] = {
    inspect.IntType: "a whole number",
    inspect.StrType: "text in quotes",
    inspect.BoolType: "true or false",
    inspect.VarTupleType: "a list in square brackets",
}
