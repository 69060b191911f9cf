"""A server's own rows: its tables, and whether the bot is still there."""

from collections.abc import Collection

from storage.engine.database import Connection

NO_TABLE = 0


def table_id(connection: Connection, server_id: int, channel_id: int, ruleset_id: str) -> int:
    """NO_TABLE, which matches no row, until something has been stored there."""
    row = connection.execute(
        "SELECT id FROM tables WHERE server = ? AND channel = ? AND ruleset = ?",
        (server_id, channel_id, ruleset_id),
    ).fetchone()
    return int(row[0]) if row else NO_TABLE


def add_table(
    connection: Connection, application_id: int, server_id: int, channel_id: int, ruleset_id: str
) -> int:
    connection.execute(
        "INSERT OR IGNORE INTO servers (id, application) VALUES (?, ?)", (server_id, application_id)
    )
    connection.execute(
        "INSERT INTO tables (server, channel, ruleset) VALUES (?, ?, ?)",
        (server_id, channel_id, ruleset_id),
    )
    return table_id(connection, server_id, channel_id, ruleset_id)


def mark_present(application_id: int, server_ids: Collection[int], connection: Connection) -> None:
    connection.executemany(
        """UPDATE servers SET application = :bot, left_at = NULL
           WHERE id = :id AND (application != :bot OR left_at IS NOT NULL)""",
        [{"bot": application_id, "id": server_id} for server_id in server_ids],
    )


def mark_left(server_ids: Collection[int], now: int, connection: Connection) -> None:
    connection.executemany(
        "UPDATE servers SET left_at = coalesce(left_at, ?) WHERE id = ?",
        [(now, server_id) for server_id in server_ids],
    )


def left_before(time: int, connection: Connection) -> list[int]:
    rows = connection.execute("SELECT id FROM servers WHERE left_at <= ?", (time,))
    return [server_id for (server_id,) in rows]


def known_to(application_id: int, connection: Connection) -> set[int]:
    """The servers where this bot was the last one seen."""
    rows = connection.execute("SELECT id FROM servers WHERE application = ?", (application_id,))
    return {server_id for (server_id,) in rows}
