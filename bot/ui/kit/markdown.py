"""Small pieces of Discord markdown."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.chance import Throw
from rules.text.cleaning import one_line

_MARKUP = re.compile(r"[\\*_~|`\[\]<@]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.|:(?=//|\w+:)")
_ESCAPE = re.compile(r"\\(.)")
_PIPS = "⚀⚁⚂⚃⚄⚅"
_BAR_CELLS = 8


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    """People's text, made to show as typed and on one line."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def as_typed(escaped: str) -> str:
    return _ESCAPE.sub(r"\1", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def small(line: str) -> str:
    return f"-# {line}" if line else ""


def quoted(note: str) -> str:
    return f"💬 {plain(note)}" if note else ""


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


def thrown(throws: Sequence[Throw]) -> str:
    return ", ".join(
        die_face(face) if sides == 6 else f"d{sides}: {face}" for sides, face in throws
    )


def health_bar(health: int, maximum: int) -> str:
    """Never empty for the living, and never full for the hurt."""
    cells = 0 if health == 0 else 1 + (_BAR_CELLS - 1) * health // maximum
    return f"{'■' * cells}{'□' * (_BAR_CELLS - cells)} {health}/{maximum}"


def stack(name: str, count: int) -> str:
    return plain(name) + (f" ×{count}" if count > 1 else "")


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
