"""Items changing hands, and the pile with a way to take each thing on it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.actions.items import ItemReport
from bot.actions.loot import PileView
from bot.ui.cards import parts
from bot.ui.cards.way_on import way_on
from bot.ui.controls import Take, TakeMenu
from bot.ui.kit.card import DIVIDER, Block, Button, Card, Menu, Row, Tone, in_rows
from bot.ui.kit.markdown import length, lines, listed, plain, small
from bot.ui.kit.sizes import MOST_OPTIONS
from bot.ui.narration.events import table_dice_of
from bot.ui.narration.phrases import name_of
from rules.events import Event, ItemGiven, LootRolled
from rules.ids import name_id
from rules.play.tables import Find
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Items
from rules.text.english import counted

_MOST_BUTTONS = 10
_ROOM_FOR_PILE = 2400


def moved(result: ItemReport[Event]) -> Card:
    report = result.report
    load = parts.load(report.game, result.burden) if result.burden else ""
    if isinstance(report.event, ItemGiven):
        load = f"{plain(name_of(report.event.recipient, report.cast))}: {load}"
    text = lines(parts.story(report, load), table_dice_of(report.event))
    if report.delve:
        on = way_on(report.delve)
        takes = take_buttons(report.event.finds if isinstance(report.event, LootRolled) else ())
        return Card([text, *in_rows(takes), DIVIDER, on.text, *on.rows()], Tone.LOOT)
    if result.pile is None:
        return Card([text])
    return Card([text, *pile_blocks(report.game, result.pile)], Tone.LOOT)


def pile(view: PileView) -> Card:
    heading = "💰 **The pile**" + (
        "" if view.items else " is empty. `/loot` rolls something onto it."
    )
    return Card([heading, *pile_blocks(view.game, view.items)], Tone.LOOT)


def pile_blocks(game: Ruleset, items: Items) -> list[Block]:
    if not items:
        return []
    texts = [parts.item_line(game, item) for item in items]
    if len(items) <= _MOST_BUTTONS and length("".join(texts)) <= _ROOM_FOR_PILE:
        take = (Button("Take", Take(name_id(i.name)), ButtonStyle.success) for i in items)
        return [DIVIDER, *map(Row, texts, take)]
    count = small(f"{counted(len(items), 'different item')} on the pile")
    menus = [_menu(items, start) for start in range(0, len(items), MOST_OPTIONS)]
    return [DIVIDER, lines(count, listed(texts, _ROOM_FOR_PILE, "\n")), *menus]


def take_buttons(finds: Sequence[Find]) -> list[Button]:
    """For a delve, whose cards have no room for the whole pile."""
    names = list(dict.fromkeys(each.item.name for each in finds))[:_MOST_BUTTONS]
    return [Button(f"Take {name}", Take(name_id(name)), ButtonStyle.success) for name in names]


def _menu(items: Items, start: int) -> Menu:
    page = items[start : start + MOST_OPTIONS]
    which = f" of items {start + 1} to {start + len(page)}" if page != items else ""
    labels = {str(name_id(item.name)): item.name for item in page}
    return Menu(f"Take one{which}…", TakeMenu(start), labels)
