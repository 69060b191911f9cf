"""What every query at a table is bound to."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import json

from storage.engine.database import Connection

RecordKind = Literal["character", "foe", "pile"]


@dataclass(slots=True)
class Scope:
    connection: Connection
    server_id: int
    ruleset_id: str
    table_id: int
    changes: dict[tuple[RecordKind, int], bytes | None] = field(default_factory=dict)

    def remember(self, kind: RecordKind, record_id: int, earlier: object) -> None:
        """Keep a record's state from before this action, for the journal."""
        state = None if earlier is None else json.encode(earlier)
        self.changes.setdefault((kind, record_id), state)
