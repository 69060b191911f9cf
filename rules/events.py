"""What can happen at a table. The journal stores these; cards and the log tell them.

Characters appear by id alone, so that erasing a person leaves no name behind.
"""

from typing import Literal

from msgspec import Struct

from rules.chance import Throw
from rules.play.checks import Aptitude, Bonus, Stakes, Verdict
from rules.play.foes import Harm
from rules.play.tables import Find
from rules.rulesets.schema import Gain


class Happening(Struct, frozen=True, omit_defaults=True, tag=True):
    """Class and field names are stored, so renaming one needs a migration."""


class Created(Happening, frozen=True):
    character: int
    rolled_gear: tuple[Find, ...] = ()
    imported: bool = False


class Renamed(Happening, frozen=True):
    character: int
    before: str
    after: str


class Noted(Happening, frozen=True):
    character: int
    text: str


class Deleted(Happening, frozen=True):
    character: int


class Seated(Happening, frozen=True):
    character: int


class Dismissed(Happening, frozen=True):
    character: int


Cause = Literal["hurt", "heal", "rest", "strike"]


class HealthChanged(Happening, frozen=True):
    character: int
    cause: Cause
    amount: int
    before: int
    after: int
    maximum: int
    foe: str = ""


class Levelled(Happening, frozen=True):
    character: int
    level: int
    ability: str
    score: int
    gain: Gain | None


class Edited(Happening, frozen=True):
    character: int
    field: str
    before: int
    after: int


Move = Literal["add", "use", "drop", "take", "give"]


class ItemMoved(Happening, frozen=True):
    character: int
    move: Move
    item: str
    count: int
    recipient: int | None = None


class ItemTagged(Happening, frozen=True):
    character: int
    item: str
    ability: str | None


class LootRolled(Happening, frozen=True):
    finds: tuple[Find, ...]


class PileCleared(Happening, frozen=True):
    count: int


class Arrival(Struct, frozen=True):
    name: str
    throws: tuple[Throw, ...]


class Spawned(Happening, frozen=True):
    arrivals: tuple[Arrival, ...]


class FoeEdited(Happening, frozen=True):
    foe: int
    name: str
    before: int
    after: int


class EncounterEnded(Happening, frozen=True):
    foes: tuple[str, ...]


class Attempt(Struct, frozen=True, omit_defaults=True):
    """The facts of a roll that no Fix can change."""

    dice: tuple[int, int]
    aptitudes: dict[str, Aptitude]
    defenses: dict[int, int] = {}  # each standing foe's health at that moment
    note: str = ""


class Wound(Struct, frozen=True, omit_defaults=True):
    foe: int
    name: str
    harm: Harm
    removed: bool = False  # a GM has taken the foe out since, so its health no longer matters


class Rolled(Happening, frozen=True):
    character: int
    attempt: Attempt
    bonus: Bonus
    stakes: Stakes
    verdict: Verdict
    harm: Harm
    target: Wound | None = None
    fixes: int | None = None  # the entry of the roll that this judges again
    spared: Wound | None = None  # the foe that was the target before the Fix
    cancelled: bool = False


class Called(Happening, frozen=True):
    ability: str
    difficulty: int
    dangerous: bool
    note: str


class PartyRested(Happening, frozen=True):
    characters: tuple[int, ...]


class SessionEnded(Happening, frozen=True):
    number: int
    attendees: tuple[int, ...]
    earned_level: tuple[int, ...]


class SettingChanged(Happening, frozen=True):
    summary: str


class Undid(Happening, frozen=True):
    entry: int


class Erased(Happening, frozen=True):
    """Stands where a person's entry was."""


CharacterEvent = (
    Created | Renamed | Noted | Deleted | Seated | Dismissed | HealthChanged | Levelled | Edited
)
ItemEvent = ItemMoved | ItemTagged | LootRolled | PileCleared
FoeEvent = Spawned | FoeEdited | EncounterEnded
TableEvent = Called | PartyRested | SessionEnded | SettingChanged | Undid | Erased
Event = Rolled | CharacterEvent | ItemEvent | FoeEvent | TableEvent

# These count for undo even when no record changed.
ALWAYS_UNDOABLE = (Called, SessionEnded)


def characters_in(event: Event) -> tuple[int, ...]:
    match event:
        case PartyRested(characters=characters) | SessionEnded(attendees=characters):
            return characters
        case ItemMoved(character=giver, recipient=int(recipient)):
            return giver, recipient
    return (event.character,) if hasattr(event, "character") else ()
