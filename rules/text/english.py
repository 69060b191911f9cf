"""Lists and plurals in English."""

import re
from collections.abc import Sequence

_MOST_LISTED = 8
_PLURAL_ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    *((f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")),
)
_ODD_PLURALS = {"teeth": "tooth", "dice": "die", "mice": "mouse", "staves": "staff"}
_NO_SINGULAR = {"glasses", "irons", "arms", "spirits", "shorts", "tongs"}
_AFTER_THE_NOUN = re.compile(r" (?:of |\()")


def series(words: Sequence[str], conjunction: str = "and") -> str:
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def short_series(words: Sequence[str], conjunction: str = "and") -> str:
    if len(words) > _MOST_LISTED + 1:
        words = [*words[:_MOST_LISTED], f"{len(words) - _MOST_LISTED} others"]
    return series(words, conjunction)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def singulars(key: str) -> list[str]:
    """What a lower-case name may be the plural of: `vials of acid`, of `vial of acid`."""
    end = tail.start() if (tail := _AFTER_THE_NOUN.search(key)) else len(key)
    start = key.rfind(" ", 0, end) + 1
    noun = key[start:end]
    if noun in _ODD_PLURALS:
        nouns = [_ODD_PLURALS[noun]]
    elif len(noun) < 3 or noun.endswith(("ss", "us")) or noun in _NO_SINGULAR:
        nouns = []
    else:
        nouns = [
            noun.removesuffix(many) + one for many, one in _PLURAL_ENDINGS if noun.endswith(many)
        ]
    return [key[:start] + each + key[end:] for each in nouns]
