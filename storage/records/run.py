"""What one run of the bot leaves for the next."""

from storage.engine.threads import Connection


def advance_clock(elapsed: int, discord_time: int, connection: Connection) -> int:
    """The time that has certainly been reached: by the seconds run, or by Discord's own clock."""
    connection.execute(
        """UPDATE run SET clock =
           max(clock + ?, ?, coalesce((SELECT time FROM journal ORDER BY id DESC LIMIT 1), 0))""",
        (elapsed, discord_time),
    )
    return int(connection.execute("SELECT clock FROM run").fetchone()[0])


def dev_server(connection: Connection) -> int | None:
    """Where the commands were last registered, if not everywhere."""
    server_id: int | None = connection.execute("SELECT dev_server FROM run").fetchone()[0]
    return server_id


def save_dev_server(server_id: int | None, connection: Connection) -> None:
    connection.execute("UPDATE run SET dev_server = ?", (server_id,))
