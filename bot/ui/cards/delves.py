"""The cards of a delve: its start, its rooms and its recap."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.actions.context.delving import DelveView
from bot.actions.context.reports import Report
from bot.actions.delvers import Joined, UnderWay
from bot.actions.delves import Ending, Met
from bot.ui.cards import parts
from bot.ui.cards.foe_buttons import loot_button
from bot.ui.cards.loot import take_buttons
from bot.ui.cards.recap import LEVEL_UP, summary_of
from bot.ui.cards.way_on import trail, way_on
from bot.ui.controls import LeaveDelve, RestAfterDelve, StartDelve
from bot.ui.kit.card import DIVIDER, Block, Button, Card, Tone, in_rows
from bot.ui.kit.markdown import dotted, lines, listed, plain, prose, small
from bot.ui.narration.events import tell
from bot.ui.narration.phrases import everyone, stack
from rules.events import RoomEntered
from rules.play.tables import Find

_ROOM_FOR_GEAR = 600
_NOISE = "You get through, but loudly. 🔔 The alarm toughens the boss."


def begun(result: Joined | UnderWay) -> Card:
    if isinstance(result, UnderWay):
        return _under_way(result)
    report = result.report
    assert report.character
    assert report.delve
    game, sheet = report.game, report.character.sheet
    carried = listed([stack(game, it.name, it.count) for it in sheet.items], _ROOM_FOR_GEAR)
    about = dotted(plain(sheet.race or ""), parts.scores(game, sheet), carried)
    stayed = result.stayed and (
        f"{plain(result.stayed)} has a GM, and comes only on that GM's delves. "
        "Afterwards, `/char use` brings them back."
    )
    return _room(lines(parts.story(report), small(about), small(stayed)), report.delve)


def entered(report: Report[RoomEntered]) -> Card:
    assert report.delve
    return _room(parts.story(report), report.delve, report.event.finds)


def met(result: Met) -> Card:
    report, failed = result.report, not result.report.event.roll.verdict.success
    after = "The way is open."
    if failed:
        after = "You get through, the hard way." if result.room.kind == "trap" else _NOISE
    if parts.has_died(report):
        after = ""
    assert report.delve
    text = lines(parts.story(report), after)
    card = _room(text, report.delve, report.event.finds, parts.next_steps(report))
    card.tone = parts.tone_of(report.event)
    return card


def ended(ending: Ending) -> Card:
    event, again = ending.report.event, StartDelve(ending.delve.length, ending.delve.danger)
    earned = everyone(event.earned_level, ending.cast)
    hurt = [parts.vitals(each) for each in ending.survivors if each.health < each.max_health]
    summary = lines(
        summary_of(ending.recap, ending.cast),
        earned and f"⭐ Earned a level: {earned}.",
        f"🩸 Rest before the next one: {dotted(*hurt)}" if hurt else "",
    )
    rest = Button("Rest", RestAfterDelve(ending.report.entry_id), ButtonStyle.success)
    buttons = [
        *([LEVEL_UP] if earned else []),
        *take_buttons(event.finds),
        *([rest] if hurt else []),
        Button("Delve again", again, ButtonStyle.primary),
    ]
    text = lines(tell(event, ending.cast), small(trail(ending.delve)))
    return Card([text, summary, *in_rows(buttons)], Tone.GOOD if event.won else Tone.PLAIN)


def _under_way(shown: UnderWay) -> Card:
    delve, others = shown.view.delve, [loot_button(shown.unlooted)] if shown.unlooted else []
    if shown.view.fighting and shown.to_outside_gm:
        others.append(Button("End it, as GM", LeaveDelve(delve.mark)))
    text = lines("🕯️ **A delve is under way.**", prose(delve.here.room.text) if delve.here else "")
    return _room(text, shown.view, others=others)


def _room(
    text: str, view: DelveView, finds: Sequence[Find] = (), others: Sequence[Button] = ()
) -> Card:
    on = way_on(view, invites=True)
    blocks: list[Block] = [text, *in_rows(take_buttons(finds)), DIVIDER, on.text, *on.rows(others)]
    return Card(blocks, Tone.FIGHT if view.standing else Tone.LOOT if finds else Tone.PLAIN)
