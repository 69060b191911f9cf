"""Dropping the earlier states that are too old to undo."""

from storage.engine.database import Connection

_AT_A_TIME = 500


def drop_some_earlier_states(before: int, connection: Connection) -> int:
    """A few at a time, so that actions can commit in between. Returns how many went."""
    return connection.execute(
        """DELETE FROM changes WHERE entry IN (
               SELECT id FROM journal
               WHERE id IN (SELECT entry FROM changes ORDER BY entry LIMIT ?) AND time < ?
           )""",
        (_AT_A_TIME, before),
    ).rowcount
