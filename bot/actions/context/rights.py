"""Who may do what. Every action declares one of these rights, and this is their only judge."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from bot.actions.context.caller import Caller
from rules.events import (
    Created,
    Deleted,
    Edited,
    Levelled,
    Noted,
    Offered,
    PortraitChanged,
    Renamed,
)
from rules.refusal import Refusal
from storage.records.campaigns import Campaign, Campaigns
from storage.records.characters import Character, Ownership
from storage.records.journal import Entry
from storage.records.seats import Seats
from storage.records.settings import SpaceSettings

_ASK_FOR_A_ROLE = "ask an admin to name a GM role with /setup gm-role"
_KEEPING = (Created, Renamed, Noted, Deleted, Edited, Levelled, PortraitChanged, Offered)


class Right(Enum):
    ANYWHERE = auto()  # anyone, even where no game is played
    ANYONE = auto()  # anyone at the table
    ACT = auto()  # rolling and using items: as PLAY, and for an ally anyone in its party
    PLAY = auto()  # what play does to a character: its owner, or a GM whose table it is at
    KEEP = auto()  # renaming, deleting and the like: its owner, or a GM of its home
    GM = auto()  # running the table, and what play does to its characters
    GM_KEEP = auto()  # a GM's edit of a sheet
    ADMIN = auto()


class Rights:
    def __init__(
        self,
        caller: Caller,
        settings: SpaceSettings,
        campaign: Campaign | None,
        campaigns: Campaigns,
        seats: Seats,
    ) -> None:
        self._caller, self._campaign = caller, campaign
        self._campaigns, self._seats = campaigns, seats
        self._open_tables = settings.open_tables
        self.is_servers_gm = caller.is_admin or settings.gm_role in caller.role_ids
        self.is_gm = self.runs(campaign)

    def runs(self, campaign: Campaign | None) -> bool:
        """Whether the caller is a GM at its tables. None stands for an unclaimed table."""
        if campaign is None:
            return self.is_servers_gm
        return self._caller.is_admin or self._caller.user_id in campaign.gm_ids

    def require(self, right: Right) -> None:
        """The part that needs no character."""
        if right is not Right.ANYWHERE and self._caller.space.kind == "away":
            raise Refusal(
                "That needs a table: play in a DM with this bot, or in a server that has added "
                "it. Here you can /roll dice."
            )
        if right is Right.ADMIN and not self._caller.is_admin:
            raise Refusal("Only an admin can do that. Ask someone who has Manage Server.")
        if right not in (Right.GM, Right.GM_KEEP) or self.is_gm:
            return
        if self._campaign:
            raise Refusal("Only a GM of this table's campaign can do that.")
        way = "take a free table with /gm claim" if self._open_tables else _ASK_FOR_A_ROLE
        raise Refusal(f"Only a GM can do that. Ask yours, or {way}.")

    def require_to_claim(self, others_played: Callable[[], bool]) -> None:
        if self.is_servers_gm:
            return
        if not self._open_tables:
            raise Refusal(f"Only a GM can claim a table here. You could {_ASK_FOR_A_ROLE}.")
        if others_played():
            raise Refusal("Only a GM can claim a table where others have played. Try a new thread.")

    def reaches(self, right: Right, character: Character | Ownership) -> bool:
        caller = self._caller
        if character.owner_id == caller.user_id or caller.is_admin:
            return True
        is_ally = right is Right.ACT and isinstance(character, Character) and character.sheet.ally
        if is_ally and self._seats.share_a_party(caller.user_id, character.id):
            return True
        if not self.is_gm:
            return False
        home = self._campaigns.get(character.home) if character.home else self._campaign
        trusted = self.is_servers_gm or not (home and home.terms.by_open_tables)
        if trusted and self.runs(home):
            return True
        return right not in (Right.KEEP, Right.GM_KEEP) and self._seats.was_brought(character.id)

    def require_over(self, right: Right, character: Character | Ownership) -> None:
        if self.reaches(right, character):
            return
        if not self.is_gm:
            raise Refusal(
                f"{character.name} is someone else's. Only their player or a GM can do that; "
                "see your own with /char show."
            )
        raise Refusal(
            f"{character.name} is someone else's, and not yours to change as GM. You can run the "
            "play of a guest whose player brings them here, but not edit, rename or delete one."
        )

    def require_over_entry(self, entry: Entry, characters: Iterable[Character | Ownership]) -> None:
        """For undo and redo, which change those characters."""
        if not self.is_gm and (entry.actor_id != self._caller.user_id or entry.audience == "gms"):
            raise Refusal("That change is someone else's. Ask them, or a GM.")
        if not self.is_gm and entry.rolled_dice:
            raise Refusal("That change rolled dice, so only a GM can undo, redo or Fix it.")
        for character in characters:
            self.require_over(
                Right.KEEP if isinstance(entry.event, _KEEPING) else Right.ACT, character
            )
