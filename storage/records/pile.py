"""The loot pile of one table."""

from msgspec import json

from rules.sheets.items import Items
from storage.records.scope import Scope

decode_items = json.Decoder(Items).decode


class Pile:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def items(self) -> Items:
        row = self._scope.connection.execute(
            "SELECT items FROM piles WHERE table_id = ?", (self._scope.table_id,)
        ).fetchone()
        return decode_items(row[0]) if row else ()

    def save(self, before: Items, after: Items) -> Items:
        self._scope.remember("pile", self._scope.table_id, before)
        self.put(after)
        return after

    def put(self, items: Items) -> None:
        """Write the pile without telling the journal."""
        self._scope.connection.execute(
            "INSERT OR REPLACE INTO piles (table_id, items) VALUES (?, ?)",
            (self._scope.table_id, json.encode(items)),
        )
