"""What is held about one person, in every server."""

from typing import NamedTuple

from storage.engine.database import Connection


class Holding(NamedTuple):
    """What one server holds about a person."""

    server_id: int
    characters: list[str]
    entries: int


def holdings_of(connection: Connection, user_id: int) -> list[Holding]:
    entries = dict(
        connection.execute(
            """SELECT server, count(*) FROM journal JOIN tables ON tables.id = table_id
               WHERE actor = :user OR on_behalf_of = :user GROUP BY server""",
            {"user": user_id},
        )
    )
    names: dict[int, list[str]] = {server_id: [] for server_id in entries}
    for server_id, name, deleted in connection.execute(
        "SELECT server, name, sheet IS NULL FROM characters WHERE owner = ?", (user_id,)
    ):
        names.setdefault(server_id, []).append(f"{name} (deleted)" if deleted else name)
    return [Holding(server, names[server], entries.get(server, 0)) for server in sorted(names)]
