"""The party of a table or its campaign, and whom each person plays there."""

from typing import NamedTuple

from msgspec import Struct

from rules.ids import CharacterId, EntryId
from storage.records.characters import CHARACTER_COLUMNS, Character, character_from
from storage.records.scope import PARTY_TABLES, Store

_IN_PARTY = f"character = :character AND table_id IN {PARTY_TABLES}"


class Seating(Struct, frozen=True):
    """A character's seats: the table, when it last acted there, and if its owner brought it."""

    seats: tuple[tuple[int, int | None, int], ...]


class Member(NamedTuple):
    character: Character
    acted_at: int | None


class Seats(Store[Seating]):
    kind = "seat"
    holds = Seating

    def party(self) -> list[Member]:
        rows = self._execute(
            f"""SELECT max(acted_at), {CHARACTER_COLUMNS}
                FROM seats CROSS JOIN characters ON id = character
                WHERE table_id IN {PARTY_TABLES} AND name_key IS NOT NULL
                GROUP BY name_key ORDER BY name_key""",
            self._scope.party,
        )
        return [Member(character_from(*row), acted_at) for acted_at, *row in rows]

    def sit(
        self, character_id: CharacterId, acted_at: int | None = None, *, brought: bool = False
    ) -> None:
        self._execute(
            """INSERT INTO seats VALUES (:table, :character, :time, :brought) ON CONFLICT DO UPDATE
               SET acted_at = coalesce(:time, acted_at), brought = max(brought, :brought)
               WHERE :time > coalesce(acted_at, 0) OR :brought > brought""",
            {"table": self._scope.table_id, "character": character_id}
            | {"time": acted_at, "brought": brought},
        )

    def was_brought(self, character_id: CharacterId) -> bool:
        seating = self.state(character_id)
        return seating is not None and any(brought for *_, brought in seating.seats)

    def share_a_party(self, person_id: int, character_id: CharacterId) -> bool:
        """Whether it is in this party, with one of the person's own."""
        own = self._execute(
            f"""SELECT 1 FROM seats CROSS JOIN characters ON id = character
                WHERE table_id IN {PARTY_TABLES} AND owner = :person AND name_key IS NOT NULL""",
            self._scope.party | {"person": person_id},
        )
        return bool(own.fetchone() and self.state(character_id))

    def state(self, record_id: int) -> Seating | None:
        query = f"SELECT table_id, acted_at, brought FROM seats WHERE {_IN_PARTY}"
        seats = tuple(self._execute(query, self._scope.party | {"character": record_id}))
        return Seating(seats) if seats else None

    def put(self, record_id: int, state: Seating | None) -> None:
        self._execute(
            f"DELETE FROM seats WHERE {_IN_PARTY}", self._scope.party | {"character": record_id}
        )
        for table_id, *rest in state.seats if state else ():
            self._execute("REPLACE INTO seats VALUES (?, ?, ?, ?)", (table_id, record_id, *rest))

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
        """Of the person's own, the one that they chose last, in this campaign if at all."""
        row = self._execute(
            f"""SELECT {CHARACTER_COLUMNS} FROM characters INDEXED BY characters_by_owner
                LEFT JOIN choices INDEXED BY choices_by_character
                     ON character = id AND person = owner
                WHERE owner = :owner AND space = :space AND ruleset = :ruleset
                  AND name_key IS NOT NULL AND json_extract(CAST(sheet AS TEXT), '$.ally') IS NULL
                ORDER BY table_id IN {PARTY_TABLES} DESC, entry DESC, id DESC LIMIT 1""",
            self._scope.party | {"owner": owner_id, "space": self._scope.space_id},
        ).fetchone()
        return character_from(*row) if row else None
