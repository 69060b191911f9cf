"""Splitting a typed list into its names."""

import re
from collections.abc import Callable, Iterable

from rules import limits
from rules.refusal import Refusal
from rules.text.cleaning import fold
from rules.text.matching import Named

# The comma of 1,000 separates nothing.
_COMMA_OR_BRACKET = re.compile(r"[()]|(?:(?<!\d),|,(?!\d{3}(?!\d))|[，、،])")
_COMMA = re.compile("[,，、،]")
_AND = re.compile(r"\s(?:and|&|\+)\s", re.IGNORECASE)
_MOST_PIECES = 2 * limits.STACKS


def split_list(text: str, known: Iterable[Named] = ()) -> list[str]:
    """Split at commas, except those in brackets, in a number or in a known name."""
    pieces = _at_commas(text)
    if len(pieces) > 1 and pieces[-1][:4].lower() == "and ":
        pieces[-1] = pieces[-1][4:]
    if len(pieces) > _MOST_PIECES:
        raise Refusal(f"A list holds up to {_MOST_PIECES} names; that one has {len(pieces):,}.")
    if len(pieces) < 2:
        return pieces
    with_commas = {
        tuple(map(fold, parts)): each.name
        for each in known
        if _COMMA.search(each.name) and len(parts := _at_commas(each.name)) > 1
    }
    keys = tuple(map(fold, pieces)) if with_commas else ()
    lengths = sorted({len(parts) for parts in with_commas}, reverse=True)
    names, start = [], 0
    while start < len(pieces):
        runs = (keys[start : start + length] for length in lengths)
        run = next((each for each in runs if each in with_commas), ())
        names.append(with_commas.get(run, pieces[start]))
        start += len(run) or 1
    return names


def split_at_and(name: str, is_known: Callable[[str], object]) -> list[str]:
    """`Rope and Torch` is two things, if each is known and the whole is not."""
    parts = [part.strip() for part in _AND.split(name, limits.STACKS) if part.strip()]
    if parts != [name] and not is_known(name) and all(map(is_known, parts)):
        return parts or [name]
    return [name]


def _at_commas(text: str) -> list[str]:
    pieces, start, in_brackets = [], 0, False
    last_close = text.rfind(")")
    for mark in _COMMA_OR_BRACKET.finditer(text):
        if mark[0] in "()":
            in_brackets = mark[0] == "(" and mark.start() < last_close
        elif not in_brackets:
            pieces.append(text[start : mark.start()].strip())
            start = mark.end()
    return list(filter(None, [*pieces, text[start:].strip()]))
