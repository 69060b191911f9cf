"""Tidying typed text, and the keys that names are compared by."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from rules import limits
from rules.refusal import Refusal

_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_ACCENTS_AND_JOINERS = re.compile(r"[\u0300-\u036f\u200c-\u200f\u2060\ufe0e\ufe0f]")
_PLAIN_QUOTES = str.maketrans("‘’‚ʼ`´“”„«»", "''''''\"\"\"\"\"")
_LATIN_BEYOND_ASCII = re.compile(r"[\u00df-\u00f6\u00f8-\u02af]")

# Normalising takes quadratic time in a run of accents, so overlong text never gets that far.
_MOST_SHRINKING = 4
_LONGEST_FOLDED = _MOST_SHRINKING * limits.NAME_LENGTH


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


def clean_name(text: str) -> str:
    name = _fitting(text, limits.NAME_LENGTH, "name")
    if not fold(name):
        raise Refusal("A name needs at least one letter, digit or symbol.")
    return name


def clean_note(text: str | None) -> str:
    return _fitting(text, limits.NOTE_LENGTH, "note") if text else ""


def _fitting(text: str, most: int, what: str) -> str:
    line = text
    if len(line) <= _MOST_SHRINKING * most:
        line = unicodedata.normalize("NFC", one_line(line))
    if len(line) > most:
        raise Refusal(f"A {what} holds up to {most} characters; that one has {len(line):,}.")
    return line


def fold(name: str) -> str:
    """What two names share when they differ only in case, accents, quote style or spaces.

    Stored keys and the ids on buttons are made from this, so its results never change.
    """
    name = name[:_LONGEST_FOLDED]
    if name.isascii() and name.isprintable() and "`" not in name:
        return " ".join(name.lower().split())  # the same, and quick for a list of thousands
    return _folded(name)


@lru_cache(maxsize=2048)
def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN_QUOTES)).casefold()
    return one_line(_ACCENTS_AND_JOINERS.sub("", letters))


def plain_letters(name: str) -> str:
    """A looser key, for look-up only: `bjorn` for Bjørn."""
    key = fold(name)
    return key if key.isascii() else _LATIN_BEYOND_ASCII.sub(lambda ch: anyascii(ch[0]), key)


def excerpt(text: str) -> str:
    """Enough of some text to recognise it by in a refusal."""
    return text if len(text) <= limits.NAME_LENGTH else f"{text[: limits.NAME_LENGTH]}…"


def whole_number(text: str, what: str) -> int:
    """Read a typed number, with the signs and spaces that phones put in."""
    try:
        return int(re.sub(r"^([-+]) +", r"\1", text.strip().replace("−", "-").replace("–", "-")))
    except ValueError:
        raise Refusal(f"{what} must be a whole number, such as 2, not “{excerpt(text)}”.") from None
