"""From an uploaded file's bytes to a document, with refusals that quote the line."""

import re
from collections.abc import Callable
from typing import TypeVar

from rules import limits
from rules.refusal import Refusal
from rules.text.cleaning import excerpt

T = TypeVar("T")

_LINE_NUMBER = re.compile(r"\bline (\d+)")
_CAUSES = {
    r"^\s*(```|~~~)": "That line is a code fence from a chat. Delete it, and the one at the end.",
    "[“”„‘’«»]": 'It has curly quotes, as word processors write them. Use straight ones: ".',
    "\u00a0": "It has a no-break space, as web pages write them. Type the spaces again.",
}


def file_text(data: bytes) -> str:
    limits.check_file_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if b"\0\0\0" in data:
            raise Refusal("That is a picture or a document, not a text file.") from None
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
        raise Refusal(f"That file is not valid {language}. {_fault(text, str(error))}") from None


def _fault(text: str, complaint: str) -> str:
    if not text.strip():
        return "It is empty."
    lines = text.rstrip().split("\n")
    named = _LINE_NUMBER.findall(complaint)
    number = min(int(named[-1]), len(lines)) if named else len(lines)
    line = lines[number - 1]
    causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, line))
    cause = next(causes, f"{complaint[: limits.NOTE_LENGTH]}.")
    return f"Line {number} is: {excerpt(line.strip())} — {cause}"
