"""Who may do what. Every action declares one of these rights, and this is their only judge."""

from enum import Enum, auto

from bot.actions.context.caller import Caller
from rules.refusal import Refusal
from storage.records.characters import Character
from storage.records.journal import Entry
from storage.records.settings import SpaceSettings


class Right(Enum):
    ANYWHERE = auto()  # anyone, even where no game is played
    ANYONE = auto()  # anyone at the table
    PLAY = auto()  # what play does to a character: its owner, or a GM
    KEEP = auto()  # renaming, deleting and the like: its owner, or a GM
    GM = auto()  # running the table, and what play does to its characters
    GM_KEEP = auto()  # a GM's edit of a sheet
    ADMIN = auto()


class Rights:
    def __init__(self, caller: Caller, settings: SpaceSettings) -> None:
        self._caller = caller
        self.is_gm = caller.is_admin or settings.gm_role in caller.role_ids

    def require(self, right: Right) -> None:
        """The part that needs no character."""
        if right is not Right.ANYWHERE and self._caller.space.kind == "dm":
            raise Refusal("That needs a table, so use it in a server. Here you can /roll dice.")
        if right is Right.ADMIN and not self._caller.is_admin:
            raise Refusal("Only an admin can do that. Ask someone who has Manage Server.")
        if right in (Right.GM, Right.GM_KEEP) and not self.is_gm:
            raise Refusal(
                "Only a GM can do that. Ask yours, or ask an admin to name a GM role "
                "with /setup gm-role."
            )

    def require_over(self, character: Character) -> None:
        if character.owner_id != self._caller.user_id and not self.is_gm:
            raise Refusal(
                f"{character.name} is someone else's. Only their player or a GM can do that; "
                "see your own with /char show."
            )

    def require_over_entry(self, entry: Entry) -> None:
        """For undo and redo."""
        if self.is_gm:
            return
        if entry.actor_id != self._caller.user_id:
            raise Refusal("That change is someone else's. Ask them, or a GM.")
        if entry.rolled_dice:
            raise Refusal("That change rolled dice, so only a GM can undo, redo or Fix it.")
