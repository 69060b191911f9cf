"""A table's party, and whom each person plays there."""

from typing import NamedTuple

from msgspec import Struct

from rules.ids import CharacterId, EntryId
from storage.records.characters import CHARACTER_COLUMNS, Character, character_from
from storage.records.scope import Store


class Seat(Struct, frozen=True):
    acted_at: int | None = None


class Member(NamedTuple):
    character: Character
    acted_at: int | None


class Seats(Store[Seat]):
    kind = "seat"
    holds = Seat

    def party(self) -> list[Member]:
        rows = self._execute(
            f"""SELECT acted_at, {CHARACTER_COLUMNS} FROM seats JOIN characters ON id = character
                WHERE table_id = ? AND name_key IS NOT NULL ORDER BY name_key""",
            (self._scope.table_id,),
        )
        return [Member(character_from(*row), acted_at) for acted_at, *row in rows]

    def state(self, record_id: int) -> Seat | None:
        query = "SELECT acted_at FROM seats WHERE table_id = ? AND character = ?"
        row = self._execute(query, (self._scope.table_id, record_id)).fetchone()
        return Seat(*row) if row else None

    def put(self, record_id: int, state: Seat | None) -> None:
        if state is None:
            query = "DELETE FROM seats WHERE table_id = ? AND character = ?"
            self._execute(query, (self._scope.table_id, record_id))
            return
        self._execute(
            """INSERT INTO seats (table_id, character, acted_at) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET acted_at = excluded.acted_at
               WHERE excluded.acted_at > coalesce(acted_at, 0)""",
            (self._scope.table_id, record_id, state.acted_at),
        )

    def choose(self, person_id: int, character_id: CharacterId, entry_id: EntryId) -> None:
        query = "REPLACE INTO choices (table_id, person, character, entry) VALUES (?, ?, ?, ?)"
        self._execute(query, (self._scope.table_id, person_id, character_id, entry_id))

    def chosen(self, person_id: int, table_id: int, *, own: bool) -> Character | None:
        """The person's newest choice at that table that is still there."""
        row = self._execute(
            f"""SELECT {CHARACTER_COLUMNS} FROM choices CROSS JOIN characters ON id = character
                WHERE table_id = ? AND person = ? AND name_key IS NOT NULL
                  AND (owner = person OR NOT ?)
                ORDER BY entry DESC LIMIT 1""",
            (table_id, person_id, own),
        ).fetchone()
        return character_from(*row) if row else None

    def chosen_anywhere(self, owner_id: int) -> Character | None:
        """Of the person's own, the one that they chose last."""
        row = self._execute(
            f"""SELECT {CHARACTER_COLUMNS} FROM characters INDEXED BY characters_by_owner
                LEFT JOIN choices INDEXED BY choices_by_character
                     ON character = id AND person = owner
                WHERE owner = ? AND space = ? AND ruleset = ? AND name_key IS NOT NULL
                ORDER BY entry DESC, id DESC LIMIT 1""",
            (owner_id, self._scope.space_id, self._scope.ruleset_id),
        ).fetchone()
        return character_from(*row) if row else None
