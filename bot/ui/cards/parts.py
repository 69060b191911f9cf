"""Pieces that several cards share."""

import re

from discord import ButtonStyle

from bot.actions.context.table import Report
from bot.ui.kit.card import Button, Card, Tone
from bot.ui.kit.controls import Verb
from bot.ui.kit.markdown import dotted, health_bar, lines, plain, small, stack
from bot.ui.narration.events import tell
from rules.events import Event, HealthChanged, Rolled
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item
from rules.sheets.sheet import Burden, Sheet
from rules.text.cleaning import fold
from rules.text.english import series

_BUTTONS_PER_ROW = 3  # about what a phone fits

NEW_CHARACTER = Button("New character", Verb.CREATE.at(), ButtonStyle.primary)


def told(report: Report[Event]) -> Card:
    """The card for any event that needs no more than telling."""
    text = lines(tell(report.event, report.names), footer(report))
    return Card([text, next_steps(report)], tone_of(report.event))


def footer(report: Report[Event], *extra: str) -> str:
    """The health of whoever it may have changed for, and the GM who acted for them."""
    shows_health = isinstance(report.event, Rolled | HealthChanged)
    health = vitals(report.character.sheet) if report.character and shows_health else ""
    return small(dotted(health, *extra, f"by <@{report.gm_id}> as GM" if report.gm_id else ""))


def next_steps(report: Report[Event]) -> list[Button]:
    buttons = []
    if report.character and report.character.sheet.dead:
        buttons.append(NEW_CHARACTER)
    if isinstance(report.event, Rolled):
        buttons.append(Button("Fix", Verb.FIX.at(report.event.fixes or report.entry_id)))
    return buttons


def tone_of(event: Event) -> Tone:
    if isinstance(event, HealthChanged):
        return Tone.BAD if event.after < event.before else Tone.GOOD
    if isinstance(event, Rolled) and event.verdict.success is not None:
        return Tone.GOOD if event.verdict.success else Tone.BAD
    return Tone.PLAIN


def vitals(sheet: Sheet) -> str:
    return f"{plain(sheet.name)} {life(sheet)}"


def life(sheet: Sheet) -> str:
    return health_bar(sheet.health, sheet.max_health) + (" 💀 dead" if sheet.dead else "")


def load(game: Ruleset, burden: Burden) -> str:
    unit = "Load" if game.load.counts == "units" else "Slots used:"
    text = f"{unit} {burden.load}" + ("" if burden.capacity is None else f"/{burden.capacity}")
    if burden.excess and burden.hinders:
        hindered = series([plain(game.ability_names[key]) for key in burden.hinders])
        return f"{text}, overloaded: −{burden.excess} to {hindered}"
    return text


def item_line(game: Ruleset, item: Item) -> str:
    tag = plain(game.ability_names[item.ability]) if item.ability else ""
    return dotted(stack(item.name, item.count), tag)


def confirmation(question: str, label: str, address: str) -> Card:
    buttons = [Button(label, address, ButtonStyle.danger), Button("Keep", Verb.KEEP.at())]
    return Card([f"⚠️ {question}", buttons], Tone.BAD, private=True)


def in_rows(buttons: list[Button]) -> list[list[Button]]:
    starts = range(0, len(buttons), _BUTTONS_PER_ROW)
    return [buttons[start : start + _BUTTONS_PER_ROW] for start in starts]


def pager(verb: Verb, ids: tuple[int, ...], page: int, pages: int) -> list[Button]:
    nearby = (each for each in (page - 1, page + 1) if 1 <= each <= pages)
    return [Button(f"Page {each} of {pages}", verb.at(*ids, each)) for each in nearby]


def file_name(name: str, extension: str) -> str:
    """Discord shows a file in a card only if its name is plain ASCII."""
    return f"{re.sub(r'[^a-z0-9]+', '-', fold(name))[:50].strip('-') or 'character'}.{extension}"


KEPT = Card(["Question closed."], private=True, replaces=True)
