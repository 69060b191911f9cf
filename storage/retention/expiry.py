"""Dropping what is kept only for a time."""

from rules import limits
from storage.engine.threads import Connection

DAY = 24 * 60 * 60

_AT_A_TIME = 500

_QUERIES = (
    """DELETE FROM changes WHERE entry IN (
           SELECT id FROM journal
           WHERE id IN (SELECT entry FROM changes ORDER BY entry LIMIT :most)
             AND time < :undoable)""",
    """DELETE FROM drafts WHERE rowid IN (
           SELECT rowid FROM drafts WHERE time < :yesterday LIMIT :most)""",
    "DELETE FROM answered_questions WHERE time < :yesterday",
)


def drop_some(now: int, connection: Connection) -> int:
    """A few at a time, so that actions can commit in between. Returns how many went."""
    values = {"most": _AT_A_TIME, "undoable": now - limits.UNDO_DAYS * DAY, "yesterday": now - DAY}
    return sum(connection.execute(query, values).rowcount for query in _QUERIES)
