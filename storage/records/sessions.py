"""Where a table's sessions ended, and which one is in play."""

from typing import NamedTuple

from rules.ids import EntryId
from storage.records.campaigns import Campaign
from storage.records.scope import PARTY_TABLES, Scope

_STANDING = "JOIN journal ON journal.id = entry WHERE status != 'undone'"


class SessionEnd(NamedTuple):
    entry_id: EntryId
    number: int


class Sessions:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._execute = scope, scope.connection.execute

    def ends(self) -> list[SessionEnd]:
        query = f"""SELECT entry, number FROM session_ends {_STANDING}
                    AND session_ends.table_id = ? ORDER BY entry"""
        return [SessionEnd(*row) for row in self._execute(query, (self._scope.table_id,))]

    def began_after(self, before: int = 2**63 - 1) -> int:
        """The entry that the session in play, or the one that ended at `before`, comes after."""
        row = self._execute(
            f"""SELECT entry FROM session_ends {_STANDING}
                AND session_ends.table_id = ? AND entry < ? ORDER BY entry DESC LIMIT 1""",
            (self._scope.table_id, before),
        ).fetchone()
        return int(row[0]) if row else 0

    def in_play(self, campaign: Campaign | None) -> int:
        if campaign is None:
            ends = self.ends()
            return ends[-1].number + 1 if ends else 1
        row = self._execute(
            f"""SELECT number FROM session_ends JOIN tables ON tables.id = session_ends.table_id
                {_STANDING} AND campaign = ? AND ruleset = ? ORDER BY entry DESC LIMIT 1""",
            (campaign.id, self._scope.ruleset_id),
        ).fetchone()
        return 1 + (
            row[0] if row else campaign.terms.sessions_before.get(self._scope.ruleset_id, 0)
        )

    def end(self, entry_id: EntryId, number: int) -> None:
        """At every table of the campaign. Their hidden rolls can be read in the log from now on."""
        values = self._scope.party | {"entry": entry_id, "number": number}
        for query in (
            """INSERT OR IGNORE INTO tables (space, channel, ruleset)
               SELECT space, channel, :ruleset FROM claims WHERE campaign = :campaign""",
            f"INSERT INTO session_ends SELECT *, :entry, :number, :campaign FROM {PARTY_TABLES}",
            f"""UPDATE journal INDEXED BY journal_secrets SET audience = 'log'
                WHERE table_id IN {PARTY_TABLES} AND audience = 'gms'
                  AND kind IN ('Called', 'Rolled', 'Fixed')""",
        ):
            self._execute(query, values)
