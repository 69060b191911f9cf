"""Trackers, with −1 and +1 for each counter."""

from bot.actions.context.reports import Report
from bot.actions.trackers import TrackerView
from bot.ui.cards import parts
from bot.ui.controls import CountTracker
from bot.ui.kit.card import Block, Button, Card
from bot.ui.kit.markdown import bold, listed
from bot.ui.narration.phrases import tracker_line
from rules.events import Tracked, TrackerEvent
from rules.ids import CharacterId, name_id
from rules.rulesets.schema import Tracker
from storage.records.characters import Character

_MOST_COUNTERS_WITH_BUTTONS = 8
_ROOM_FOR_THE_REST = 2000


def tracked(report: Report[TrackerEvent]) -> Card:
    event = report.event
    who = event.character if isinstance(event, Tracked) else None
    return Card([parts.story(report), _buttons(event.after, who) if event.after else []])


def all_trackers(view: TrackerView) -> Card:
    every: list[tuple[Character | None, Tracker]] = [(None, each) for each in view.on_table]
    every += [(holder, each) for holder, own in view.by_character for each in own]
    if not every:
        return Card(["Nothing is tracked here. `/track add` starts a counter or a condition."])
    blocks: list[Block] = []
    rest = []
    for holder, tracker in every:
        line = f"{bold(holder.name) if holder else '**Table**'}: {tracker_line(tracker, view.game)}"
        buttons = _buttons(tracker, holder.id if holder else None)
        if buttons and len(blocks) < 2 * _MOST_COUNTERS_WITH_BUTTONS:
            blocks += [line, buttons]
        else:
            rest.append(line)
    return Card(["### Trackers", *blocks, listed(rest, _ROOM_FOR_THE_REST, "\n")])


def _buttons(tracker: Tracker, who: CharacterId | None) -> list[Button]:
    if tracker.value is None:
        return []
    return [
        Button(label, CountTracker(name_id(tracker.name), up, who))
        for up, label in enumerate(("−1", "+1"))
    ]
