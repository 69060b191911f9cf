"""One person's data, in every server. These are the only queries not bound to a server."""

from typing import NamedTuple

from msgspec import json

from rules.events import Erased
from storage import erasures
from storage.database import Connection


class Holding(NamedTuple):
    """What one server holds about a person."""

    server_id: int
    characters: list[str]
    entries: int


def holdings(connection: Connection, user_id: int) -> list[Holding]:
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


def erase(connection: Connection, user_id: int, now: int) -> None:
    """Their entries stay as blanks, so that sessions keep their numbers and undo cannot pass."""
    values = {"user": user_id, "blank": json.encode(Erased())}
    for query in (
        """UPDATE journal SET actor = NULL, on_behalf_of = NULL, event = :blank,
                              once = CASE WHEN instr(once, :user) THEN NULL ELSE once END,
                              kind = CASE kind WHEN 'SessionEnded' THEN kind ELSE 'Erased' END
           WHERE actor = :user OR on_behalf_of = :user""",
        """DELETE FROM changes WHERE kind = 'character'
           AND record IN (SELECT id FROM characters WHERE owner = :user)""",
        "DELETE FROM characters WHERE owner = :user",
    ):
        connection.execute(query, values)
    erasures.note(connection, now)
