"""What a viewer sees of an event. Cards, the log and exports all ask here."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.events import Called, Event, Fixed, HealthChanged, Rolled, RolledInSecret
from rules.play.rolls import Roll
from storage.records.journal import Audience


class Viewer(NamedTuple):
    is_gm: bool  # at the entry's table
    is_there: bool  # asking from that table, so they can read its channel


THE_CHANNEL = Viewer(is_gm=False, is_there=True)


def as_seen(event: Event, audience: Audience, viewer: Viewer) -> Event | None:
    """None if they may not even know that it happened."""
    if viewer.is_gm:
        return event
    if audience == "gms":
        return _outwardly(event)
    return event if viewer.is_there else _without_foes(event)


def _outwardly(event: Event) -> Event | None:
    match event:
        case Called():
            return replace(event, difficulty=None)
        case Rolled():
            return RolledInSecret(event.character)
    return None


def _without_foes(event: Event) -> Event:
    """Its table may be in a channel that is hidden from the viewer."""
    match event:
        case Rolled():
            return replace(event, roll=_own_side(event.roll))
        case Fixed():
            return replace(event, roll=_own_side(event.roll), spared=None)
        case HealthChanged():
            return replace(event, foe="")
    return event


def _own_side(roll: Roll) -> Roll:
    return replace(roll, attempt=replace(roll.attempt, defenses={}), target=None)
