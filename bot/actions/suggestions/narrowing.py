"""Narrowing what could be offered to what has been typed."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rules.text.cleaning import fold, plain_letters
from rules.text.lists import split_list
from rules.text.matching import LABEL_MARK, N, Named, without_label


class Typing(NamedTuple):
    text: str
    most: int  # how many suggestions can be shown
    character: str | None  # the command's `character` option, if it is filled in


class Suggestion(NamedTuple):
    name: str
    detail: str = ""
    own_label: str = ""

    @property
    def label(self) -> str:
        detail = f"{LABEL_MARK}{self.detail}" if self.detail else ""
        return self.own_label or self.name + detail


Suggestions = Sequence[Suggestion]


def matching(typing: Typing, options: Iterable[N]) -> list[N]:
    """Those that hold the text: an exact one first, then those that start with it."""
    key = plain_letters(without_label(typing.text))
    if not key:
        return list(islice(options, typing.most))
    found = [(option, name) for option in options if key in (name := plain_letters(option.name))]
    found.sort(key=lambda pair: (pair[1] != key, not pair[1].startswith(key)))
    return [option for option, _ in found[: typing.most]]


def continuing(typing: Typing, things: Collection[Named], keywords: Suggestions) -> Suggestions:
    """Complete the last name of a comma-separated list, keeping the ones before it."""
    names = split_list(typing.text, things)
    last = names.pop() if names and not typing.text.rstrip().endswith(",") else ""
    listed = set(map(fold, names))
    others = (thing for thing in things if fold(thing.name) not in listed)
    matches = matching(typing._replace(text=last), others if names else chain(keywords, things))
    return [
        each if isinstance(each, Suggestion) else Suggestion(", ".join([*names, each.name]))
        for each in matches
    ]
