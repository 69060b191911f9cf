"""Looking back: the log, the session recap, and undo."""

import asyncio
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.actions.sessions import Log, SessionRecap
from bot.actions.undo import BY_HAND, Blocked, Undone
from bot.ui.cards.fights import foe_blocks
from bot.ui.cards.loot import pile_blocks
from bot.ui.cards.parts import vitals
from bot.ui.kit.card import Button, Card, File, Tone
from bot.ui.kit.controls import Verb
from bot.ui.kit.markdown import clipped, fitting, lines, listed, plain, small, stack
from bot.ui.narration.events import Names, everyone, name_of, tell
from bot.ui.narration.rolls import tell_roll
from rules.events import Called, Rolled
from rules.text.english import counted
from storage.records.journal import Entry

_LATEST = 8
_ROOM_FOR_LATEST = 3000
_ROOM_FOR_A_LIST = 500


async def log(session: Log) -> Card:
    title = f"### Session {session.session} of {session.sessions}"
    if not session.entries:
        empty = "Nothing has happened at this table yet. `/help` shows how to start."
        if session.session > 1:
            empty = f"Nothing yet. For the last one, use `/log session:{session.session - 1}`."
        return Card([lines(title, empty)], private=True)
    latest = [
        clipped(f"- {_line(entry, session.names)}", _ROOM_FOR_LATEST - 1)
        for entry in reversed(session.entries[-_LATEST:])
    ]
    shown = latest[: fitting(latest, _ROOM_FOR_LATEST, "\n")][::-1]
    rest = small(
        f"The file has the whole session: {counted(len(session.entries), 'entry', 'entries')}."
    )
    # A long session takes a while to write out, and other tables must not wait for that.
    file = File(f"session-{session.session}.md", await asyncio.to_thread(_markdown, session))
    return Card([lines(title, *shown), rest], private=True, file=file)


def recap(result: SessionRecap) -> Card:
    story, names, event = result.recap, result.names, result.report.event
    felled = [plain(name) for name in story.felled.values()]
    loot = [stack(name, count) for name, count in story.loot.items()]
    earned = everyone(event.earned_level, names, _ROOM_FOR_A_LIST)
    summary = lines(
        f"⚔️ Foes felled: {listed(felled, _ROOM_FOR_A_LIST) or 'none'}",
        f"💰 Loot found: {listed(loot, _ROOM_FOR_A_LIST) or 'none'}",
        f"💀 Deaths: {everyone(tuple(sorted(story.deaths)), names, _ROOM_FOR_A_LIST) or 'none'}",
        _notable("🎲 Best roll", story.best, names),
        _notable("🎲 Worst roll", story.worst, names),
    )
    levels = (
        f"⭐ Earned a level: {earned}." if earned else small("Nobody earned a level this time.")
    )
    buttons = [Button("Level up", Verb.LEVEL_UP.at(), ButtonStyle.success)] if earned else []
    return Card([tell(event, names), summary, levels, buttons], Tone.GOOD)


def undo(result: Undone | Blocked) -> Card:
    if isinstance(result, Blocked):
        later = f"A later change in <#{result.later_channel_id}> touched the same character:"
        blocks = [
            f"✋ This cannot be undone:\n> {_brief(result.entry, result.names)}",
            f"{later}\n> {_brief(result.later, result.names)}",
            f"Use /undo there first, with this game in play. Or use Fix for a roll, or {BY_HAND}.",
        ]
        return Card(blocks, private=True)
    text = f"↩️ **Undone:**\n> {_brief(result.entry, result.names)}"
    health = small(listed([vitals(sheet) for sheet in result.sheets], _ROOM_FOR_A_LIST, " · "))
    now = foe_blocks(result.standing or ()) + pile_blocks(result.game, result.pile or ())
    return Card([text, health, *now])


def _brief(entry: Entry, names: Names) -> str:
    return tell(entry.event, names).replace("\n", " ")


def _line(entry: Entry, names: Names, *, whole: bool = False) -> str:
    event, note = entry.event, ""
    if isinstance(event, Rolled):
        text = tell_roll(event, name_of(event.character, names), whole=whole).replace("\n", " ")
        note = event.attempt.note
    else:
        text = _brief(entry, names)
        note = event.note if isinstance(event, Called) else ""
    text += f" “{plain(note)}”" if note else ""
    text += " (by a GM)" if entry.on_behalf_of else ""
    return f"**Undone:** ~~{text}~~" if entry.status == "undone" else text


def _markdown(session: Log) -> bytes:
    rows = [f"# {plain(session.game.name)}, session {session.session}", "", "Times are UTC."]
    day = None
    for entry in session.entries:
        time = datetime.fromtimestamp(entry.time, UTC)
        if time.date() != day:
            day = time.date()
            rows += ["", f"## {day}", ""]
        rows.append(f"- {time.hour:02}:{time.minute:02} {_line(entry, session.names, whole=True)}")
    return "\n".join([*rows, ""]).encode()


def _notable(title: str, roll: Rolled | None, names: Names) -> str:
    if roll is None:
        return ""
    first, second = roll.attempt.dice
    who = plain(name_of(roll.character, names))
    how = f"{plain(roll.bonus.ability)}, dice {first} and {second}"
    return f"{title}: {who}, **{roll.verdict.total}** ({how})"
