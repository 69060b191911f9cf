"""A session's log: its latest lines on a card, and all of it as a file."""

from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from bot.actions.context.reports import Cast
from bot.actions.log import SessionLog
from bot.ui.kit.card import Card
from bot.ui.kit.markdown import clipped, fitting, lines, plain, prose, small
from bot.ui.narration.events import on_one_line, table_dice_of, tell
from bot.ui.narration.rolls import tell_roll
from rules.events import Erased, Fixed, Rolled
from rules.text.english import counted
from storage.records.journal import Entry

_LATEST = 8
_ROOM_FOR_LATEST = 3000


def log_card(log: SessionLog) -> Card:
    latest, total = deque[Entry](maxlen=_LATEST), 0

    def file_lines() -> Iterator[bytes]:
        nonlocal total
        day = None
        for entry in _with_erased_runs_joined(log.entries):
            latest.append(entry)
            total += 1
            time = datetime.fromtimestamp(entry.time, UTC)
            if time.date() != day:
                day = time.date()
                yield f"\n## {day}\n\n".encode()
            line = _line(entry, log.cast, in_file=True).replace("\u00a0", " ")
            yield f"- {time.hour:02}:{time.minute:02} {line}\n".encode()

    heading = f"# {plain(log.cast.game.name)}, session {log.session}\n\nTimes are UTC.\n"
    files = log.spool.text(f"session-{log.session}", heading.encode(), file_lines())
    title = f"### Session {log.session} of {log.sessions}"
    if not total:
        empty = "Nothing has happened at this table yet. `/help` shows how to start."
        if log.session > 1:
            empty = f"Nothing yet. For the last one, use `/log session:{log.session - 1}`."
        return Card([lines(title, empty)], private=True)
    newest_first = [
        clipped(f"- {_line(entry, log.cast, in_file=False)}", _ROOM_FOR_LATEST - 1)
        for entry in reversed(latest)
    ]
    shown = newest_first[: fitting(newest_first, _ROOM_FOR_LATEST, "\n")][::-1]
    rest = small(f"The whole session is attached: {counted(total, 'entry', 'entries')}.")
    return Card([lines(title, *shown), rest], private=True, files=files)


def _with_erased_runs_joined(entries: Iterable[Entry]) -> Iterator[Entry]:
    in_run = False
    for entry in entries:
        if not isinstance(entry.event, Erased):
            yield entry
        elif not in_run:
            yield entry._replace(status="noted", unseen=False)
        in_run = isinstance(entry.event, Erased)


def _line(entry: Entry, cast: Cast, *, in_file: bool) -> str:
    event = entry.event
    if isinstance(event, Rolled | Fixed):
        text = on_one_line(tell_roll(event, cast, whole=in_file))
    else:
        text = on_one_line(lines(tell(event, cast), table_dice_of(event) if in_file else ""))
    text += f" “{prose(entry.note)}”" if entry.note else ""
    text += " (by a GM)" if entry.on_behalf_of and event.characters else ""
    text += " 🔒" if entry.audience == "gms" else ""
    if entry.status == "undone":
        return f"~~{text}~~ ({_who_undid(entry, in_file=in_file)})"
    return f"{text} ⚠️ Discord showed this as failed, but it stands." if entry.unseen else text


def _who_undid(entry: Entry, *, in_file: bool) -> str:
    """A file cannot show a mention, and no usernames are stored."""
    if entry.unseen and entry.undone_by in (None, entry.actor_id):
        return "taken back, as Discord showed it as failed"
    if entry.undone_by is None:
        return "undone"
    if not in_file:
        return f"undone by <@{entry.undone_by}>"
    return "undone by its author" if entry.undone_by == entry.actor_id else "undone by a GM"
