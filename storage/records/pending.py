"""What is kept only for a while: a person's drafts, and the questions that have been answered."""

from typing import NamedTuple

from rules.ids import CardId
from storage.engine.threads import Connection


class DraftKey(NamedTuple):
    person_id: int
    space_id: int
    purpose: str


def save_draft(key: DraftKey, time: int, content: str, connection: Connection) -> None:
    connection.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", (*key, time, content))


def draft_for(key: DraftKey, connection: Connection) -> str | None:
    query = "SELECT content FROM drafts WHERE person = ? AND space = ? AND purpose = ?"
    row = connection.execute(query, key).fetchone()
    return str(row[0]) if row else None


def drop_draft(key: DraftKey, connection: Connection) -> None:
    connection.execute("DELETE FROM drafts WHERE person = ? AND space = ? AND purpose = ?", key)


def mark_unanswered(connection: Connection, card_id: CardId | None) -> None:
    connection.execute("DELETE FROM answered_questions WHERE card = ?", (card_id,))


def mark_answered(connection: Connection, card_id: CardId, time: int) -> bool:
    """False if it had been already."""
    query = "INSERT OR IGNORE INTO answered_questions VALUES (?, ?)"
    return bool(connection.execute(query, (card_id, time)).rowcount)
