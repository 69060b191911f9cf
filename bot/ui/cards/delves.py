"""The cards of a delve: its start, its rooms and its recap."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.actions.context.delving import DelveView
from bot.actions.context.reports import Report
from bot.actions.delvers import UnderWay
from bot.actions.delves import Ending, Met
from bot.ui.cards import parts
from bot.ui.cards.fights import foe_buttons, loot_button
from bot.ui.cards.loot import take_buttons
from bot.ui.cards.recap import LEVEL_UP, summary_of
from bot.ui.cards.way_on import trail, way_on
from bot.ui.controls import LeaveDelve, StartDelve
from bot.ui.kit.card import DIVIDER, Block, Button, Card, Tone, in_rows
from bot.ui.kit.markdown import dotted, lines, listed, plain, prose, small
from bot.ui.narration.events import tell
from bot.ui.narration.phrases import everyone, stack
from rules.events import Delved, RoomEntered
from rules.ids import FoeId
from rules.play.tables import Find

_ROOM_FOR_GEAR = 600
_NOISE = "You get through, but loudly. 🔔 The alarm toughens the boss."


def begun(result: Report[Delved] | UnderWay) -> Card:
    if isinstance(result, UnderWay):
        return _under_way(*result)
    assert result.character
    assert result.delve
    game, sheet = result.game, result.character.sheet
    carried = listed([stack(game, it.name, it.count) for it in sheet.items], _ROOM_FOR_GEAR)
    about = dotted(plain(sheet.race or ""), parts.scores(game, sheet), carried)
    return _room(lines(parts.story(result), small(about)), result.delve)


def entered(report: Report[RoomEntered]) -> Card:
    assert report.delve
    return _room(parts.story(report), report.delve, report.event.finds)


def met(result: Met) -> Card:
    report, failed = result.report, not result.report.event.roll.verdict.success
    after = "The way is open."
    if failed:
        after = "You get through, the hard way." if result.room.kind == "trap" else _NOISE
    if report.character and report.character.sheet.dead:
        after = ""
    assert report.delve
    text = lines(parts.story(report), after)
    card = _room(text, report.delve, report.event.finds, parts.next_steps(report))
    card.tone = parts.tone_of(report.event)
    return card


def ended(ending: Ending) -> Card:
    event, again = ending.report.event, StartDelve(ending.delve.length, ending.delve.danger)
    text = lines(tell(event, ending.cast), small(trail(ending.delve)))
    buttons = [*take_buttons(event.finds), Button("Delve again", again, ButtonStyle.primary)]
    earned = everyone(event.earned_level, ending.cast)
    if earned:
        buttons.insert(0, LEVEL_UP)
    summary = lines(
        summary_of(ending.recap, ending.cast), earned and f"⭐ Earned a level: {earned}."
    )
    return Card([text, summary, *in_rows(buttons)], Tone.GOOD if event.won else Tone.PLAIN)


def _under_way(view: DelveView, unlooted: FoeId | None) -> Card:
    here, others = view.delve.here, [loot_button(unlooted)] if unlooted else []
    if view.fighting and not view.is_private:
        others.append(Button("End it, as GM", LeaveDelve(view.delve.mark)))
    text = lines("🕯️ **A delve is under way.**", prose(here.room.text) if here else "")
    return _room(text, view, others=others)


def _room(
    text: str, view: DelveView, finds: Sequence[Find] = (), others: Sequence[Button] = ()
) -> Card:
    on = way_on(view, invites=True)
    buttons = foe_buttons(view.standing if view.living else (), [*on.buttons, *others])
    blocks: list[Block] = [text, *in_rows(take_buttons(finds)), DIVIDER, on.text, *buttons]
    return Card(blocks, Tone.FIGHT if view.standing else Tone.LOOT if finds else Tone.PLAIN)
