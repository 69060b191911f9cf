"""The characters of one server under one ruleset, and their seats at one table."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import json

from rules.sheets.sheet import Sheet
from rules.text.cleaning import fold
from storage.records.scope import Scope

decode_sheet = json.Decoder(Sheet).decode


class Character(NamedTuple):
    id: int
    owner_id: int
    sheet: Sheet

    @property
    def name(self) -> str:
        return self.sheet.name


class Listing(NamedTuple):
    id: int
    name: str


class Seat(NamedTuple):
    character: Character
    acted_at: int | None


class Characters:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def get(self, character_id: int) -> Character | None:
        return next(iter(self._select("AND id = ?", character_id)), None)

    def named(self, name: str) -> Character | None:
        return next(iter(self._select("AND name_key = ?", fold(name))), None)

    def page(self, viewer_id: int, offset: int, size: int) -> list[Character]:
        """By name, with the viewer's own first."""
        return self._select("ORDER BY owner != ?, name_key LIMIT ?, ?", viewer_id, offset, size)

    def count(self) -> int:
        scope = self._scope
        (count,) = scope.connection.execute(
            "SELECT count(name_key) FROM characters WHERE server = ? AND ruleset = ?",
            (scope.server_id, scope.ruleset_id),
        ).fetchone()
        return int(count)

    def count_owned(self, owner_id: int) -> int:
        """Across all of the server's rulesets."""
        (count,) = self._scope.connection.execute(
            "SELECT count(name_key) FROM characters WHERE owner = ? AND server = ?",
            (owner_id, self._scope.server_id),
        ).fetchone()
        return int(count)

    def search(self, text: str, viewer_id: int, most: int, *, own: bool = False) -> list[Listing]:
        """Names that hold the text: an exact one, then the viewer's, then this table's."""
        scope = self._scope
        rows = scope.connection.execute(
            """SELECT id, name FROM characters
               WHERE server = :server AND ruleset = :ruleset
                 AND instr(name_key, :key) AND (owner = :viewer OR NOT :own)
               ORDER BY name_key != :key, owner != :viewer,
                        id NOT IN (SELECT character FROM seats WHERE table_id = :table), name_key
               LIMIT :most""",
            {"server": scope.server_id, "ruleset": scope.ruleset_id, "table": scope.table_id}
            | {"key": fold(text), "viewer": viewer_id, "own": own, "most": most},
        )
        return [Listing(*row) for row in rows]

    def played_by(self, owner_id: int, parent_channel_id: int | None) -> Character | None:
        """The one last chosen here, or else in the parent channel, or else anywhere."""
        scope = self._scope
        row = scope.connection.execute(
            """SELECT characters.id, owner, sheet FROM characters INDEXED BY characters_by_owner
               LEFT JOIN seats ON seats.character = characters.id AND chosen IS NOT NULL
               LEFT JOIN tables ON tables.id = seats.table_id
               WHERE owner = ? AND characters.server = ? AND characters.ruleset = ?
                 AND name_key IS NOT NULL
               ORDER BY CASE WHEN tables.id = ? THEN 0 WHEN channel = ? THEN 1 ELSE 2 END,
                        chosen DESC, characters.id DESC
               LIMIT 1""",
            (owner_id, scope.server_id, scope.ruleset_id, scope.table_id, parent_channel_id),
        ).fetchone()
        return _character(*row) if row else None

    def names(self, character_ids: Iterable[int]) -> dict[int, str]:
        """Deleted characters have a name too; erased ones do not."""
        rows = self._scope.connection.execute(
            """SELECT characters.id, name FROM json_each(?)
               CROSS JOIN characters ON characters.id = value WHERE server = ?""",
            (json.encode(set(character_ids)).decode(), self._scope.server_id),
        )
        return dict(rows)

    def owner_of(self, character_id: int) -> int:
        (owner_id,) = self._scope.connection.execute(
            "SELECT owner FROM characters WHERE id = ? AND server = ?",
            (character_id, self._scope.server_id),
        ).fetchone()
        return int(owner_id)

    def add(self, owner_id: int, sheet: Sheet) -> Character:
        scope = self._scope
        character_id = scope.connection.execute(
            """INSERT INTO characters (server, ruleset, owner, name, name_key, sheet)
               VALUES (?, ?, ?, ?, ?, ?)""",
            (scope.server_id, scope.ruleset_id, owner_id, *_columns(sheet)),
        ).lastrowid
        assert character_id
        scope.remember("character", character_id, None)
        return Character(character_id, owner_id, sheet)

    def save(self, character: Character, sheet: Sheet) -> Character:
        if sheet != character.sheet:
            self._scope.remember("character", character.id, character.sheet)
            self.put(character.id, sheet)
        return character._replace(sheet=sheet)

    def delete(self, character: Character) -> None:
        self._scope.remember("character", character.id, character.sheet)
        self.put(character.id, None)

    def put(self, character_id: int, sheet: Sheet | None) -> None:
        """Write a sheet without telling the journal."""
        self._scope.connection.execute(
            """UPDATE characters SET name = coalesce(?, name), name_key = ?, sheet = ?
               WHERE id = ? AND server = ?""",
            (*_columns(sheet), character_id, self._scope.server_id),
        )

    def party(self) -> list[Seat]:
        rows = self._scope.connection.execute(
            """SELECT id, owner, sheet, acted_at FROM seats JOIN characters ON id = character
               WHERE table_id = ? AND name_key IS NOT NULL ORDER BY name_key""",
            (self._scope.table_id,),
        )
        return [Seat(_character(*row), acted_at) for *row, acted_at in rows]

    def seat(self, character_id: int, chosen: int | None, acted_at: int | None) -> None:
        self._scope.connection.execute(
            """INSERT INTO seats (table_id, character, chosen, acted_at) VALUES (?, ?, ?, ?)
               ON CONFLICT (table_id, character) DO UPDATE
               SET chosen = coalesce(excluded.chosen, chosen),
                   acted_at = coalesce(excluded.acted_at, acted_at)""",
            (self._scope.table_id, character_id, chosen, acted_at),
        )

    def unseat(self, character_id: int) -> None:
        self._scope.connection.execute(
            "DELETE FROM seats WHERE table_id = ? AND character = ?",
            (self._scope.table_id, character_id),
        )

    def _select(self, clause: str, *values: object) -> list[Character]:
        scope = self._scope
        rows = scope.connection.execute(
            f"""SELECT id, owner, sheet FROM characters
                WHERE server = ? AND ruleset = ? AND name_key IS NOT NULL {clause}""",
            (scope.server_id, scope.ruleset_id, *values),
        )
        return [_character(*row) for row in rows]


def _character(character_id: int, owner_id: int, sheet: bytes) -> Character:
    return Character(character_id, owner_id, decode_sheet(sheet))


def _columns(sheet: Sheet | None) -> tuple[str | None, str | None, bytes | None]:
    return (sheet.name, fold(sheet.name), json.encode(sheet)) if sheet else (None, None, None)
