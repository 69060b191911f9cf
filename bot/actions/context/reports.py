"""What an action hands to its card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from bot.actions.context.delving import DelveView
from rules.events import Event
from rules.ids import CharacterId, EntryId
from rules.rulesets.schema import Ruleset
from storage.records.characters import Character
from storage.records.journal import Audience

E_co = TypeVar("E_co", bound=Event, covariant=True)


class Cast(NamedTuple):
    """What the ids in an event stand for."""

    game: Ruleset
    names: Mapping[CharacterId, str]


@dataclass(frozen=True, slots=True)
class Report(Generic[E_co]):
    entry_id: EntryId
    event: E_co
    cast: Cast
    note: str
    character: Character | None
    gm_id: int | None  # set when a GM acted for someone else's character
    audience: Audience = "table"
    awaited: Sequence[str] = ()
    offers_claim: bool = False
    delve: DelveView | None = None

    @property
    def game(self) -> Ruleset:
        return self.cast.game
