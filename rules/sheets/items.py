"""Stacks of items, on a sheet or on a table's pile."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Armour, Count, ItemKind, Ruleset, Score, Section, Sentence, Slots
from rules.text.cleaning import fold
from rules.text.matching import in_any_number


class Item(Section, frozen=True):
    name: str
    count: Count = 1
    ability: str | None = None
    bonus: Score = 1
    slots: Slots | None = None  # None leaves it to the game: one, or none if it is weightless
    absorbs: Armour = 0
    about: Sentence = ""

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def traits(self) -> tuple[int, int | None, int, str]:
        return self.bonus, self.slots, self.absorbs, self.about


Items = tuple[Item, ...]


def item_of(kind: ItemKind) -> Item:
    """One of it, if its count is for the dice to say."""
    count = kind.count if isinstance(kind.count, int) else 1
    tag = fold(kind.ability) if kind.ability else None
    return Item(kind.name, count, tag, kind.bonus, kind.slots, kind.absorbs, kind.about)


def stacked(game: Ruleset, items: Items, added: Iterable[Item], holder: str) -> Items:
    """Add items, each onto the stack of its name, singular or plural, if they are alike."""
    stacks = {item.key: item for item in items}
    for each in added:
        item, held = _place_for(each, stacks)
        stack = replace(held, count=held.count + item.count) if held else item
        check_stack(game, stack, holder)
        stacks[stack.key] = stack
    if len(stacks) > limits.STACKS:
        raise Refusal(
            f"{holder} can hold up to {limits.STACKS} different items. Make room there first."
        )
    return tuple(stacks.values())


def _place_for(item: Item, stacks: dict[str, Item]) -> tuple[Item, Item | None]:
    """One that differs from its namesake gets a name of its own, such as `Sword (+2)`."""
    held = stacks.get(item.key) or in_any_number(item.name, stacks.values())
    if held is None or held.traits == item.traits:
        return item, held
    mark = f"{item.bonus:+}" if item.bonus != held.bonus else "other"
    for ending in (f" ({mark}{f' no. {n}' * (n > 1)})" for n in range(1, len(stacks) + 2)):
        apart = replace(item, name=item.name[: limits.NAME_LENGTH - len(ending)].rstrip() + ending)
        if (held := stacks.get(apart.key)) is None or held.traits == item.traits:
            break
    return apart, held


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
    """Those that a player may choose to count. A curse counts whether they like it or not."""
    return tuple(item for item in items if item.bonus >= 0 and not game.is_money(item.name))


def slots_of(game: Ruleset, item: Item) -> int:
    if item.slots is not None:
        return item.slots
    kind = game.item_kind(item.name)
    return int(not ((kind and kind.weightless) or game.is_money(item.name)))


def armour_of(items: Items) -> int:
    """Two of one name count once, as in a roll."""
    return sum([item.absorbs for item in items])


def load_of(game: Ruleset, items: Items) -> int:
    by_unit = game.load.counts == "units"
    return sum([slots_of(game, item) * (item.count if by_unit else 1) for item in items])


def counts_by_default(game: Ruleset, item: Item, ability: str) -> bool:
    """Whether an attack counts the item unasked. Things that get used up have to be named."""
    if item.ability != ability or item.bonus <= 0 or game.is_money(item.name):
        return False
    return not ((kind := game.item_kind(item.name)) and kind.used_up)


def unknown_tags(game: Ruleset, items: Items) -> list[Item]:
    return [item for item in items if item.ability and item.ability not in game.ability_names]
