"""Stacks of items, on a sheet or on a table's pile."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Count, ItemKind, Ruleset, Section
from rules.text.cleaning import fold
from rules.text.matching import in_any_number


class Item(Section, frozen=True):
    name: str
    count: Count = 1
    ability: str | None = None

    @property
    def key(self) -> str:
        return fold(self.name)


Items = tuple[Item, ...]


def item_of(kind: ItemKind) -> Item:
    return Item(kind.name, kind.count, fold(kind.ability) if kind.ability else None)


def stacked(game: Ruleset, items: Items, added: Iterable[Item], holder: str) -> Items:
    """Add items, each onto the stack of its name, singular or plural, if there is one."""
    stacks = {item.key: item for item in items}
    for item in added:
        held = stacks.get(item.key) or in_any_number(item.name, stacks.values())
        stack = replace(held, count=held.count + item.count) if held else item
        check_stack(game, stack, holder)
        stacks[stack.key] = stack
    if len(stacks) > limits.STACKS:
        raise Refusal(
            f"{holder} can hold up to {limits.STACKS} different items. Make room there first."
        )
    return tuple(stacks.values())


def check_stack(game: Ruleset, stack: Item, holder: str) -> None:
    if stack.count > (most := game.stack_limit(stack.name)):
        raise Refusal(
            f"{holder} would have {stack.count:,} of {stack.name}, and that stack holds up to "
            f"{most:,}. Move fewer, or use some first."
        )


def without(items: Items, part: Item, holder: str) -> Items:
    """`part` is some of one of the stacks."""
    held = next(item for item in items if item.name == part.name)
    if part.count > held.count:
        raise Refusal(f"{holder} has only {held.count:,} of {held.name}. Give a lower count.")
    rest = (
        replace(item, count=item.count - part.count) if item is held else item for item in items
    )
    return tuple(item for item in rest if item.count)


def tagged(game: Ruleset, items: Items, stack: Item, ability: str | None) -> Items:
    if ability:
        require_no_money(game, stack)
    return tuple(
        replace(item, ability=ability) if item.key == stack.key else item for item in items
    )


def require_no_money(game: Ruleset, item: Item) -> None:
    if game.is_money(item.name):
        raise Refusal(f"{item.name} is money, which adds to no roll. For a bribe, use modifier.")


def countable(game: Ruleset, items: Iterable[Item]) -> Items:
    return tuple(item for item in items if not game.is_money(item.name))


def is_weightless(game: Ruleset, item: Item) -> bool:
    kind = game.item_kind(item.name)
    return (kind is not None and kind.weightless) or game.is_money(item.name)


def load_of(game: Ruleset, items: Items) -> int:
    by_unit = game.load.counts == "units"
    return sum([item.count if by_unit else 1 for item in items if not is_weightless(game, item)])


def counts_by_default(game: Ruleset, item: Item, ability: str) -> bool:
    """Whether an attack counts the item unasked. Things that get used up have to be named."""
    if item.ability != ability or game.is_money(item.name):
        return False
    return not ((kind := game.item_kind(item.name)) and kind.used_up)


def unknown_tags(game: Ruleset, items: Items) -> list[Item]:
    return [item for item in items if item.ability and item.ability not in game.ability_names]
