"""Items: the game's, those carried, and those on the pile."""

from collections.abc import Iterable

from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads
from bot.actions.suggestions.narrowing import Suggestion, Suggestions, Typing, continuing, matching
from rules.events import Rolled
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item, Items, countable, item_of
from rules.sheets.typed_items import NO_ITEMS, TAGGED_ITEMS

_ITEM_WORDS = (
    Suggestion(TAGGED_ITEMS, "those with the right tag"),
    Suggestion(NO_ITEMS, "no items"),
)


@reads(Right.ANYONE)
def known_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, map(item_of, table.game.item_kinds.values()))


@reads(Right.ANYONE)
def listed_items(table: Table, typing: Typing) -> Suggestions:
    return continuing(typing, list(table.game.item_kinds.values()), [])


@reads(Right.ANYONE)
def carried_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, table.look_up(typing.character).sheet.items)


@reads(Right.ANYONE)
def pile_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, table.pile.items())


@reads(Right.ANYONE)
def counted_items(table: Table, typing: Typing) -> Suggestions:
    return continuing(typing, _countable(table, typing.character), [])


@reads(Right.ANYONE)
def attack_items(table: Table, typing: Typing) -> Suggestions:
    return continuing(typing, _countable(table, typing.character), _ITEM_WORDS)


@reads(Right.ANYONE)
def items_of_latest_roll(table: Table, typing: Typing) -> Suggestions:
    entry = table.journal.newest_of(Rolled)
    roller = entry.event.characters[0] if entry else None
    return continuing(typing, _countable(table, roller), _ITEM_WORDS)


def _countable(table: Table, who: Who) -> Items:
    return countable(table.game, table.look_up(who).sheet.items)


def _items(game: Ruleset, typing: Typing, items: Iterable[Item]) -> Suggestions:
    def detail(item: Item) -> str:
        count = f"×{item.count}" if item.count > 1 else ""
        return f"{count} {game.ability_names.get(item.ability or '', '')}".strip()

    return matching(typing, (Suggestion(item.name, detail(item)) for item in items))
