"""Telling money from other things, by its name."""

from collections.abc import Collection
from functools import lru_cache

from rules.text.english import singulars

_UNITS = ("coin", "piece")


@lru_cache(maxsize=1024)
def names_money(key: str, words: frozenset[str]) -> bool:
    """`gold`, `old coins` and `pieces of silver` are money. A `silver ring` is not."""
    if _is_one_of(key, words) or (key.endswith(" coins") and "coin" in words and " of " not in key):
        return True
    parts = key.replace(" of ", " ").split()
    return any(_is_one_of(part, words) for part in parts) and all(
        _is_one_of(part, words) or _is_one_of(part, _UNITS) for part in parts
    )


def _is_one_of(key: str, words: Collection[str]) -> bool:
    return any(form in words for form in (key, f"{key}s", *singulars(key)))
