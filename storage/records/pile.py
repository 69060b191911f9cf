"""The loot pile of one table."""

from msgspec import Struct, json

from rules.sheets.items import Items
from storage.records.scope import Store

decode_items = json.Decoder(Items).decode


class Heap(Struct, frozen=True):
    items: Items = ()


class Pile(Store[Heap]):
    kind = "pile"
    holds = Heap

    def items(self) -> Items:
        return self.state(self._scope.table_id).items

    def save(self, before: Items, after: Items) -> Items:
        self.change(self._scope.table_id, Heap(before), Heap(after))
        return after

    def state(self, record_id: int) -> Heap:
        row = self._execute("SELECT items FROM piles WHERE table_id = ?", (record_id,)).fetchone()
        return Heap(decode_items(row[0]) if row else ())

    def put(self, record_id: int, state: Heap | None) -> None:
        query = "REPLACE INTO piles (table_id, items) VALUES (?, ?)"
        self._execute(query, (record_id, json.encode(state.items if state else ())))
