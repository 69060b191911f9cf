"""Taking data out, and erasing it: a person's own, or a whole server's."""

from collections.abc import Iterable
from functools import partial
from io import BytesIO
from itertools import chain
from zipfile import ZIP_DEFLATED, ZipFile

from bot.actions.context.caller import Caller
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, reads_at_length, writes
from rules.refusal import Refusal
from storage.engine.database import Connection
from storage.engine.errors import StorageError
from storage.retention import erasure, exports
from storage.retention.erasure import Subject
from storage.retention.holdings import Holding, holdings_of

_LARGEST_UNZIPPED = 2**20

# A file's name and contents.
Export = tuple[str, bytes]


async def holdings(caller: Caller) -> list[Holding]:
    return await caller.database.read_at_length(lambda db: holdings_of(db, caller.user_id))


async def export_person(caller: Caller) -> Export:
    def work(connection: Connection) -> Export:
        pieces, start = exports.of_person(connection, caller.user_id), bytearray()
        for piece in pieces:
            start += piece
            if len(start) > _LARGEST_UNZIPPED:
                return _zipped("my-data", chain([bytes(start)], pieces))
        return "my-data.json", bytes(start)

    return await caller.database.read_at_length(work)


async def erase_person(caller: Caller) -> None:
    subject = Subject("person", caller.user_id)
    if not await caller.database.write(partial(erasure.advance, subject, caller.now)):
        await _finish(caller, subject)


@reads_at_length
def export_server(table: Table) -> Export:
    table.require_admin()
    return _zipped("server-data", exports.of_server(table.connection, table.server_id))


@reads
def ask_to_erase_server(table: Table) -> None:
    table.require_admin()


async def erase_server(caller: Caller) -> None:
    if unfinished := await _start_erasing_server()(caller):
        await _finish(caller, unfinished)


@writes
def _start_erasing_server(table: Table) -> Subject | None:
    table.require_admin()
    subject = Subject("server", table.server_id)
    return None if erasure.advance(subject, table.caller.now, table.connection) else subject


async def _finish(caller: Caller, subject: Subject) -> None:
    try:
        await erasure.complete(caller.database, subject, caller.now)
    except StorageError:
        raise Refusal(
            "The erasure has begun, but the bot's storage failed. "
            "It will finish by itself when the storage is back."
        ) from None


def _zipped(name: str, pieces: Iterable[bytes]) -> Export:
    buffer = BytesIO()
    with (
        ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=3) as archive,
        archive.open(f"{name}.json", "w", force_zip64=True) as member,
    ):
        member.writelines(pieces)
    return f"{name}.zip", buffer.getvalue()
