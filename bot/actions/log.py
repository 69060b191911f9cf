"""Reading a table's log."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

from bot.actions.context.audience import Viewer, as_seen
from bot.actions.context.reports import Cast
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import Action, reads_at_length
from rules import limits
from rules.ids import CharacterId
from storage.records.journal import Entry
from storage.retention.parts import Spool

T = TypeVar("T")


class SessionLog(NamedTuple):
    session: int
    sessions: int
    cast: Cast  # it has an entry's names by the time that the entry is read
    entries: Iterator[Entry]
    spool: Spool


def read(session: int | None, write: Callable[[SessionLog], T]) -> Action[T]:
    """`write` gets the entries as they are read, so that a long session is never in memory."""

    @reads_at_length(Right.ANYONE)
    def run(table: Table) -> T:
        ends, in_play = table.sessions.ends(), table.sessions.in_play(table.campaign)
        sessions = max([in_play, *(end.number for end in ends)])
        number = in_play if session is None else limits.within(session, 1, sessions, "The session")
        # A table that joined a campaign can have two stretches with one number.
        stretches = zip([0, *(end.entry_id for end in ends)], [*ends, (None, in_play)], strict=True)
        stored = chain.from_iterable(
            table.journal.between(after, last) for after, (last, its) in stretches if its == number
        )
        names: dict[CharacterId, str] = {}
        entries = _as_seen(table, stored, names)
        return write(
            SessionLog(number, sessions, Cast(table.game, names), entries, table.caller.spool)
        )

    return run()


def _as_seen(
    table: Table, entries: Iterator[Entry], names: dict[CharacterId, str]
) -> Iterator[Entry]:
    viewer, looked_up = Viewer(table.rights.is_gm, is_there=True), set[CharacterId]()
    for entry in entries:
        if not looked_up.issuperset(entry.event.characters):
            looked_up.update(entry.event.characters)
            names |= table.characters.names(entry.event.characters)
        if seen := as_seen(entry.event, entry.audience, viewer):
            yield entry if seen is entry.event else entry._replace(event=seen)
