"""What is stored, exporting it, and erasing it."""

from collections.abc import Callable, Sequence

from bot.ui.cards.help import TOPICS
from bot.ui.cards.parts import answered, question
from bot.ui.controls import EraseMe, EraseServer, HelpPage
from bot.ui.kit.card import Button, Card, Tone
from bot.ui.kit.markdown import bold, lines, listed, plain, small
from rules.text.english import counted
from storage.retention.holdings import Holding, Holdings
from storage.retention.parts import Part

_ROOM_FOR_SERVERS = 3200
_ROOM_FOR_NAMES = 600

_POLICY = [Button("Privacy policy", HelpPage(TOPICS.index("privacy")))]

CONFIRM_ERASE_PERSON = question(
    "Erase your characters and your log entries in **every server**, with your saved rolls "
    "and all of your DM's table? As a GM, you also lose your campaigns, and they lose the fights "
    "and random tables that you prepared. "
    "Nothing can bring them back, so use `/privacy export` first if you want a copy.",
    "Erase my data",
    EraseMe(),
)


def confirm_erase_server(_: None) -> Card:
    return question(
        "Erase **all** of this server's data: everyone's characters, every log, the settings "
        "and the uploaded rulesets? Nothing can bring them back, "
        "so use `/setup export` first for a copy.",
        "Erase everything",
        EraseServer(),
    )


def holdings(found: Holdings, server_name: Callable[[int], str | None]) -> Card:
    def place(each: Holding) -> str:
        return "Your DM" if each.is_dm else server_name(each.space_id) or f"Server {each.space_id}"

    if not any(found):
        return Card(["🔒 This bot stores nothing about you.", _POLICY], private=True)
    rows = [
        f"- {bold(place(each))}: "
        f"{listed([plain(name) for name in each.characters], _ROOM_FOR_NAMES) or 'no characters'}; "
        f"{counted(each.entries, 'log entry', 'log entries')}"
        for each in found.spaces
    ]
    kept = {
        ("saved roll", "saved rolls"): found.saved_rolls,
        ("campaign that you run", "campaigns that you run"): found.campaigns,
        ("prepared fight or random table", "prepared fights and random tables"): found.preparations,
    }
    text = lines(
        "### What is stored about you",
        "Your Discord user id, with:",
        *(f"- {counted(count, *words)}" for words, count in kept.items() if count),
        listed(rows, _ROOM_FOR_SERVERS, "\n"),
    )
    next_steps = small("`/privacy export` gives you a copy, and `/privacy delete` erases it.")
    return Card([text, next_steps, _POLICY], private=True)


def export(files: Sequence[Part]) -> Card:
    parts = f", in {len(files)} parts" if len(files) > 1 else ""
    return Card([f"📄 Here is everything that is stored{parts}."], private=True, files=files)


def person_erased(_: None) -> Card:
    text = "🔒 Erased. Within a day, no trace of it is left in the database file."
    return Card([text], private=True, replaces=True)


def server_erased(_: None, admin_id: int) -> Card:
    text = f"🔒 <@{admin_id}> erased this server's characters, logs, settings and games."
    return answered(Card([text], Tone.BAD))
