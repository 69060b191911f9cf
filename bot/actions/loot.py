"""A table's loot pile."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from bot.actions.encounters import fallen_beside
from bot.actions.items import ItemReport, moved, part_with, receive
from bot.actions.on_delve import require_not_delving
from rules import limits
from rules.events import ItemMoved, LootRolled, PileCleared
from rules.ids import FoeId, NameId, with_id
from rules.play.tables import Find, named_find, roll_loot
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item, Items, stacked, without
from rules.sheets.sheet import require_alive
from rules.sheets.typed_items import held_item, split_things
from rules.text.lists import split_list
from storage.records.characters import Character
from storage.records.foes import StoredFoe

_PILE = "The pile"


class PileView(NamedTuple):
    game: Ruleset
    items: Items


@reads(Right.ANYONE)
def show(table: Table) -> PileView:
    return PileView(table.game, table.pile.items())


@writes(Right.PLAY)
def drop(table: Table, name: str, count: int, who: Who) -> ItemReport[ItemMoved]:
    character, item = part_with(table, table.subject(who), name, count)
    pile = _heap_on(table, [item])
    return moved(table, character, "drop", item)._replace(pile=pile)


@writes(Right.PLAY)
def take(table: Table, name: str, count: int, who: Who) -> ItemReport[ItemMoved]:
    character = table.subject(who)
    if not (pile := table.pile.items()):
        raise Refusal("The pile here is empty. Roll something onto it with /loot.")
    return _take(
        table, character, pile, held_item(table.game, name, pile, "item on the pile", count)
    )


@writes(Right.PLAY)
def take_from_card(table: Table, item_id: NameId) -> ItemReport[ItemMoved]:
    """One of a thing, but all of a sum of money."""
    character, pile = table.actor(), table.pile.items()
    stack = with_id(item_id, pile)
    once = f"take:{table.caller.card_id}:{character.id}:{item_id}"
    if table.journal.has(once):
        raise Refusal(f"{character.name} took that from this card already. For more, /item take.")
    if stack is None:
        raise Refusal("That is no longer on the pile. See what is left with /loot count:0.")
    item = stack if table.game.is_money(stack.name) else replace(stack, count=1)
    return _take(table, character, pile, item, once)


@writes(Right.ANYONE)
def roll(table: Table, count: int, category: str | None) -> ItemReport[LootRolled]:
    limits.within(count, 1, limits.LOOT_ROLLS, "The number of loot rolls")
    if table.delves.here() or not table.rights.is_gm:
        require_not_delving(table, "roll loot")
    return _found(table, [roll_loot(table.game, table.die, category) for _ in range(count)])


@writes(Right.GM)
def place(table: Table, names: str, count: int, category: str | None) -> ItemReport[LootRolled]:
    pile, listed = table.pile.items(), split_list(names, table.game.item_kinds.values())
    asked = [part for name in listed for part in split_things(table.game, name)]
    limits.within(len(asked), 1, limits.STACKS, "The number of items")
    if category or (count != 1 and len(asked) > 1):
        raise Refusal("Named items are not rolled. Leave category out, and count each: 3 torches.")
    return _found(table, [named_find(table.game, table.die, it, count, pile) for it in asked])


@writes(Right.ANYONE)
def search_the_fallen(table: Table, foe_id: FoeId) -> ItemReport[LootRolled]:
    foe = table.foes.get(foe_id)
    if foe is None or foe.state.standing:
        raise Refusal("That victory no longer stands. See the fight with /encounter show.")
    if table.journal.has(_loot_key(foe)):
        raise Refusal("This fight has been looted already. See the pile with /loot count:0.")
    rolls = sum(each.state.loot for each in fallen_beside(table, foe) if not each.state.health)
    count = max(1, min(rolls, limits.LOOT_ROLLS))
    finds = [roll_loot(table.game, table.die, None) for _ in range(count)]
    return _found(table, finds, _loot_key(foe))


def unlooted(table: Table, fight: Sequence[FoeId]) -> FoeId | None:
    """One of those foes, if all were felled and have loot left."""
    foes = list(filter(None, map(table.foes.get, fight)))
    is_won = foes and not any(foe.state.health for foe in foes)
    has_loot = is_won and table.game.loot and not table.journal.has(_loot_key(foes[0]))
    return foes[0].id if has_loot else None


def _loot_key(foe: StoredFoe) -> str:
    return f"loot:{foe.state.encounter}"


@writes(Right.GM)
def clear(table: Table) -> Report[PileCleared]:
    if not (pile := table.pile.items()):
        raise Refusal("The pile here is empty already. Roll something onto it with /loot.")
    table.pile.save(pile, ())
    return table.record(PileCleared(sum(item.count for item in pile)))


def _found(table: Table, finds: Sequence[Find], once: str | None = None) -> ItemReport[LootRolled]:
    pile = _heap_on(table, [each.item for each in finds])
    return ItemReport(table.record(LootRolled(tuple(finds)), once=once), pile)


def roll_onto_pile(table: Table, count: int) -> tuple[Find, ...]:
    """Nothing, in a game with no loot."""
    finds = tuple(roll_loot(table.game, table.die, None) for _ in range(count) if table.game.loot)
    _heap_on(table, [each.item for each in finds])
    return finds


def _heap_on(table: Table, items: Sequence[Item]) -> Items:
    before = table.pile.items()
    return table.pile.save(before, stacked(table.game, before, items, _PILE))


def _take(
    table: Table, character: Character, pile: Items, item: Item, once: str | None = None
) -> ItemReport[ItemMoved]:
    require_alive(character.sheet, "take loot")
    left = table.pile.save(pile, without(pile, item, _PILE))
    character, item = receive(table, character, item)
    return moved(table, character, "take", item, once)._replace(pile=left)
