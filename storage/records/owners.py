"""Whose a character is, which changes when one that is on offer is taken."""

from msgspec import Struct

from rules.ids import CampaignId
from storage.records.scope import Store


class Holder(Struct, frozen=True):
    owner: int
    home: CampaignId | None = None


class Owners(Store[Holder]):
    kind = "owner"
    holds = Holder

    def state(self, record_id: int) -> Holder | None:
        query = "SELECT owner, home FROM characters WHERE id = ?"
        row = self._execute(query, (record_id,)).fetchone()
        return Holder(*row) if row else None

    def put(self, record_id: int, state: Holder | None) -> None:
        assert state
        self._execute(
            """UPDATE characters SET owner = ?, home = (SELECT id FROM campaigns WHERE id = ?)
               WHERE id = ?""",
            (state.owner, state.home, record_id),
        )
        self._execute("DELETE FROM choices WHERE character = ?", (record_id,))
