"""Reading an uploaded file, with refusals that name the line or the key."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import msgspec

from rules import limits
from rules.refusal import Refusal

T = TypeVar("T")


def file_text(data: bytes) -> str:
    limits.check_file_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"That file is not UTF-8 text (line {line}). Save it as plain text in UTF-8."
        ) from None


def parsed(text: str, loads: Callable[[str], T], language: str) -> T:
    try:
        return loads(text)
    except RecursionError:
        raise Refusal("That file is nested too deeply. Flatten it and try again.") from None
    except ValueError as error:
        raise Refusal(f"That file is not valid {language}: {error}.") from None


def converted(document: object, schema: type[T], expected: Mapping[str, str] | None = None) -> T:
    """`expected` has plainer words than msgspec's for some keys."""
    try:
        return msgspec.convert(document, schema)
    except ValueError as error:
        problem, _, path = str(error).partition(" - at `$.")
        path = path.rstrip("`") or "the top level"
        plainer = (words for key, words in (expected or {}).items() if path.startswith(key))
        raise bad_key(path, next(plainer, problem.replace("`", "'"))) from None


def bad_key(path: str, problem: str) -> Refusal:
    return Refusal(f"That file has a mistake at {path}: {problem.rstrip('.')}.")
