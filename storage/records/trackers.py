"""The trackers that belong to a table, not to anyone there."""

from msgspec import Struct

from rules.rulesets.trackers import Trackers
from storage.records.scope import SideStore


class Tracking(Struct, frozen=True):
    trackers: Trackers


class TableTrackers(SideStore[Tracking]):
    kind = "trackers"
    holds = Tracking
    table, key = "table_trackers", "table_id"

    def all(self) -> Trackers:
        state = self.state(self._scope.table_id)
        return state.trackers if state else ()

    def keep(self, trackers: Trackers) -> None:
        self.save(self._scope.table_id, Tracking(trackers) if trackers else None)
