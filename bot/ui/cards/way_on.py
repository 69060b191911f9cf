"""What ends every card of a delve: the choice at hand, and the trail so far."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.actions.context.delving import DelveView
from bot.ui.cards.foe_buttons import foe_buttons
from bot.ui.controls import Flee, JoinDelve, LeaveDelve, Meet, MeetWith, RestInDelve, TakeWay
from bot.ui.kit.card import Button
from bot.ui.kit.markdown import dotted, lines, plain, small, unbroken
from bot.ui.narration.phrases import ability
from rules import limits
from rules.delves.delve import Delve
from rules.rulesets.schema import Room, RoomKind
from rules.text.cleaning import fold
from storage.records.foes import StoredFoe

_ICONS: dict[RoomKind, str] = {
    "fight": "⚔️",
    "trap": "🪤",
    "obstacle": "🚪",
    "find": "💎",
    "rest": "🕯️",
    "boss": "👑",
}
_PROMISES: dict[RoomKind, str] = {
    "fight": "a fight, and loot",
    "trap": "a trap: one roll, and failing hurts",
    "obstacle": "an obstacle: loot, or else the alarm",
    "find": "loot, unguarded",
    "rest": "a place to rest",
    "boss": "the boss",
}
_RICH_PROMISES: dict[RoomKind, str] = {
    "fight": "a harder fight, for twice the loot",
    "boss": "a tougher boss, with twice the hoard",
}
_SIDES = ("Left", "Right")


class WayOn(NamedTuple):
    """The text goes last on a card, and the buttons before those that are seldom used."""

    text: str = ""
    buttons: Sequence[Button] = ()
    foes: Sequence[StoredFoe] = ()

    def rows(self, others: Sequence[Button] = ()) -> list[list[Button]]:
        return foe_buttons(self.foes, [*self.buttons, *others])


def way_on(view: DelveView | None, *, invites: bool = False) -> WayOn:
    """Join would crowd every blow of a fight, so there it shows only if the card `invites`."""
    if view is None:
        return WayOn()
    prompt, buttons = _choice(view)
    has_room = len(view.living) < limits.DELVERS and not (view.delve.at_the_boss or view.is_private)
    if has_room and (invites or not view.fighting):
        buttons.append(Button("Join", JoinDelve(view.delve.began_by)))
    party = dotted(*(unbroken(f"{plain(it.name)} {it.sheet.health or '💀'}") for it in view.party))
    text = lines(prompt, small(trail(view.delve)), small(party and f"❤️ {party}"))
    return WayOn(text, buttons, view.standing if view.living else ())


def trail(delve: Delve) -> str:
    ahead = "▫️" * (delve.length - len(delve.trail))
    return dotted(
        "".join(_ICONS[kind] for kind in delve.trail) + ahead,
        f"{len(delve.trail)}/{delve.length}" if delve.trail else delve.danger,
        unbroken(f"🔔 {delve.alarm}") if delve.alarm else "",
    )


def _choice(view: DelveView) -> tuple[str, list[Button]]:
    delve, mark = view.delve, view.delve.mark
    leave = Button("Leave", LeaveDelve(mark))
    if not view.living:
        return "Nobody is left standing.", [leave._replace(label="End the delve")]
    if view.own_foes:
        return "", [Button("Flee for good" if delve.at_the_boss else "Flee", Flee(mark))]
    if view.standing:
        return "", [leave]
    if view.boss_felled:
        return "", [Button("Claim the hoard", LeaveDelve(mark), ButtonStyle.primary)]
    if delve.at_the_boss:
        return "The boss keeps its hoard, and there is no way back in.", [leave]
    if room := delve.hazard:
        return _hazard(view, room), [*_means(view, room), leave]
    buttons = [
        Button(f"{_ICONS[way.room.kind]} {_SIDES[side]}", TakeWay(mark, side), ButtonStyle.primary)
        for side, way in enumerate(delve.ways)
    ]
    ways = [
        f"**{name}:** {plain(way.room.hint)} — "
        f"{(_RICH_PROMISES if way.rich else _PROMISES)[way.room.kind]}."
        for name, way in zip(_SIDES, delve.ways, strict=False)
    ]
    if delve.offers_rest:
        ways.insert(0, "Resting here raises the alarm, and that toughens the boss.")
        buttons.insert(0, Button("Rest", RestInDelve(mark), ButtonStyle.success))
    return lines(*ways), [*buttons, leave]


def _hazard(view: DelveView, room: Room) -> str:
    stakes = "Failing hurts whoever tries." if room.kind == "trap" else "Failing raises the alarm."
    keys = dict.fromkeys(fold(each.ability) for each in room.means)
    scores = (
        f"{plain(member.name)}: "
        + ", ".join(f"{ability(key, view.game)} {member.sheet.abilities[key]}" for key in keys)
        for member in view.living
    )
    who = "One of you rolls. " * (len(view.living) > 1)
    return lines(f"**{who}{stakes}**", *map(small, scores))


def _means(view: DelveView, room: Room) -> list[Button]:
    buttons = [
        Button(
            f"{each.action}: {view.game.ability_name(fold(each.ability))} vs {each.difficulty}",
            Meet(view.delve.mark, place),
            ButtonStyle.primary,
        )
        for place, each in enumerate(room.means)
    ]
    return [*buttons, Button("With an item…", MeetWith(view.delve.mark))]
