"""Tidying the names that people type, and finding what they meant."""

import difflib
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from rules import limits
from rules.refusal import Refusal

# An autocomplete label is a name, this mark, and details that may go stale.
LABEL_MARK = " · "

_MOST_LISTED = 8
_MOST_COMPARED = 500
_MOST_COMMAS_IN_A_NAME = limits.NAME_LENGTH // 2
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_ACCENTS_AND_JOINERS = re.compile(r"[\u0300-\u036f\u200c-\u200f\u2060\ufe0e\ufe0f]")
_PLAIN_QUOTES = str.maketrans("‘’‚ʼ`´“”„«»", "''''''\"\"\"\"\"")
_COMMA_OUTSIDE_BRACKETS = re.compile(r"[,，、](?![^()]*\))")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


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
    line = unicodedata.normalize("NFC", one_line(text))
    if len(line) > most:
        raise Refusal(f"A {what} holds up to {most} characters; that one has {len(line):,}.")
    return line


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two names share when they differ only in case, accents, quote style or spaces."""
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN_QUOTES)).casefold()
    return one_line(_ACCENTS_AND_JOINERS.sub("", letters))


def name_id(name: str) -> int:
    """A short number that stands for a name on a button."""
    return zlib.crc32(fold(name).encode())


def with_id(wanted: int, candidates: Iterable[N]) -> N | None:
    return next((each for each in candidates if name_id(each.name) == wanted), None)


def without_label(text: str) -> str:
    return text.rsplit(LABEL_MARK, 1)[0]


def is_word(text: str | None, word: str) -> bool:
    """Whether the text is a keyword, such as `random`, typed or pasted from its label."""
    return text is not None and fold(without_label(text)) == word


def exactly(text: str, candidates: Collection[N]) -> N | None:
    for key in (fold(text), fold(without_label(text))):
        for candidate in candidates:
            if fold(candidate.name) == key:
                return candidate
    return None


def find(text: str, candidates: Collection[N], what: str) -> N:
    """The exact match, or else the only partial one."""
    if (match := exactly(text, candidates)) is not None:
        return match
    key = fold(text)
    partial = [candidate for candidate in candidates if key and key in fold(candidate.name)]
    if len(partial) == 1:
        return partial[0]
    if partial:
        raise Refusal(f"“{text}” could be {some_names(partial, 'or')}. Say which one.")
    name = without_label(text)
    raise Refusal(f"There is no {what} called “{name}”. {_nearest(name, candidates)}".strip())


def _nearest(text: str, candidates: Collection[Named]) -> str:
    names = {fold(candidate.name): candidate.name for candidate in candidates}
    if close := difflib.get_close_matches(fold(text), list(names)[:_MOST_COMPARED], n=1):
        return f"Did you mean {names[close[0]]}?"
    return f"Choose {some_names(candidates, 'or')}." if candidates else ""


def split_list(text: str, known: Iterable[Named] = ()) -> list[str]:
    """Split at commas, except those in brackets or in a known name."""
    pieces = [piece.strip() for piece in _COMMA_OUTSIDE_BRACKETS.split(text) if piece.strip()]
    with_commas = {
        _without_commas(each.name): each.name
        for each in known
        if _COMMA_OUTSIDE_BRACKETS.search(each.name)
    }
    names = []
    while pieces:
        longest = min(len(pieces), _MOST_COMMAS_IN_A_NAME) if with_commas else 0
        for length in range(longest, 1, -1):
            if whole := with_commas.get(fold(" ".join(pieces[:length]))):
                pieces[:length] = [whole]
                break
        names.append(pieces.pop(0))
    return names


def _without_commas(name: str) -> str:
    return fold(_COMMA_OUTSIDE_BRACKETS.sub(" ", name))


def series(words: Sequence[str], conjunction: str = "and") -> str:
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def some_names(things: Collection[Named], conjunction: str = "and") -> str:
    names = [thing.name for thing in things]
    if len(names) > _MOST_LISTED + 1:
        names[_MOST_LISTED:] = [f"{len(names) - _MOST_LISTED} others"]
    return series(names, conjunction)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
