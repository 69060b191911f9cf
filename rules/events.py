"""What can happen at a table. The journal stores these; cards and the log tell them.

They hold facts and ids, never sentences. Characters appear by id alone, and a person's note is
kept beside the event, so that erasing someone leaves no word of theirs behind.
"""

from typing import Literal

from msgspec import Struct

from rules.chance import Throw
from rules.dice.amounts import Amount
from rules.ids import CharacterId, EntryId, FoeId
from rules.play.rolls import Roll, Wound
from rules.play.tables import Find
from rules.rulesets.schema import Gain, Tracker
from rules.sheets.edits import Moved
from rules.sheets.items import Item


class Happening(Struct, frozen=True, omit_defaults=True, tag=True):
    """Class and field names are stored, so renaming one needs a migration."""

    @property
    def characters(self) -> tuple[CharacterId, ...]:
        return ()


class AboutCharacter(Happening, frozen=True):
    character: CharacterId

    @property
    def characters(self) -> tuple[CharacterId, ...]:
        return (self.character,)


class AboutParty(Happening, frozen=True):
    party: tuple[CharacterId, ...]

    @property
    def characters(self) -> tuple[CharacterId, ...]:
        return self.party


class Created(AboutCharacter, frozen=True):
    rolled_gear: tuple[Find, ...] = ()
    imported: bool = False


class Renamed(AboutCharacter, frozen=True):
    before: str
    after: str


class Noted(AboutCharacter, frozen=True):
    cleared: bool = False


class Deleted(AboutCharacter, frozen=True):
    pass


class Seated(AboutCharacter, frozen=True):
    moved_home: bool = False


class Dismissed(AboutCharacter, frozen=True):
    pass


Cause = Literal["hurt", "heal", "rest", "strike"]


class HealthChanged(AboutCharacter, frozen=True):
    cause: Cause
    amount: int
    before: int
    after: int
    foe: str = ""
    dice: Amount | None = None
    absorbed: int = 0
    eased: bool = False  # trackers that last until a rest came to an end


class PartyHealthChanged(AboutParty, frozen=True):
    changes: tuple[HealthChanged, ...]
    eased: bool = False  # the table's own trackers, likewise


class PortraitChanged(AboutCharacter, frozen=True):
    cleared: bool = False


class Offered(AboutCharacter, frozen=True):
    seal: int  # of the sheet as it was offered


class Adopted(AboutCharacter, frozen=True):
    pass


class Tracked(AboutCharacter, frozen=True):
    before: Tracker | None
    after: Tracker | None


class TableTracked(Happening, frozen=True):
    before: Tracker | None
    after: Tracker | None


class Levelled(AboutCharacter, frozen=True):
    level: int
    ability: str
    score: int
    gain: Gain | None
    hardier: bool = False  # health comes from that ability, so it rose too


class Edited(AboutCharacter, frozen=True):
    moved: tuple[Moved, ...]


Move = Literal["add", "use", "drop", "take"]


class ItemMoved(AboutCharacter, frozen=True):
    move: Move
    item: str
    count: int
    healed: HealthChanged | None = None


class ItemEdited(AboutCharacter, frozen=True):
    item: Item


class ItemGiven(AboutCharacter, frozen=True):
    recipient: CharacterId
    item: str
    count: int

    @property
    def characters(self) -> tuple[CharacterId, ...]:
        return self.character, self.recipient


class ItemTagged(AboutCharacter, frozen=True):
    item: str
    ability: str | None


class LootRolled(Happening, frozen=True):
    finds: tuple[Find, ...]


class PileCleared(Happening, frozen=True):
    count: int


class Arrival(Struct, frozen=True, omit_defaults=True):
    name: str
    throws: tuple[Throw, ...]
    off_book: int = 0  # how far its health was moved to suit the party
    about: str = ""


class Spawned(Happening, frozen=True):
    arrivals: tuple[Arrival, ...]


class FoeEdited(Happening, frozen=True):
    foe: FoeId
    name: str
    before: int
    after: int


class EncounterEnded(Happening, frozen=True):
    foes: tuple[str, ...]


class Rolled(AboutCharacter, frozen=True):
    roll: Roll
    finds: tuple[Find, ...] = ()  # what lay beyond a delve's obstacle
    lost: str = ""  # the item that was staked on it


class Fixed(AboutCharacter, frozen=True):
    roll_id: EntryId
    roll: Roll
    spared: Wound | None = None
    cancelled: bool = False


class RolledInSecret(AboutCharacter, frozen=True):
    """All that a player sees of a hidden roll. It is never stored."""


class Called(AboutParty, frozen=True):
    """With an empty party, anyone may answer."""

    ability: str
    difficulty: int | None  # None only as a player sees a hidden call
    dangerous: bool


class Revealed(Happening, frozen=True):
    call: EntryId


class Nudged(AboutParty, frozen=True):
    pass


class StoryNoted(Happening, frozen=True):
    pass


class RandomRolled(Happening, frozen=True):
    """The table's name and the result are its author's words, so they are the entry's note."""

    throw: Throw


class PreparationChanged(Happening, frozen=True):
    kind: Literal["fight", "random"]
    removed: bool = False
    replaced: bool = False


class PartyRested(AboutParty, frozen=True):
    eased: bool = False


class SessionEnded(AboutParty, frozen=True):
    number: int
    earned_level: tuple[CharacterId, ...]


class Delved(AboutCharacter, frozen=True):
    is_new: bool
    began: bool  # it started the delve


class RoomEntered(Happening, frozen=True):
    text: str
    foes: tuple[str, ...] = ()
    finds: tuple[Find, ...] = ()


class Fled(AboutCharacter, frozen=True):
    dropped: str = ""


class DelveEnded(AboutParty, frozen=True):
    """The party is those who came out alive."""

    won: bool
    finds: tuple[Find, ...] = ()
    earned_level: tuple[CharacterId, ...] = ()


Reach = Literal["table", "campaign", "server"]


class Claimed(Happening, frozen=True):
    joined: bool  # it was added to a campaign that had a table already


class Released(Happening, frozen=True):
    pass


class CoGmChanged(Happening, frozen=True):
    added: bool


class OpenTablesChosen(Happening, frozen=True):
    enabled: bool


class GameChosen(Happening, frozen=True):
    name: str
    reach: Reach


class GameUploaded(Happening, frozen=True):
    name: str
    replaced: str = ""  # the name that the earlier version had


class GameRemoved(Happening, frozen=True):
    name: str


class GmRoleChosen(Happening, frozen=True):
    cleared: bool


class HouseRulesChanged(Happening, frozen=True):
    reach: Reach


class Undid(Happening, frozen=True):
    entry: EntryId


class Redid(Happening, frozen=True):
    entry: EntryId


class Erased(Happening, frozen=True):
    """Stands where a person's entry was."""


RollEvent = Rolled | Fixed | RolledInSecret | Called | Revealed
StoryEvent = StoryNoted | RandomRolled | PreparationChanged
CampaignEvent = Claimed | Released | CoGmChanged | OpenTablesChosen
SheetEvent = Created | Renamed | Noted | Deleted | HealthChanged | Levelled | Edited
DelveEvent = Delved | RoomEntered | Fled | DelveEnded
TrackerEvent = Tracked | TableTracked
KeepingEvent = PortraitChanged | Offered | Adopted
ItemEvent = ItemMoved | ItemEdited | ItemGiven | ItemTagged | LootRolled | PileCleared
FoeEvent = Spawned | FoeEdited | EncounterEnded
PartyEvent = Seated | Dismissed | PartyRested | PartyHealthChanged | SessionEnded | Nudged
GameEvent = GameChosen | GameUploaded | GameRemoved | GmRoleChosen | HouseRulesChanged
SettingEvent = GameEvent | CampaignEvent
JournalEvent = Undid | Redid | Erased
Event = (
    RollEvent
    | SheetEvent
    | KeepingEvent
    | TrackerEvent
    | DelveEvent
    | ItemEvent
    | FoeEvent
    | PartyEvent
    | StoryEvent
    | SettingEvent
    | JournalEvent
)

# These count for undo even when no record changed.
ALWAYS_UNDOABLE = (Called, Offered, SessionEnded, StoryNoted)
