"""Finding the thing that a typed name means."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol, TypeVar

from rules import limits
from rules.refusal import Refusal
from rules.text.cleaning import excerpt, fold, plain_letters
from rules.text.english import short_series, singulars

# An autocomplete label is a name, this mark, and details that may go stale.
LABEL_MARK = " · "

_NEAR_ENOUGH = 60  # of 100


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


class Index(Collection[N]):
    """For things that can run to thousands, so that a look-up need not fold each one's name."""

    def __init__(self, by_key: Mapping[str, N]) -> None:
        self.by_key = by_key

    def __iter__(self) -> Iterator[N]:
        return iter(self.by_key.values())

    def __len__(self) -> int:
        return len(self.by_key)

    def __contains__(self, thing: object) -> bool:
        return thing in self.by_key.values()


def without_label(text: str) -> str:
    return text.rsplit(LABEL_MARK, 1)[0]


def is_word(text: str | None, word: str) -> bool:
    """Whether the text is a keyword, such as `random`, typed or pasted from its label."""
    return text is not None and fold(without_label(text)) == word


def exactly(text: str, candidates: Collection[N]) -> N | None:
    for key in dict.fromkeys((fold(text), fold(without_label(text)))):
        for name, candidate in _keyed(candidates):
            if name == key:
                return candidate
    return None


def in_any_number(text: str, candidates: Collection[N]) -> N | None:
    """The exact match, or else the text's own singular or plural."""
    if (match := exactly(text, candidates)) is not None:
        return match
    key = fold(without_label(text))
    ones = singulars(key)
    for name, candidate in _keyed(candidates):
        may_be_plural = len(name) > len(key) and name[0] == key[:1]
        if name in ones or (may_be_plural and key in singulars(name)):
            return candidate
    return None


def find(text: str, candidates: Collection[N], what: str) -> N:
    """The exact match, or else the only one that has the text from the start of a word."""
    if (match := exactly(text, candidates)) is not None:
        return match
    fitting = closest_fits(text, candidates)
    if len(fitting) > 1:
        raise Refusal(f"“{excerpt(text)}” could be {some_names(fitting, 'or')}. Say which one.")
    if not fitting:
        raise missing(text, candidates, what)
    return fitting[0]


def missing(text: str, candidates: Collection[Named], what: str) -> Refusal:
    name = excerpt(without_label(text))
    return Refusal(f"There is no {what} called “{name}”. {_nearest(name, candidates)}".strip())


def some_names(things: Collection[Named], conjunction: str = "and") -> str:
    return short_series([thing.name for thing in things], conjunction)


def closest_fits(text: str, candidates: Collection[N]) -> list[N]:
    """Those that are the text, or else have it as whole words, or else start a word with it."""
    key = plain_letters(without_label(text))
    holding = [(each, name) for each in candidates if key in (name := plain_letters(each.name))]
    if not key or not holding:
        return []
    start = rf"(?<![\w']){re.escape(key)}"
    for pattern in (rf"^{start}$", rf"{start}(?!\w)", start):
        if fits := [each for each, name in holding if re.search(pattern, name)]:
            return fits
    return []


def _keyed(candidates: Collection[N]) -> Iterable[tuple[str, N]]:
    if isinstance(candidates, Index):
        return candidates.by_key.items()
    return ((fold(each.name), each) for each in candidates)


def _nearest(text: str, candidates: Collection[Named]) -> str:
    from rapidfuzz import fuzz, process  # only a slip needs it, so a start does not pay for it

    names = {each.name: plain_letters(each.name)[: limits.NAME_LENGTH] for each in candidates}
    key = plain_letters(text)[: limits.NAME_LENGTH]
    if near := process.extractOne(key, names, scorer=fuzz.WRatio, score_cutoff=_NEAR_ENOUGH):
        return f"Did you mean {near[2]}?"
    return f"Choose {some_names(candidates, 'or')}." if candidates else ""
