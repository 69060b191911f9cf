"""Counters and conditions, on a sheet or on a table."""

from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Tracker
from rules.text.cleaning import fold

Trackers = tuple[Tracker, ...]


def tracker_fault(tracker: Tracker) -> str | None:
    if tracker.value is None and (tracker.max is not None or tracker.per_point):
        return "needs a value to start from, as in value = 0."
    if tracker.max is not None and (tracker.value or 0) > tracker.max:
        return f"has a value over its max of {tracker.max}."
    if tracker.ability and not tracker.modifier:
        return "names an ability, so it needs a modifier for those rolls."
    return None


def with_standard(standard: Trackers, own: Trackers) -> Trackers:
    """A sheet stores one of the game's trackers only once it has moved from its start."""
    if not standard:
        return own
    return tuple({each.key: each for each in (*standard, *own)}.values())


def with_tracker(own: Trackers, tracker: Tracker) -> Trackers:
    return tuple({each.key: each for each in (*own, tracker)}.values())


def without_tracker(own: Trackers, tracker: Tracker) -> Trackers:
    return tuple(each for each in own if each.key != tracker.key)


def counted_on(tracker: Tracker, by: int) -> Tracker:
    """It stops at 0 and at its maximum."""
    if tracker.value is None:
        raise Refusal(f"{tracker.name} has no value to change. End it with /track clear.")
    most = limits.TRACKER_VALUE if tracker.max is None else tracker.max
    value = max(0, min(tracker.value + by, most))
    if value == tracker.value:
        raise Refusal(f"{tracker.name} is at {value:,} already, and {by:+} would leave it there.")
    return replace(tracker, value=value)


def after_rest(own: Trackers) -> Trackers:
    """One of the game's own is then back at its start, and any other is gone."""
    return tuple(each for each in own if not each.until_rest)


def modifier_to(tracker: Tracker, ability: str) -> int:
    if tracker.ability and fold(tracker.ability) != ability:
        return 0
    return tracker.modifier * (tracker.value or 0) if tracker.per_point else tracker.modifier
