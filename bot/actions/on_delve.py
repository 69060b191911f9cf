"""What a character cannot do by command while it is away on a delve."""

from bot.actions.context.table import Table
from rules import limits
from rules.delves.delve import Delve
from rules.ids import CharacterId
from rules.refusal import Refusal
from storage.records.characters import Character
from storage.retention.expiry import DAY


def delves_of(table: Table, owner_id: int) -> dict[CharacterId, Delve]:
    """One that was left idle holds nobody, so a deleted channel strands no character."""
    return table.delves.of(owner_id, table.caller.now - limits.DELVE_IDLE_DAYS * DAY)


def require_not_delving(table: Table, to: str, *characters: Character) -> None:
    """With no characters, any delve of the caller's counts. A GM who is not on it may help."""
    for delve in delves_of(table, table.caller.user_id).values():
        if not characters or any(each.id in delve.members for each in characters):
            raise Refusal(
                f"You are on a delve, and cannot {to} by command until it ends. "
                "Use /delve at its table to go on, or to leave."
            )
