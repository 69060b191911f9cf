"""Taking data out, and erasing it: a person's own, or a whole server's."""

from itertools import chain

from bot.actions.context.audience import Viewer, as_seen
from bot.actions.context.caller import Caller
from bot.actions.context.questions import answer_once
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import at_length, reads, reads_at_length, steps, write_for
from rules.events import Called, Event, PreparationChanged
from rules.refusal import Refusal
from storage.engine.errors import StorageError
from storage.engine.threads import Connection
from storage.records.journal import Audience
from storage.retention import erasure, exports
from storage.retention.erasure import Subject
from storage.retention.holdings import Holdings, holdings_of
from storage.retention.parts import Part, small_part, whole_json

_LARGEST_UNZIPPED = 2**20


@steps(Right.ANYWHERE)
async def holdings(caller: Caller) -> Holdings:
    return await at_length(caller, lambda db: holdings_of(db, caller.user_id))


@steps(Right.ANYWHERE)
async def export_person(caller: Caller) -> list[Part]:
    def work(connection: Connection) -> list[Part]:
        rows = exports.of_person(connection, caller.user_id, _screened)
        start, room = [], min(_LARGEST_UNZIPPED, caller.most_file_bytes // 2)
        for row in rows:
            start.append(row)
            if (room := room - len(row[1])) < 0:
                return caller.spool.zipped_json("my-data", chain(start, rows))
        return [small_part("my-data.json", whole_json(start))]

    return await at_length(caller, work)


@steps(Right.ANYWHERE)
async def erase_person(caller: Caller) -> None:
    await _erase(caller, Subject("person", caller.user_id))


@reads_at_length(Right.ADMIN)
def export_server(table: Table) -> list[Part]:
    rows = exports.of_space(table.connection, table.caller.space.id)
    return table.caller.spool.zipped_json("server-data", rows)


@reads(Right.ADMIN)
def ask_to_erase_server(_table: Table) -> None:
    pass


@steps(Right.ADMIN)
async def erase_server(caller: Caller) -> None:
    await _erase(caller, Subject("space", caller.space.id))


async def finish_erasing(caller: Caller, subject: Subject) -> None:
    try:
        await erasure.complete(caller.database, subject)
    except StorageError:
        raise Refusal(
            "The erasure has begun, but the bot's storage failed. "
            "It will finish by itself when the storage is back."
        ) from None


async def _erase(caller: Caller, subject: Subject) -> None:
    def begin(connection: Connection) -> bool:
        answer_once(connection, caller)
        return erasure.advance(subject, connection)

    if not await write_for(caller, begin):
        await finish_erasing(caller, subject)


def _screened(event: Event, audience: Audience, is_own: bool) -> Event | None:
    """A GM gets back the secrets that they set themselves."""
    set_by_them = is_own and isinstance(event, Called | PreparationChanged)
    return as_seen(event, audience, Viewer(is_gm=set_by_them, is_there=False))
