"""What a character cannot do by command while it is away on a delve."""

from bot.actions.context.table import Table
from rules import limits
from rules.delves.delve import Delve
from rules.ids import CharacterId
from rules.refusal import Refusal
from rules.rulesets.file import DEFAULT_ID
from rules.text.english import series
from storage.records.characters import Character
from storage.retention.expiry import DAY


def delves_of(table: Table, owner_id: int) -> dict[CharacterId, Delve]:
    """One that is idle or shelved holds nobody, so that it can strand no character."""
    lately = table.caller.now - limits.DELVE_IDLE_DAYS * DAY
    return {
        character_id: delve
        for character_id, channel_id, delve in table.delves.of(owner_id)
        if delve.moved_at > lately and _game_at(table, channel_id, delve) == table.game.id
    }


def require_not_delving(table: Table, to: str, *characters: Character) -> None:
    """With no characters, any delve of the caller's counts. A GM who is not on it may help."""
    for delve in delves_of(table, table.caller.user_id).values():
        members = [each.name for each in characters if each.id in delve.members]
        if members or not characters:
            company = f" with {series(members)}" if members else ""
            raise Refusal(
                f"You are on a delve{company}, and cannot {to} by command until it ends. "
                "Use /delve at its table to go on, or to leave."
            )


def _game_at(table: Table, channel_id: int, delve: Delve) -> str:
    if channel_id == table.caller.channel_id:
        return table.game.id
    campaign = table.campaigns.at(channel_id)
    settings = table.settings.in_force(channel_id, delve.thread_of, campaign and campaign.terms)
    return settings.ruleset or DEFAULT_ID
