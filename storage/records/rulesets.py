"""The games that one space can play, and what it has stored under each."""

import secrets
import sqlite3
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import json

from rules.rulesets.file import BUNDLED_IDS, bundled, bundled_source
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet
from storage.engine.threads import Connection
from storage.records.characters import decode_sheet
from storage.records.pile import decode_items

_LARGE_DEFINITION_BYTES = 16 * 1024


class RulesetListing(NamedTuple):
    id: str
    name: str


# Keyed by content, so they cannot go stale. A large game takes megabytes, so few of those stay.
_decode = json.Decoder(Ruleset).decode
_decode_small, _decode_large = lru_cache(maxsize=128)(_decode), lru_cache(maxsize=4)(_decode)


class Rulesets:
    def __init__(self, connection: Connection, space_id: int) -> None:
        self._execute, self._space_id = connection.execute, space_id

    def get(self, ruleset_id: str) -> Ruleset:
        if ruleset_id in BUNDLED_IDS:
            return bundled(ruleset_id)
        query = "SELECT definition FROM rulesets WHERE space = ? AND id = ?"
        (definition,) = self._execute(query, (self._space_id, ruleset_id)).fetchone()
        large = len(definition) > _LARGE_DEFINITION_BYTES
        return _decode_large(definition) if large else _decode_small(definition)

    def source(self, ruleset_id: str) -> str:
        if ruleset_id in BUNDLED_IDS:
            return bundled_source(ruleset_id)
        query = "SELECT source FROM rulesets WHERE space = ? AND id = ?"
        return str(self._execute(query, (self._space_id, ruleset_id)).fetchone()[0])

    def uploaded(self) -> list[RulesetListing]:
        query = "SELECT id, name FROM rulesets WHERE space = ? ORDER BY id"
        return [RulesetListing(*row) for row in self._execute(query, (self._space_id,))]

    def available(self) -> list[RulesetListing]:
        return [RulesetListing(each, bundled(each).name) for each in BUNDLED_IDS] + self.uploaded()

    def save(self, game: Ruleset, source: str) -> None:
        self._execute(
            "REPLACE INTO rulesets (space, id, name, definition, source) VALUES (?, ?, ?, ?, ?)",
            (self._space_id, game.id, game.name, json.encode(game), source),
        )

    def remove(self, ruleset_id: str) -> str:
        """Its characters and tables move under the id returned, which no game can have."""
        aside, where = f"~{secrets.token_hex(8)}", (self._space_id, ruleset_id)
        for table in ("tables", "characters"):
            query = f"UPDATE {table} SET ruleset = ? WHERE space = ? AND ruleset = ?"
            self._execute(query, (aside, *where))
        self._execute("DELETE FROM rulesets WHERE space = ? AND id = ?", where)
        return aside

    def character_names(self, ruleset_id: str) -> list[str]:
        return [name for (name,) in self._of_characters("name", ruleset_id)]

    def character_count(self, ruleset_id: str) -> int:
        return int(self._of_characters("count(*)", ruleset_id).fetchone()[0])

    def sheets(self, ruleset_id: str) -> Iterator[Sheet]:
        return (decode_sheet(sheet) for (sheet,) in self._of_characters("sheet", ruleset_id))

    def piles(self, ruleset_id: str) -> Iterator[Items]:
        rows = self._execute(
            "SELECT items FROM piles JOIN tables ON id = table_id WHERE space = ? AND ruleset = ?",
            (self._space_id, ruleset_id),
        )
        return (decode_items(items) for (items,) in rows)

    def _of_characters(self, column: str, ruleset_id: str) -> sqlite3.Cursor:
        return self._execute(
            f"""SELECT {column} FROM characters
                WHERE space = ? AND ruleset = ? AND name_key IS NOT NULL ORDER BY name_key""",
            (self._space_id, ruleset_id),
        )
