"""The foes of one table. Those still standing are its encounter."""

from typing import NamedTuple

from msgspec import json

from rules.play.foes import Foe
from storage.records.scope import Scope

decode_foe = json.Decoder(Foe).decode


class StoredFoe(NamedTuple):
    id: int
    state: Foe

    @property
    def name(self) -> str:
        return self.state.name


class Foes:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def get(self, foe_id: int) -> StoredFoe | None:
        return next(iter(self._select("id = ?", foe_id)), None)

    def standing(self) -> list[StoredFoe]:
        return self._select("standing = 1 ORDER BY id")

    def lately_fallen(self) -> list[StoredFoe]:
        return self._select("standing = 0 ORDER BY id DESC LIMIT 20")

    def add(self, state: Foe) -> StoredFoe:
        foe_id = self._scope.connection.execute(
            "INSERT INTO foes (table_id, standing, state) VALUES (?, ?, ?)",
            (self._scope.table_id, state.standing, json.encode(state)),
        ).lastrowid
        assert foe_id
        self._scope.remember("foe", foe_id, None)
        return StoredFoe(foe_id, state)

    def save(self, foe: StoredFoe, state: Foe) -> StoredFoe:
        if state != foe.state:
            self._scope.remember("foe", foe.id, foe.state)
            self.put(foe.id, state)
        return StoredFoe(foe.id, state)

    def put(self, foe_id: int, state: Foe | None) -> None:
        """Write a foe without telling the journal."""
        columns = (state.standing, json.encode(state)) if state else (False, None)
        self._scope.connection.execute(
            "UPDATE foes SET standing = ?, state = ? WHERE id = ? AND table_id = ?",
            (*columns, foe_id, self._scope.table_id),
        )

    def _select(self, clause: str, *values: object) -> list[StoredFoe]:
        rows = self._scope.connection.execute(
            f"SELECT id, state FROM foes WHERE table_id = ? AND state IS NOT NULL AND {clause}",
            (self._scope.table_id, *values),
        )
        return [StoredFoe(foe_id, decode_foe(state)) for foe_id, state in rows]
