"""What every query at a table is bound to, and what an action has changed so far."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, json

from rules.ids import CampaignId
from storage.engine.threads import Connection

S = TypeVar("S", bound=Struct)

RecordKind = Literal[
    "character", "foe", "pile", "seat", "preparation", "trackers", "portrait", "owner", "delve"
]


@dataclass(slots=True)
class Scope:
    connection: Connection
    space_id: int
    ruleset_id: str
    table_id: int
    campaign_id: CampaignId | None = None
    # Side tables known to hold nothing for this table, which spares most actions their queries.
    empty: set[str] = field(default_factory=set)
    # Each record's state before this action, and now. None: it does not exist.
    changes: dict[tuple[RecordKind, int], tuple[Struct | None, Struct | None]] = field(
        default_factory=dict
    )

    @property
    def party(self) -> dict[str, object]:
        return {"table": self.table_id, "campaign": self.campaign_id, "ruleset": self.ruleset_id}


# The tables that share a party, for a query that is given `Scope.party`.
PARTY_TABLES = """(SELECT :table UNION SELECT tables.id FROM claims CROSS JOIN tables
    USING (space, channel) WHERE campaign = :campaign AND ruleset = :ruleset)"""


class Store(ABC, Generic[S]):
    """Records of one kind. Whatever is saved through `change` can be undone."""

    kind: ClassVar[RecordKind]
    holds: type[S]

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._execute = scope.connection.execute

    @abstractmethod
    def state(self, record_id: int) -> S | None: ...

    @abstractmethod
    def put(self, record_id: int, state: S | None) -> None:
        """Write a record without telling the journal."""

    def change(self, record_id: int, earlier: S | None, later: S | None) -> None:
        self.put(record_id, later)
        self._remember(record_id, earlier, later)

    def touch(self, record_id: int, state: S) -> None:
        """Count a record as changed, so that undo takes this action back before earlier ones."""
        self._remember(record_id, state, state)

    def _remember(self, record_id: int, earlier: S | None, later: S | None) -> None:
        changes, key = self._scope.changes, (self.kind, record_id)
        changes[key] = changes[key][0] if key in changes else earlier, later


class SideStore(Store[S]):
    """Records kept whole, as JSON, beside a table or a character."""

    table: ClassVar[str]
    key: ClassVar[str]

    def state(self, record_id: int) -> S | None:
        if self.table in self._scope.empty:
            return None
        query = f"SELECT state FROM {self.table} WHERE {self.key} = ?"
        row = self._execute(query, (record_id,)).fetchone()
        return json.decode(row[0], type=self.holds) if row else None

    def put(self, record_id: int, state: S | None) -> None:
        self._scope.empty.discard(self.table)
        if state is None:
            self._execute(f"DELETE FROM {self.table} WHERE {self.key} = ?", (record_id,))
        else:
            query = f"REPLACE INTO {self.table} ({self.key}, state) VALUES (?, ?)"
            self._execute(query, (record_id, json.encode(state)))

    def save(self, record_id: int, state: S | None) -> None:
        self.change(record_id, self.state(record_id), state)
