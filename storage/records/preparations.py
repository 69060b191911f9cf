"""The prepared fights and random tables of a campaign, or of an unclaimed table."""

from typing import Literal, NamedTuple

from msgspec import Struct, json

from rules.refusal import Refusal
from rules.text.cleaning import fold
from storage.records.scope import Scope, Store

PreparationKind = Literal["fight", "random"]


class Preparation(Struct, frozen=True):
    name: str
    lines: tuple[str, ...]  # a fight's foes, or a random table's entries


class Prepared(NamedTuple):
    id: int
    author_id: int
    state: Preparation

    @property
    def name(self) -> str:
        return self.state.name


_decode = json.Decoder(Preparation).decode


class Preparations(Store[Preparation]):
    kind = "preparation"
    holds = Preparation

    def __init__(self, scope: Scope, channel_id: int) -> None:
        super().__init__(scope)
        self._holder = scope.space_id, scope.campaign_id or channel_id

    def all(self, kind: PreparationKind) -> list[Prepared]:
        rows = self._execute(
            """SELECT id, author, state FROM preparations
               WHERE space = ? AND holder = ? AND kind = ? AND name IS NOT NULL ORDER BY name""",
            (*self._holder, kind),
        )
        return [Prepared(row_id, author_id, _decode(state)) for row_id, author_id, state in rows]

    def add(self, kind: PreparationKind, author_id: int, state: Preparation) -> None:
        query = "INSERT INTO preparations (space, holder, author, kind) VALUES (?, ?, ?, ?)"
        self.change(
            self._execute(query, (*self._holder, author_id, kind)).lastrowid or 0, None, state
        )

    def state(self, record_id: int) -> Preparation | None:
        query = "SELECT state FROM preparations WHERE space = ? AND holder = ? AND id = ?"
        row = self._execute(query, (*self._holder, record_id)).fetchone()
        if row is None:
            raise Refusal("That was prepared for a campaign that this table has left.")
        return _decode(row[0]) if row[0] else None

    def put(self, record_id: int, state: Preparation | None) -> None:
        columns = (fold(state.name), json.encode(state)) if state else (None, None)
        self._execute(
            "UPDATE preparations SET name = ?, state = ? WHERE id = ?", (*columns, record_id)
        )
