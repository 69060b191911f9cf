"""Characters' portraits."""

from msgspec import Struct

from rules.ids import CharacterId
from storage.records.scope import SideStore


class Portrait(Struct, frozen=True):
    webp: bytes


class Portraits(SideStore[Portrait]):
    kind = "portrait"
    holds = Portrait
    table, key = "portraits", "character"

    def of(self, character_id: CharacterId) -> bytes | None:
        state = self.state(character_id)
        return state.webp if state else None
