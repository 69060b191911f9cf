"""What is stored, exporting it, and erasing it."""

from collections.abc import Callable, Sequence

from bot.actions.data import Export
from bot.ui.cards.parts import confirmation
from bot.ui.kit.card import Card, File
from bot.ui.kit.controls import Verb
from bot.ui.kit.markdown import bold, lines, listed, plain, small
from rules.text.english import counted
from storage.retention.holdings import Holding

_ROOM_FOR_SERVERS = 3200
_ROOM_FOR_NAMES = 600

CONFIRM_ERASE_PERSON = confirmation(
    "Erase your characters and your log entries in **every server**? "
    "Nothing can bring them back, so use `/privacy export` first if you want a copy.",
    "Erase my data",
    Verb.ERASE_ME.at(),
)


def confirm_erase_server(_: None) -> Card:
    return confirmation(
        "Erase **all** of this server's data: everyone's characters, every log, the settings "
        "and the uploaded rulesets? Nothing can bring them back, "
        "so use `/setup export` first for a copy.",
        "Erase everything",
        Verb.ERASE_SERVER.at(),
    )


def holdings(found: Sequence[Holding], server_name: Callable[[int], str | None]) -> Card:
    if not found:
        return Card(["🔒 This bot stores nothing about you."], private=True)
    rows = [
        f"- {bold(server_name(each.server_id) or 'A server that the bot has left')}: "
        f"{listed([plain(name) for name in each.characters], _ROOM_FOR_NAMES) or 'no characters'}; "
        f"{counted(each.entries, 'log entry', 'log entries')}"
        for each in found
    ]
    text = lines(
        "### What is stored about you",
        "Your Discord user id, with:",
        listed(rows, _ROOM_FOR_SERVERS, "\n"),
    )
    next_steps = small("`/privacy export` gives you a copy, and `/privacy delete` erases it.")
    return Card([text, next_steps], private=True)


def export(file: Export) -> Card:
    return Card(["📄 Here is everything that is stored."], private=True, file=File(*file))


def erased(_: None) -> Card:
    text = "🔒 Erased. Within a day, no trace of it is left in the database file."
    return Card([text], private=True, replaces=True)
