"""Where a delve stands."""

from msgspec import Struct

from rules.ids import CampaignId, CharacterId, FoeId
from rules.play.risk import Danger
from rules.rulesets.schema import Room, RoomKind


class Way(Struct, frozen=True, omit_defaults=True):
    room: Room
    rich: bool = False  # its foes are tougher, and leave twice the loot


class Delver(Struct, frozen=True, array_like=True):
    character: CharacterId
    might: int  # their attack's bonus when they joined, so that what they find is a real gain


class Patron(Struct, frozen=True, omit_defaults=True):
    """Whose GM the starter is."""

    of_everyone: bool = False
    of_the_homeless: bool = False
    campaigns: tuple[CampaignId, ...] = ()


class Delve(Struct, frozen=True, omit_defaults=True):
    began_by: int  # the interaction
    mark: int  # the interaction that last moved it on. Only buttons that hold this one work.
    moved_at: int
    length: int
    danger: Danger
    patron: Patron
    ways: tuple[Way, ...]
    delvers: tuple[Delver, ...] = ()
    trail: tuple[RoomKind, ...] = ()
    seen: tuple[str, ...] = ()  # the hints of every way offered so far
    here: Way | None = None
    foes: tuple[FoeId, ...] = ()
    settled: bool = False  # this room's hazard has been met, or its rest taken
    alarm: int = 0
    thread_of: int | None = None  # the channel that its table is a thread of

    @property
    def members(self) -> list[CharacterId]:
        return [each.character for each in self.delvers]

    @property
    def hazard(self) -> Room | None:
        """The trap or obstacle that bars the way."""
        return self.here.room if self.here and self.here.room.means and not self.settled else None

    @property
    def offers_rest(self) -> bool:
        return self.trail[-1:] == ("rest",) and not self.settled

    @property
    def at_the_boss(self) -> bool:
        return len(self.trail) == self.length
