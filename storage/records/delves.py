"""The delves that are under way."""

from typing import NamedTuple

from msgspec import json

from rules.delves.delve import Delve
from rules.ids import CharacterId
from storage.records.scope import SideStore

_decode_delve = json.Decoder(Delve).decode


class Expedition(NamedTuple):
    character_id: CharacterId
    channel_id: int
    delve: Delve


class Delves(SideStore[Delve]):
    kind = "delve"
    holds = Delve
    table, key = "delves", "table_id"

    def here(self) -> Delve | None:
        return self.state(self._scope.table_id)

    def keep(self, delve: Delve | None) -> None:
        self.save(self._scope.table_id, delve)

    def of(self, owner_id: int) -> list[Expedition]:
        """The person's characters that are on a delve, at any table. The latest to move is last."""
        rows = self._execute(
            """SELECT characters.id, channel, state FROM characters INDEXED BY characters_by_owner
               CROSS JOIN seats INDEXED BY seats_by_character ON character = characters.id
               JOIN delves USING (table_id) JOIN tables ON tables.id = table_id
               WHERE owner = ? AND characters.space = ? AND characters.ruleset = ?""",
            (owner_id, self._scope.space_id, self._scope.ruleset_id),
        )
        seated = (Expedition(who, channel, _decode_delve(state)) for who, channel, state in rows)
        members = (each for each in seated if each.character_id in each.delve.members)
        return sorted(members, key=lambda each: each.delve.moved_at)
