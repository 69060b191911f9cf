"""Stacks of items, on a sheet or on a table's pile."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import ItemKind, Ruleset
from rules.text.cleaning import clean_name, fold
from rules.text.matching import LABEL_MARK


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int = 1
    ability: str | None = None


Items = tuple[Item, ...]


def item_of(kind: ItemKind) -> Item:
    return Item(kind.name, kind.count, fold(kind.ability) if kind.ability else None)


def item_named(game: Ruleset, text: str, count: int = 1) -> Item:
    """Any name makes an item. One that the game knows brings its spelling and its tag."""
    known = _known_kind(game, text)
    name = known.name if known else clean_name(text)
    kind = game.item_kind(name)
    limits.within(count, 1, limits.STACK_SIZE, "A count")
    return Item(name, count, item_of(kind).ability if kind else None)


def _known_kind(game: Ruleset, text: str) -> ItemKind | None:
    """By its name, with or without the ampersand, or by its autocomplete label."""
    name, _, detail = fold(text).partition(LABEL_MARK)
    if detail and re.sub(r"^×\d+ ?", "", detail) not in ("", *game.ability_names):
        name = fold(text)
    loosely = (kind for key, kind in game.item_kinds.items() if key.replace(" & ", " ") == name)
    return game.item_kinds.get(name) or next(loosely, None)


def stacked(items: Items, added: Iterable[Item], holder: str) -> Items:
    """Add items, each onto the stack of its name if there is one."""
    stacks = {fold(item.name): item for item in items}
    for item in added:
        held = stacks.get(fold(item.name))
        stack = replace(held, count=held.count + item.count) if held else item
        if stack.count > limits.STACK_SIZE:
            raise Refusal(
                f"{holder} would have {stack.count:,} of {stack.name}, and a stack holds up to "
                f"{limits.STACK_SIZE}. Move fewer, or use some first."
            )
        stacks[fold(item.name)] = stack
    if len(stacks) > limits.STACKS:
        raise Refusal(
            f"{holder} can hold up to {limits.STACKS} different items. Make room there first."
        )
    return tuple(stacks.values())


def without(items: Items, stack: Item, count: int, holder: str) -> Items:
    limits.within(count, 1, limits.STACK_SIZE, "A count")
    if count > stack.count:
        raise Refusal(f"{holder} has only {stack.count} of {stack.name}. Give a lower count.")
    rest = (replace(item, count=item.count - count) if item == stack else item for item in items)
    return tuple(item for item in rest if item.count)


def tagged(items: Items, name: str, ability: str | None) -> Items:
    key = fold(name)
    return tuple(
        replace(item, ability=ability) if fold(item.name) == key else item for item in items
    )


def load_of(game: Ruleset, items: Items) -> int:
    by_unit = game.load.counts == "units"
    return sum(
        item.count if by_unit else 1
        for item in items
        if not ((kind := game.item_kind(item.name)) and kind.weightless)
    )


def counts_by_default(game: Ruleset, item: Item, ability: str) -> bool:
    """Whether an attack counts the item unasked. Things that get used up have to be named."""
    return item.ability == ability and not ((kind := game.item_kind(item.name)) and kind.used_up)


def unknown_tags(game: Ruleset, items: Items) -> list[Item]:
    return [item for item in items if item.ability and item.ability not in game.ability_names]
