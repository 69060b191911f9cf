"""The delves that are under way."""

from msgspec import json

from rules.delves.delve import Delve
from rules.ids import CharacterId
from storage.records.scope import SideStore

_decode_delve = json.Decoder(Delve).decode


class Delves(SideStore[Delve]):
    kind = "delve"
    holds = Delve
    table, key = "delves", "table_id"

    def here(self) -> Delve | None:
        return self.state(self._scope.table_id)

    def keep(self, delve: Delve | None) -> None:
        self.save(self._scope.table_id, delve)

    def of(self, owner_id: int, moved_since: int) -> dict[CharacterId, Delve]:
        """The person's characters that are on a delve, at any table."""
        rows = self._execute(
            """SELECT id, state FROM characters INDEXED BY characters_by_owner
               CROSS JOIN seats INDEXED BY seats_by_character ON character = id
               JOIN delves USING (table_id) WHERE owner = ? AND space = ? AND ruleset = ?""",
            (owner_id, self._scope.space_id, self._scope.ruleset_id),
        )
        delves = sorted(
            ((it, _decode_delve(state)) for it, state in rows), key=lambda it: it[1].moved_at
        )
        return {
            it: each for it, each in delves if it in each.members and each.moved_at > moved_since
        }
