"""Rolling on a game's monster and loot tables."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.chance import Die, Throw, draw
from rules.dice.amounts import Amount, rolled_amount
from rules.refusal import Refusal
from rules.rulesets.schema import ItemKind, Monster, MonsterGroup, Ruleset
from rules.sheets.items import Item, Items, item_of
from rules.sheets.typed_items import counted_by_dice, new_item
from rules.text.cleaning import clean_name
from rules.text.matching import Index, exactly, find


class Find(Struct, frozen=True, omit_defaults=True):
    throws: tuple[Throw, ...]
    item: Item
    amount: Amount | None = None  # if dice said how many


def found(game: Ruleset, die: Die, kind: ItemKind, *throws: Throw) -> Find:
    if isinstance(kind.count, int):
        return Find(throws, item_of(kind))
    amount = rolled_amount(kind.count, die, 1, game.stack_limit(kind.name))
    return Find(throws, replace(item_of(kind), count=amount.total), amount)


def named_find(game: Ruleset, die: Die, text: str, count: int, held: Items) -> Find:
    """As for `new_item`, but the count may be dice: `2d6 gold`."""
    if (typed := counted_by_dice(game, text, held)) is None:
        return Find((), new_item(game, text, count, held))
    dice, name = typed
    if count != 1:
        raise Refusal("The dice say how many there are. Leave count out.")
    amount = rolled_amount(dice, die, 1, game.stack_limit(name))
    return Find((), new_item(game, f"{name} ×{amount.total}", 1, held), amount)


# Each monster, after the throws that chose it.
RolledMonsters = list[tuple[tuple[Throw, ...], Monster]]


class MonsterPool(NamedTuple):
    """Groups to roll among, under the name that a GM asks for them by."""

    name: str
    groups: Sequence[MonsterGroup]


def roll_loot(game: Ruleset, die: Die, category: str | None) -> Find:
    if not game.loot:
        raise Refusal(f"{game.name} has no loot tables. Hand things out with /item add.")
    throws: tuple[Throw, ...] = ()
    if category:
        table = find(category, game.loot, "loot category")
    else:
        first, table = draw(die, game.loot)
        throws = (first,)
    throw, kind = draw(die, table.entries)
    return found(game, die, kind, *throws, throw)


def monster_choices(game: Ruleset) -> Index[MonsterPool | Monster]:
    """Everything a GM can spawn by name. The first is what a bare spawn rolls on."""
    undead = [group for group in game.monsters if group.undead]
    pools = (MonsterPool("undead", undead), MonsterPool("any", game.monsters))
    wide = {pool.name: pool for pool in pools if pool.groups}
    groups = {group.key: MonsterPool(group.name, [group]) for group in game.monsters}
    return Index({**wide, **groups, **game.monster_kinds, **wide})


def roll_monsters(
    game: Ruleset, die: Die, count: int, name: str | None, health: int | None
) -> RolledMonsters:
    """Each monster is rolled apart. With `health`, any name will do."""
    choice = _choice(game, name, health)
    rolled = [_roll_monster(die, choice) for _ in range(count)]
    if health is None:
        return rolled
    limits.within(health, 1, limits.HEALTH, "A foe's health")
    return [(throws, replace(monster, health=health)) for throws, monster in rolled]


def _choice(game: Ruleset, name: str | None, health: int | None) -> MonsterPool | Monster:
    choices = monster_choices(game)
    if name and health is not None:
        return exactly(name, choices) or Monster(clean_name(name), health)
    if not choices:
        raise Refusal(f"{game.name} has no monster tables. Give both monster and difficulty.")
    if not name:
        return next(iter(choices))
    try:
        return find(name, choices, "monster")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For a foe of your own, add its health: Lich H14.") from None


def _roll_monster(die: Die, choice: MonsterPool | Monster) -> tuple[tuple[Throw, ...], Monster]:
    if isinstance(choice, Monster):
        return (), choice
    throws: tuple[Throw, ...] = ()
    group = choice.groups[0]
    if len(choice.groups) > 1:
        first, group = draw(die, choice.groups)
        throws = (first,)
    throw, monster = draw(die, group.entries)
    return (*throws, throw), monster
