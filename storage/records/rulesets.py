"""The games that one server can play, and what it has stored under each."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import json

from rules.rulesets.file import BUNDLED_IDS, bundled, bundled_source
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet
from storage.engine.database import Connection
from storage.records.characters import decode_sheet
from storage.records.pile import decode_items


class RulesetListing(NamedTuple):
    id: str
    name: str


@lru_cache(maxsize=64)
def _decoded(definition: bytes) -> Ruleset:
    """Keyed by content, so it cannot go stale."""
    return json.decode(definition, type=Ruleset)


class Rulesets:
    def __init__(self, connection: Connection, server_id: int) -> None:
        self._connection, self._server_id = connection, server_id

    def get(self, ruleset_id: str) -> Ruleset:
        if ruleset_id in BUNDLED_IDS:
            return bundled(ruleset_id)
        query = "SELECT definition FROM rulesets WHERE server = ? AND id = ?"
        return _decoded(
            self._connection.execute(query, (self._server_id, ruleset_id)).fetchone()[0]
        )

    def source(self, ruleset_id: str) -> str:
        if ruleset_id in BUNDLED_IDS:
            return bundled_source(ruleset_id)
        query = "SELECT source FROM rulesets WHERE server = ? AND id = ?"
        return str(self._connection.execute(query, (self._server_id, ruleset_id)).fetchone()[0])

    def uploaded(self) -> list[RulesetListing]:
        query = "SELECT id, name FROM rulesets WHERE server = ? ORDER BY id"
        return [RulesetListing(*row) for row in self._connection.execute(query, (self._server_id,))]

    def available(self) -> list[RulesetListing]:
        return [RulesetListing(each, bundled(each).name) for each in BUNDLED_IDS] + self.uploaded()

    def save(self, game: Ruleset, source: str) -> None:
        self._connection.execute(
            "REPLACE INTO rulesets (server, id, name, definition, source) VALUES (?, ?, ?, ?, ?)",
            (self._server_id, game.id, game.name, json.encode(game), source),
        )

    def remove(self, ruleset_id: str) -> None:
        """Its characters and its tables, logs and all, go with it."""
        for query in (
            "DELETE FROM tables WHERE server = ? AND ruleset = ?",
            "DELETE FROM characters WHERE server = ? AND ruleset = ?",
            "DELETE FROM rulesets WHERE server = ? AND id = ?",
        ):
            self._connection.execute(query, (self._server_id, ruleset_id))

    def sheets(self, ruleset_id: str) -> list[Sheet]:
        rows = self._connection.execute(
            """SELECT sheet FROM characters
               WHERE server = ? AND ruleset = ? AND name_key IS NOT NULL ORDER BY name_key""",
            (self._server_id, ruleset_id),
        )
        return [decode_sheet(sheet) for (sheet,) in rows]

    def piles(self, ruleset_id: str) -> list[Items]:
        rows = self._connection.execute(
            "SELECT items FROM piles JOIN tables ON id = table_id WHERE server = ? AND ruleset = ?",
            (self._server_id, ruleset_id),
        )
        return [decode_items(items) for (items,) in rows]
