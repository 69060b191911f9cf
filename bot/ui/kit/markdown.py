"""Small pieces of Discord markdown."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules import limits
from rules.text.cleaning import one_line

_MARKUP = re.compile(r"[\\*_~|`\[\]<@#]|^[>+-]|(?<=^\d)\.|(?<=^\d\d)\.|:(?=//|\w+:)")
_MENTION_OR_EMOJI = re.compile(r"(<(?:@[!&]?|#|a?:\w{2,32}:)[0-9]{17,20}>)", re.ASCII)
_RIGHT_TO_LEFT = re.compile(
    r"[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_ESCAPE = re.compile(r"\\(.)")
_PIPS = "⚀⚁⚂⚃⚄⚅"
_BAR_CELLS = 8


def plain(text: str) -> str:
    """People's text, made to show as typed, on one line, and without reordering its neighbours."""
    return _cached_plain(text) if len(text) <= limits.NAME_LENGTH else _plain(text)


def _plain(text: str) -> str:
    return _isolated(_escaped(one_line(text)))


_cached_plain = lru_cache(maxsize=2048)(_plain)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _isolated(text: str) -> str:
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if _RIGHT_TO_LEFT.search(text) else text


def prose(note: str) -> str:
    """Like `plain`, but mentions and a server's emoji show. No reply lets them ping."""
    parts = _MENTION_OR_EMOJI.split(one_line(note))
    return _isolated("".join(part if at % 2 else _escaped(part) for at, part in enumerate(parts)))


def unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def as_typed(escaped: str) -> str:
    return one_line(_ESCAPE.sub(r"\1", escaped))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def small(line: str) -> str:
    return f"-# {line}" if line else ""


def quoted(note: str) -> str:
    return f"💬 {prose(note)}" if note else ""


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    """Text that follows a list or a quote needs this gap, or it reads as part of it."""
    return "\n\n".join(filter(None, parts))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def die_face(face: int) -> str:
    return f"{_PIPS[face - 1]} {face}"


def health_bar(health: int, maximum: int) -> str:
    """Never empty for the living, and never full for the hurt."""
    cells = 0 if health == 0 else 1 + (_BAR_CELLS - 1) * health // maximum
    return f"{'■' * cells}{'□' * (_BAR_CELLS - cells)} {health}/{maximum}"


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    start = text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", errors="ignore")
    return start.rstrip("\\") + "…"


def fitting(parts: Sequence[str], room: int, separator: str = ", ") -> int:
    """How many of the parts fit in the room."""
    for count, part in enumerate(parts):
        room -= length(part) + len(separator)
        if room < 0:
            return count
    return len(parts)


def paged(parts: Sequence[str], room: int) -> list[Sequence[str]]:
    """The lines, split into pages that each fit the room."""
    pages = []
    while parts:
        count = max(1, fitting(parts, room, "\n"))
        pages.append(parts[:count])
        parts = parts[count:]
    return pages


def listed(parts: Sequence[str], room: int, separator: str = ", ") -> str:
    """As many parts as fit, and a count of the rest."""
    count = fitting(parts, room, separator)
    rest = [f"and {len(parts) - count:,} more"] if count < len(parts) else []
    return separator.join([*parts[:count], *rest])
