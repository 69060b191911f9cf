"""What a form is made of, and how its answers are read."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.ui.kit.card import MOST_OPTION
from bot.ui.kit.markdown import clipped
from rules import limits
from rules.text.cleaning import whole_number

_MOST_TITLE = 45
MOST_TICKS = 10

Field = ui.Label[ui.Modal]


class Form(ui.Modal):
    """A finished modal, so discord.py keeps nothing; its address routes the answers."""

    def __init__(self, title: str, address: str, *fields: Field | None) -> None:
        super().__init__(title=clipped(title, _MOST_TITLE), custom_id=address)
        for field in filter(None, fields):
            self.add_item(field)
        self.stop()


class Question(NamedTuple):
    key: str
    label: str
    hint: str = ""


def type_in(question: Question, default: str, most: int, *, required: bool = False) -> Field:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=question.key, default=default or None, max_length=most, required=required
    )
    return _field(question, box)


def tick(question: Question) -> Field:
    return _field(question, ui.Checkbox(custom_id=question.key))


def pick_one(question: Question, labels: Mapping[str, str], chosen: str | None) -> Field:
    """One tap where Discord allows it, and a menu otherwise."""
    required = chosen is not None
    if not 2 <= len(labels) <= MOST_TICKS:
        return _field(question, _menu(question, labels, [chosen], 1, required=required))
    group: ui.RadioGroup[ui.Modal] = ui.RadioGroup(custom_id=question.key, required=required)
    for value, label in labels.items():
        group.add_option(label=clipped(label, MOST_OPTION), value=value, default=value == chosen)
    return _field(question, group)


def pick_any(
    question: Question,
    labels: Mapping[str, str],
    chosen: Collection[str],
    *,
    required: bool = False,
    at_most: int = limits.MENU_ENTRIES,
) -> Field | None:
    """Offers the first 25, so put the likeliest first."""
    if not labels:
        return None
    most = min(len(labels), at_most)
    if len(labels) > MOST_TICKS:
        return _field(question, _menu(question, labels, chosen, most, required=required))
    group: ui.CheckboxGroup[ui.Modal] = ui.CheckboxGroup(
        custom_id=question.key, required=required, min_values=int(required), max_values=most
    )
    for value, label in labels.items():
        group.add_option(label=clipped(label, MOST_OPTION), value=value, default=value in chosen)
    return _field(question, group)


def _menu(
    question: Question,
    labels: Mapping[str, str],
    chosen: Collection[str | None],
    most: int,
    *,
    required: bool,
) -> ui.Select[ui.Modal]:
    options = [
        discord.SelectOption(
            label=clipped(label, MOST_OPTION), value=value, default=value in chosen
        )
        for value, label in islice(labels.items(), limits.MENU_ENTRIES)
    ]
    return ui.Select(
        custom_id=question.key,
        options=options,
        required=required,
        min_values=int(required),
        max_values=most,
    )


def _field(question: Question, control: ui.Item[ui.Modal]) -> Field:
    hint = clipped(question.hint, MOST_OPTION) or None
    return ui.Label(text=clipped(question.label, _MOST_TITLE), description=hint, component=control)


class Answers:
    """A submitted form's values, by each question's key."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        controls = (field["component"] for field in data["components"] if "component" in field)
        self._values = {
            each["custom_id"]: each.get("values", each.get("value")) for each in controls
        }

    def many(self, key: str) -> list[str]:
        value = self._values.get(key)
        return [value] if isinstance(value, str) else list(value or ())

    def one(self, key: str) -> str | None:
        return next(iter(self.many(key)), "").strip() or None

    def ticked(self, key: str) -> bool:
        return bool(self._values.get(key))

    def modifier(self) -> int:
        return whole_number(self.one("modifier") or "0", "The modifier")
