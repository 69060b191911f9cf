"""The characters of one space under one ruleset."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import json

from rules.ids import CampaignId, CharacterId
from rules.sheets.sheet import Sheet
from rules.text.cleaning import fold, plain_letters
from storage.records.scope import Store

decode_sheet = json.Decoder(Sheet).decode

CHARACTER_COLUMNS = "characters.id, owner, home, sheet"


class Character(NamedTuple):
    id: CharacterId
    owner_id: int
    home: CampaignId | None
    sheet: Sheet

    @property
    def name(self) -> str:
        return self.sheet.name


class Listing(NamedTuple):
    id: CharacterId
    name: str


class Ownership(NamedTuple):
    """What rights depend on, which a deleted character has too."""

    id: CharacterId
    owner_id: int
    home: CampaignId | None
    name: str


def character_from(
    character_id: CharacterId, owner_id: int, home: CampaignId | None, sheet: bytes
) -> Character:
    return Character(character_id, owner_id, home, decode_sheet(sheet))


class Characters(Store[Sheet]):
    kind = "character"
    holds = Sheet

    def get(self, character_id: int) -> Character | None:
        return next(iter(self._select("AND id = ?", character_id)), None)

    def state(self, record_id: int) -> Sheet | None:
        character = self.get(record_id)
        return character.sheet if character else None

    def named(self, name: str) -> Character | None:
        return next(iter(self._select("AND name_key = ?", fold(name))), None)

    def page(self, viewer_id: int, offset: int, size: int) -> list[Character]:
        """By name, with the viewer's own first."""
        return self._select("ORDER BY owner != ?, name_key LIMIT ?, ?", viewer_id, offset, size)

    def owned(self, owner_id: int) -> list[Character]:
        """The newest first."""
        return self._select("AND owner = ? ORDER BY id DESC", owner_id)

    def count_owned(self, owner_id: int) -> int:
        """Across all of the space's rulesets."""
        query = "SELECT count(name_key) FROM characters WHERE owner = ? AND space = ?"
        return int(self._execute(query, (owner_id, self._scope.space_id)).fetchone()[0])

    def search(self, text: str, viewer_id: int, most: int, *, own: bool = False) -> list[Listing]:
        """Names that hold the text: an exact one, then the viewer's, then this table's."""
        scope = self._scope
        rows = self._execute(
            """SELECT id, name FROM characters
               WHERE space = :space AND ruleset = :ruleset AND name_key IS NOT NULL
                 AND instr(search_key, :key) AND (owner = :viewer OR NOT :own)
               ORDER BY search_key != :key, owner != :viewer,
                        id NOT IN (SELECT character FROM seats WHERE table_id = :table), name_key
               LIMIT :most""",
            {"space": scope.space_id, "ruleset": scope.ruleset_id, "table": scope.table_id}
            | {"key": plain_letters(text), "viewer": viewer_id, "own": own, "most": most},
        )
        return [Listing(*row) for row in rows]

    def names(self, character_ids: Iterable[CharacterId]) -> dict[CharacterId, str]:
        """Deleted characters have a name too; erased ones do not."""
        rows = self._execute(
            """SELECT characters.id, name FROM json_each(?)
               CROSS JOIN characters ON characters.id = value WHERE space = ?""",
            (json.encode(set(character_ids)).decode(), self._scope.space_id),
        )
        return dict(rows)

    def ownership(self, character_id: int) -> Ownership | None:
        query = "SELECT id, owner, home, name FROM characters WHERE id = ? AND space = ?"
        row = self._execute(query, (character_id, self._scope.space_id)).fetchone()
        return Ownership(*row) if row else None

    def move_home(self, character_id: CharacterId) -> None:
        query = "UPDATE characters SET home = ? WHERE id = ?"
        self._execute(query, (self._scope.campaign_id, character_id))

    def add(self, owner_id: int, sheet: Sheet) -> Character:
        scope = self._scope
        character_id = self._execute(
            "INSERT INTO characters (space, ruleset, owner, name) VALUES (?, ?, ?, '')",
            (scope.space_id, scope.ruleset_id, owner_id),
        ).lastrowid
        assert character_id
        self.change(character_id, None, sheet)
        return Character(CharacterId(character_id), owner_id, None, sheet)

    def save(self, character: Character, sheet: Sheet) -> Character:
        if sheet.name != character.name:
            self.change(character.id, character.sheet, sheet)
        elif sheet != character.sheet:
            # Leaving the keys alone spares their index a write.
            query = "UPDATE characters SET sheet = ? WHERE id = ? AND space = ?"
            self._execute(query, (json.encode(sheet), character.id, self._scope.space_id))
            self._remember(character.id, character.sheet, sheet)
        return Character(character.id, character.owner_id, character.home, sheet)

    def put(self, record_id: int, state: Sheet | None) -> None:
        columns: tuple[str | bytes | None, ...] = (None,) * 4
        if state:
            columns = state.name, fold(state.name), plain_letters(state.name), json.encode(state)
        self._execute(
            """UPDATE characters
               SET name = coalesce(?, name), name_key = ?, search_key = ?, sheet = ?
               WHERE id = ? AND space = ?""",
            (*columns, record_id, self._scope.space_id),
        )

    def _select(self, clause: str, *values: object) -> list[Character]:
        scope = self._scope
        rows = self._execute(
            f"""SELECT {CHARACTER_COLUMNS} FROM characters
                WHERE space = ? AND ruleset = ? AND name_key IS NOT NULL {clause}""",
            (scope.space_id, scope.ruleset_id, *values),
        )
        return [character_from(*row) for row in rows]
