"""What a session will be remembered for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.events import Event, FoeEdited, HealthChanged, LootRolled, Rolled


@dataclass
class Recap:
    felled: dict[int, str] = field(default_factory=dict)
    loot: Counter[str] = field(default_factory=Counter)
    deaths: dict[int, int] = field(default_factory=dict)  # the fatal entry, by character
    rolls: dict[int, Rolled] = field(default_factory=dict)

    @property
    def best(self) -> Rolled | None:
        return max(self._counted(), key=_total, default=None)

    @property
    def worst(self) -> Rolled | None:
        return min(self._counted(), key=_total, default=None)

    def _counted(self) -> list[Rolled]:
        return [roll for roll in self.rolls.values() if not roll.cancelled]


def recap(events: Iterable[tuple[int, Event]]) -> Recap:
    """Sum up a session's standing entries. A fixed roll counts as it was last judged."""
    story = Recap()
    for entry_id, event in events:
        match event:
            case Rolled():
                _add_roll(story, entry_id, event)
            case LootRolled(finds):
                for found in finds:
                    story.loot[found.item.name] += found.item.count
            case HealthChanged(after=0):
                story.deaths[event.character] = entry_id
            case FoeEdited(after=0):
                story.felled[event.foe] = event.name
    return story


def _add_roll(story: Recap, entry_id: int, roll: Rolled) -> None:
    if roll.fixes is None:
        story.rolls[entry_id] = roll
    elif roll.fixes in story.rolls:
        story.rolls[roll.fixes] = roll
    was_fatal = roll.fixes and story.deaths.get(roll.character) == roll.fixes
    if roll.harm.fatal:
        story.deaths[roll.character] = roll.fixes or entry_id
    elif roll.harm.revived or (was_fatal and roll.harm.taken < roll.harm.refund):
        story.deaths.pop(roll.character, None)
    for wound in (each for each in (roll.spared, roll.target) if each and not each.removed):
        if wound.harm.fatal:
            story.felled[wound.foe] = wound.name
        elif wound.harm.revived:
            story.felled.pop(wound.foe, None)


def _total(roll: Rolled) -> int:
    return roll.verdict.total
