"""A destructive question takes one answer, and only for a short time."""

from bot.actions.context.caller import Caller
from rules import limits
from rules.refusal import Refusal
from storage.engine.threads import Connection
from storage.records.pending import mark_answered


def answer_once(connection: Connection, caller: Caller) -> None:
    assert caller.card
    if caller.now - caller.card.posted_at > limits.QUESTION_MINUTES * 60:
        raise Refusal(
            f"That question is over {limits.QUESTION_MINUTES} minutes old, so nothing was done. "
            "Use the command again."
        )
    if not mark_answered(connection, caller.card.id, caller.now):
        raise Refusal("That question has been answered already.")
