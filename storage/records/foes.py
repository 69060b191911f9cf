"""The foes of one table. Those still standing are its encounter."""

from typing import NamedTuple

from msgspec import json

from rules.ids import FoeId
from rules.play.foes import Foe
from storage.records.scope import Store

_decode_foe = json.Decoder(Foe).decode


class StoredFoe(NamedTuple):
    id: FoeId
    state: Foe

    @property
    def name(self) -> str:
        return self.state.name


class Foes(Store[Foe]):
    kind = "foe"
    holds = Foe

    def get(self, foe_id: int) -> StoredFoe | None:
        return next(iter(self._select("id = ?", foe_id)), None)

    def state(self, record_id: int) -> Foe | None:
        foe = self.get(record_id)
        return foe.state if foe else None

    def standing(self) -> list[StoredFoe]:
        return self._select("standing = 1 ORDER BY id")

    def lately_fallen(self) -> list[StoredFoe]:
        return self._select("standing = 0 ORDER BY id DESC LIMIT 20")

    def add(self, state: Foe) -> StoredFoe:
        query = "INSERT INTO foes (table_id, standing) VALUES (?, 0)"
        foe_id = self._execute(query, (self._scope.table_id,)).lastrowid
        assert foe_id
        self.change(foe_id, None, state)
        return StoredFoe(FoeId(foe_id), state)

    def save(self, foe: StoredFoe, state: Foe) -> StoredFoe:
        if state != foe.state:
            self.change(foe.id, foe.state, state)
        return StoredFoe(foe.id, state)

    def put(self, record_id: int, state: Foe | None) -> None:
        columns = (state.standing, json.encode(state)) if state else (False, None)
        self._execute(
            "UPDATE foes SET standing = ?, state = ? WHERE id = ? AND table_id = ?",
            (*columns, record_id, self._scope.table_id),
        )

    def _select(self, clause: str, *values: object) -> list[StoredFoe]:
        rows = self._execute(
            f"SELECT id, state FROM foes WHERE table_id = ? AND state IS NOT NULL AND {clause}",
            (self._scope.table_id, *values),
        )
        return [StoredFoe(foe_id, _decode_foe(state)) for foe_id, state in rows]
