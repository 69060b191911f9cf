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

    def of(self, character_id: CharacterId, moved_since: int) -> Delve | None:
        """The one that the character is on, at any table."""
        rows = self._execute(
            """SELECT state FROM seats INDEXED BY seats_by_character JOIN delves USING (table_id)
               WHERE character = ?""",
            (character_id,),
        )
        delves = (_decode_delve(state) for (state,) in rows)
        on_it = (each for each in delves if character_id in each.members)
        return next((each for each in on_it if each.moved_at > moved_since), None)
