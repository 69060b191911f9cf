"""What a form is made of, and how its answers are read."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import discord
import msgspec
from discord import ui
from msgspec import Struct

from bot.ui.kit.address import FormAddress
from bot.ui.kit.markdown import clipped
from bot.ui.kit.sizes import MOST_OPTION, MOST_OPTIONS, MOST_TEXT, MOST_TICKS, MOST_TITLE

Field = ui.Label[ui.Modal]


class Answers(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A form's answers, a field for each question. A list has a tuple as its default."""


A = TypeVar("A", bound=Answers)

# As Discord sends them, by each question's key.
RawAnswers = dict[str, list[str] | str | bool | None]


class Form(ui.Modal):
    """A finished modal, so discord.py keeps nothing; its address routes the answers."""

    def __init__(
        self, title: str, address: FormAddress, answers: type[Answers], *fields: Field | None
    ) -> None:
        super().__init__(title=clipped(title, MOST_TITLE), custom_id=address.fresh())
        for field in filter(None, fields):
            assert getattr(field.component, "custom_id", None) in answers.__struct_encode_fields__
            self.add_item(field)
        self.stop()
        self.earlier_answers: RawAnswers = {}

    def to_dict(self) -> dict[str, Any]:
        payload = super().to_dict()
        for control in (field["component"] for field in payload["components"]):
            if control["custom_id"] in self.earlier_answers:
                _fill(control, self.earlier_answers[control["custom_id"]])
        return payload


def _fill(control: dict[str, Any], answer: list[str] | str | bool | None) -> None:
    if "options" in control:
        for option in control["options"]:
            option["default"] = option["value"] in _texts(answer)
    elif isinstance(answer, bool):
        control["default"] = answer
    elif text := "".join(_texts(answer)):
        control["value"] = text
    else:
        control.pop("value", None)


class Question(NamedTuple):
    key: str
    label: str
    hint: str = ""


def type_in(question: Question, default: str, most: int, *, required: bool = False) -> Field:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=question.key, default=default or None, max_length=most, required=required
    )
    return _field(question, box)


def write_in(question: Question, default: str) -> Field:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=question.key,
        style=discord.TextStyle.paragraph,
        default=default or None,
        max_length=MOST_TEXT,
    )
    return _field(question, box)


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
    at_most: int = MOST_OPTIONS,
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
        for value, label in islice(labels.items(), MOST_OPTIONS)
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
    return ui.Label(text=clipped(question.label, MOST_TITLE), description=hint, component=control)


def raw_answers(interaction: discord.Interaction[Any]) -> RawAnswers:
    data: Mapping[str, Any] = interaction.data or {}
    controls = (field["component"] for field in data["components"] if "component" in field)
    return {each["custom_id"]: each.get("values", each.get("value")) for each in controls}


def read_answers(interaction: discord.Interaction[Any], kind: type[A]) -> A:
    defaults = dict(zip(kind.__struct_encode_fields__, kind.__struct_defaults__, strict=True))
    values: dict[str, object] = {}
    for key, answer in raw_answers(interaction).items():
        if isinstance(defaults.get(key), tuple):
            values[key] = _texts(answer)
        elif isinstance(answer, bool):
            values[key] = answer
        elif text := "".join(_texts(answer)).strip():
            values[key] = text
    return msgspec.convert(values, kind, strict=False)


def _texts(answer: list[str] | str | bool | None) -> list[str]:
    return answer if isinstance(answer, list) else [answer] if isinstance(answer, str) else []
