"""The kinds of id. Each is its own type, so that one cannot be passed for another."""

import zlib
from collections.abc import Iterable
from typing import NewType

from rules.text.cleaning import fold
from rules.text.matching import N

CharacterId = NewType("CharacterId", int)
FoeId = NewType("FoeId", int)
EntryId = NewType("EntryId", int)
CampaignId = NewType("CampaignId", int)
CardId = NewType("CardId", int)  # a message on Discord
NameId = NewType("NameId", int)


def name_id(name: str) -> NameId:
    """A short number that stands for a name on a button."""
    return NameId(zlib.crc32(fold(name).encode()))


def with_id(wanted: int, candidates: Iterable[N]) -> N | None:
    return next((each for each in candidates if name_id(each.name) == wanted), None)
