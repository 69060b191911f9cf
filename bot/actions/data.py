"""Taking data out, and erasing it: a person's own, or a whole server's."""

from collections.abc import Iterable
from io import BytesIO
from itertools import chain
from zipfile import ZIP_DEFLATED, ZipFile

from bot.actions.caller import Caller
from bot.actions.table import Table
from bot.actions.transactions import reads, reads_at_length, writes
from storage import exports, people, servers
from storage.database import Connection
from storage.people import Holding

_LARGEST_UNZIPPED = 2**20

# A file's name and contents.
Export = tuple[str, bytes]


async def holdings(caller: Caller) -> list[Holding]:
    return await caller.database.read_at_length(lambda db: people.holdings(db, caller.user_id))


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
    await caller.database.write(lambda db: people.erase(db, caller.user_id, caller.now))


@reads_at_length
def export_server(table: Table) -> Export:
    table.require_admin()
    return _zipped("server-data", exports.of_server(table.connection, table.server_id))


@reads
def ask_to_erase_server(table: Table) -> None:
    table.require_admin()


@writes
def erase_server(table: Table) -> None:
    table.require_admin()
    servers.erase(table.connection, table.server_id, table.caller.now)


def _zipped(name: str, pieces: Iterable[bytes]) -> Export:
    buffer = BytesIO()
    with (
        ZipFile(buffer, "w", ZIP_DEFLATED) as archive,
        archive.open(f"{name}.json", "w", force_zip64=True) as member,
    ):
        member.writelines(pieces)
    return f"{name}.zip", buffer.getvalue()
