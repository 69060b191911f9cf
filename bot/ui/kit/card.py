"""What a card is made of, and how it becomes a Components V2 message."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from discord import ButtonStyle, ComponentType, MessageFlags
from discord.ui import LayoutView

from bot.ui.kit.address import Address
from bot.ui.kit.markdown import clipped, length
from bot.ui.kit.sizes import MOST_BUTTONS_IN_A_ROW, MOST_LABEL, MOST_OPTION, MOST_TEXT
from storage.retention.parts import Part

Component = dict[str, Any]


class Tone(IntEnum):
    """The colour of a card's edge. The words always say the same, for those who cannot see it."""

    PLAIN = 0x6B7280
    GOOD = 0x3BA55D
    BAD = 0xED4245
    FIGHT = 0x9B59B6
    LOOT = 0xF0B232


class Button(NamedTuple):
    label: str
    address: Address
    style: ButtonStyle = ButtonStyle.secondary


class Row(NamedTuple):
    """Text with a button beside it."""

    text: str
    button: Button


class Pictured(NamedTuple):
    """Text with a thumbnail beside it."""

    text: str
    webp: bytes


class Menu(NamedTuple):
    placeholder: str
    address: Address
    labels: dict[str, str]  # by value


class Divider:
    pass


DIVIDER = Divider()

# A list of buttons is one row of them. Empty text and empty rows are left out.
Block = str | list[Button] | Row | Pictured | Menu | Divider
PICTURE_NAME = "portrait.webp"


@dataclass(slots=True)
class Card:
    blocks: Sequence[Block]
    tone: Tone = Tone.PLAIN
    private: bool = False
    files: Sequence[Part] = ()  # the first goes with the card, and each other in a card of its own
    replaces: bool = False  # take the place of the private card whose button was tapped
    announcement: "Card | None" = None  # for the channel, after a private card
    pings: Sequence[int] = ()  # no other mention notifies anyone

    @property
    def text(self) -> str:
        texts = (
            block.text if isinstance(block, Row | Pictured) else block for block in self.blocks
        )
        return "\n".join(text for text in texts if text and isinstance(text, str))

    @property
    def pictures(self) -> list[bytes]:
        return [block.webp for block in self.blocks if isinstance(block, Pictured)]


def in_rows(buttons: Sequence[Button], size: int = MOST_BUTTONS_IN_A_ROW) -> list[list[Button]]:
    return [list(buttons[start : start + size]) for start in range(0, len(buttons), size)]


class CardView(LayoutView):
    """A finished view, so discord.py sends it and keeps nothing.

    It builds the payload directly, since discord.ui's items would only be made to be dropped.
    """

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._card = card

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Component]:
        return _components(self._card)


def as_message(card: Card) -> dict[str, Any]:
    """In Discord's own form, for a card with nothing to upload."""
    flags = MessageFlags.components_v2.flag | MessageFlags.ephemeral.flag * card.private
    mentions = {"parse": [], "users": [str(each) for each in card.pings]}
    return {"flags": flags, "components": _components(card), "allowed_mentions": mentions}


def _components(card: Card) -> list[Component]:
    parts = [_component(block) for block in _within_limit(card.blocks) if block]
    if card.files:
        url = f"attachment://{card.files[0].name}"
        parts.append({"type": ComponentType.file.value, "file": {"url": url}})
    return [_group(ComponentType.container, parts) | {"accent_color": card.tone.value}]


def _within_limit(blocks: Sequence[Block]) -> Sequence[Block]:
    """Cards budget their own lists. If long names still overflow, the longest text gives way."""
    texts = [block for block in blocks if isinstance(block, str)]
    beside_buttons = [block.text for block in blocks if isinstance(block, Row | Pictured)]
    excess = length("".join(texts + beside_buttons)) - MOST_TEXT
    if excess <= 0:
        return blocks
    longest = max(texts, key=length)
    shorter = clipped(longest, max(length(longest) - excess, length(longest) // 2))
    return _within_limit([shorter if block is longest else block for block in blocks])


def _component(block: Block) -> Component:
    match block:
        case str():
            return {"type": ComponentType.text_display.value, "content": block}
        case Row(text, button):
            return _group(ComponentType.section, [_component(text)]) | {
                "accessory": _button(button)
            }
        case Pictured(text):
            media = {"url": f"attachment://{PICTURE_NAME}"}
            return _group(ComponentType.section, [_component(text)]) | {
                "accessory": {"type": ComponentType.thumbnail.value, "media": media}
            }
        case list():
            return _group(ComponentType.action_row, [_button(button) for button in block])
        case Menu():
            return _group(ComponentType.action_row, [_menu(block)])
    return {"type": ComponentType.separator.value}


def _group(kind: ComponentType, parts: list[Component]) -> Component:
    return {"type": kind.value, "components": parts}


def _button(button: Button) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": button.style.value,
        "label": clipped(button.label, MOST_LABEL),
        "custom_id": str(button.address),
    }


def _menu(menu: Menu) -> Component:
    options = [
        {"label": clipped(label, MOST_OPTION), "value": value}
        for value, label in menu.labels.items()
    ]
    return {
        "type": ComponentType.select.value,
        "custom_id": str(menu.address),
        "placeholder": clipped(menu.placeholder, MOST_OPTION),
        "options": options,
    }
