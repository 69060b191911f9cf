"""What a session will be remembered for."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.events import (
    DelveEnded,
    Event,
    Fixed,
    FoeEdited,
    HealthChanged,
    LootRolled,
    PartyHealthChanged,
    Rolled,
    RoomEntered,
    StoryNoted,
)
from rules.ids import CharacterId, EntryId, FoeId
from rules.play.rolls import Wound

_MOST_NOTES = 10


class Notable(NamedTuple):
    total: int
    character: CharacterId
    ability: str
    dice: tuple[int, ...]


@dataclass
class Recap:
    felled: dict[FoeId, str] = field(default_factory=dict)
    loot: Counter[str] = field(default_factory=Counter)
    deaths: dict[CharacterId, EntryId] = field(default_factory=dict)  # each one's fatal entry
    rolls: dict[EntryId, Notable | None] = field(default_factory=dict)  # None: cancelled

    paper_foes: set[EntryId] = field(default_factory=set)  # the rolls that felled one
    notes: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_NOTES))

    @property
    def foes_felled(self) -> int:
        return len(self.felled) + len(self.paper_foes)

    @property
    def best(self) -> Notable | None:
        return max(filter(None, self.rolls.values()), key=lambda roll: roll.total, default=None)

    @property
    def worst(self) -> Notable | None:
        return min(filter(None, self.rolls.values()), key=lambda roll: roll.total, default=None)


def recap(events: Iterable[tuple[EntryId, Event, str]]) -> Recap:
    """Sum up a session's standing entries. A fixed roll counts as it was last judged."""
    story = Recap()
    for entry_id, event, note in events:
        if isinstance(event, Rolled | LootRolled | RoomEntered | DelveEnded):
            for found in event.finds:
                story.loot[found.item.name] += found.item.count
        match event:
            case StoryNoted():
                story.notes.append(note)
            case Rolled():
                story.rolls[entry_id] = _notable(event)
                _count_wounds(story, entry_id, event)
            case Fixed():
                _add_fix(story, event)
            case HealthChanged(after=0):
                story.deaths[event.character] = entry_id
            case PartyHealthChanged(changes=changes):
                story.deaths |= {each.character: entry_id for each in changes if not each.after}
            case FoeEdited(after=0):
                story.felled[event.foe] = event.name
    return story


def _add_fix(story: Recap, fix: Fixed) -> None:
    if fix.roll_id in story.rolls:
        story.rolls[fix.roll_id] = None if fix.cancelled else _notable(fix)
    if not fix.roll.harm.lethal and story.deaths.get(fix.character, 0) >= fix.roll_id:
        del story.deaths[fix.character]
    _count_wounds(story, fix.roll_id, fix, fix.spared)


def _count_wounds(
    story: Recap, roll_id: EntryId, event: Rolled | Fixed, spared: Wound | None = None
) -> None:
    roll = event.roll
    if (
        roll_id in story.rolls
        and not roll.target
        and roll.verdict.dealt >= (roll.stakes.difficulty or 1)
    ):
        story.paper_foes.add(roll_id)
    else:
        story.paper_foes.discard(roll_id)
    if roll.harm.fatal:
        story.deaths[event.character] = roll_id
    for wound in (each for each in (spared, event.roll.target) if each and not each.removed):
        if wound.harm.fatal:
            story.felled[wound.foe] = wound.name
        elif wound.harm.revived:
            story.felled.pop(wound.foe, None)


def _notable(event: Rolled | Fixed) -> Notable:
    roll = event.roll
    return Notable(roll.verdict.total, event.character, roll.bonus.ability, roll.attempt.dice.kept)
