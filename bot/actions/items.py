"""What characters carry, and the table's loot pile."""

from typing import Generic, NamedTuple

from msgspec.structs import replace

from bot.actions.context.table import E_co, Report, Table
from bot.actions.context.transactions import reads, writes
from rules import limits
from rules.events import ItemMoved, ItemTagged, LootRolled, Move, PileCleared
from rules.ids import with_id
from rules.play.checks import NO_ITEMS
from rules.play.tables import roll_loot
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets import items
from rules.sheets.items import Item, Items
from rules.sheets.sheet import Burden, burden, require_alive
from rules.text.matching import find, is_word
from storage.records.characters import Character

_PILE = "The pile"


class ItemReport(NamedTuple, Generic[E_co]):
    report: Report[E_co]
    pile: Items | None = None  # set when the pile changed
    burden: Burden | None = None  # of the character who gained or lost something


class PileView(NamedTuple):
    game: Ruleset
    items: Items


@writes
def add(
    table: Table, name: str, count: int, ability: str | None, who: str | None
) -> ItemReport[ItemMoved]:
    character = table.playable(who)
    item = items.item_named(table.game, name, count)
    carried = items.stacked(character.sheet.items, [item], character.name)
    if ability:
        carried = items.tagged(carried, item.name, _tag(table.game, ability))
    return _moved(table, _carrying(table, character, carried), "add", item)


@writes
def tag(table: Table, name: str, ability: str | None, who: str | None) -> Report[ItemTagged]:
    character = table.playable(who)
    item, key = _carried(character, name), _tag(table.game, ability)
    character = _carrying(table, character, items.tagged(character.sheet.items, item.name, key))
    event = ItemTagged(character.id, item.name, table.game.ability_names[key] if key else None)
    return table.record_play(event, character)


@writes
def use(table: Table, name: str, count: int, who: str | None) -> ItemReport[ItemMoved]:
    character, item = _part_with(table, table.playable(who), name, count)
    return _moved(table, character, "use", item)


@writes
def drop(table: Table, name: str, count: int, who: str | None) -> ItemReport[ItemMoved]:
    character, item = _part_with(table, table.playable(who), name, count)
    before = table.pile.items()
    pile = table.pile.save(before, items.stacked(before, [item], _PILE))
    return _moved(table, character, "drop", item)._replace(pile=pile)


@writes
def give(table: Table, name: str, to: str, count: int, who: str | None) -> ItemReport[ItemMoved]:
    giver, recipient = table.playable(who), table.look_up(to)
    if recipient.id == giver.id:
        raise Refusal(f"{giver.name} cannot give to themselves. Choose another character.")
    if recipient.sheet.dead:
        raise Refusal(f"{recipient.name} is dead and cannot take it. Choose another character.")
    giver, item = _part_with(table, giver, name, count)
    _carrying(table, recipient, items.stacked(recipient.sheet.items, [item], recipient.name))
    event = ItemMoved(giver.id, "give", item.name, count, recipient.id)
    return ItemReport(table.record_play(event, giver))


@writes
def take(table: Table, name: str, count: int, who: str | None) -> ItemReport[ItemMoved]:
    character = table.playable(who)
    if not (pile := table.pile.items()):
        raise Refusal("The pile here is empty. Roll something onto it with /loot.")
    return _take(table, character, pile, find(name, pile, "item on the pile"), count)


@writes
def take_from_card(table: Table, item_id: int, card_id: int) -> ItemReport[ItemMoved]:
    character, pile = table.playable(None), table.pile.items()
    stack = with_id(item_id, pile)
    once = f"take:{card_id}:{character.id}:{item_id}"
    if table.journal.has(once):
        raise Refusal(f"{character.name} took that from this card already. For more, /item take.")
    if stack is None:
        raise Refusal("That is no longer on the pile. See what is left with /loot count:0.")
    return _take(table, character, pile, stack, 1, once)


@reads
def show_pile(table: Table) -> PileView:
    return PileView(table.game, table.pile.items())


@writes
def loot(table: Table, count: int, category: str | None) -> ItemReport[LootRolled]:
    limits.within(count, 1, limits.LOOT_ROLLS, "The number of loot rolls")
    return _loot(table, count, category)


@writes
def loot_the_fallen(table: Table, foe_id: int) -> ItemReport[LootRolled]:
    foe = table.foes.get(foe_id)
    if foe is None or foe.state.standing:
        raise Refusal("That victory no longer stands. See the fight with /encounter show.")
    once = f"loot:{foe.state.encounter}"
    if table.journal.has(once):
        raise Refusal("This fight has been looted already. See the pile with /loot count:0.")
    return _loot(table, 1, None, once)


@writes
def clear_pile(table: Table) -> Report[PileCleared]:
    table.require_gm()
    if not (pile := table.pile.items()):
        raise Refusal("The pile here is empty already. Roll something onto it with /loot.")
    table.pile.save(pile, ())
    return table.record(PileCleared(sum(item.count for item in pile)))


def _loot(
    table: Table, count: int, category: str | None, once: str | None = None
) -> ItemReport[LootRolled]:
    finds = tuple(roll_loot(table.game, table.die, category) for _ in range(count))
    before = table.pile.items()
    pile = table.pile.save(before, items.stacked(before, (each.item for each in finds), _PILE))
    return ItemReport(table.record(LootRolled(finds), once=once), pile)


def _take(
    table: Table,
    character: Character,
    pile: Items,
    stack: Item,
    count: int,
    once: str | None = None,
) -> ItemReport[ItemMoved]:
    require_alive(character.sheet, "take loot")
    left = table.pile.save(pile, items.without(pile, stack, count, _PILE))
    item = replace(stack, count=count)
    carried = items.stacked(character.sheet.items, [item], character.name)
    return _moved(table, _carrying(table, character, carried), "take", item, once)._replace(
        pile=left
    )


def _tag(game: Ruleset, ability: str | None) -> str | None:
    return None if not ability or is_word(ability, NO_ITEMS) else game.ability(ability).key


def _carried(character: Character, name: str) -> Item:
    if not character.sheet.items:
        raise Refusal(f"{character.name} carries nothing. Add something with /item add.")
    return find(name, character.sheet.items, "carried item")


def _part_with(table: Table, character: Character, name: str, count: int) -> tuple[Character, Item]:
    stack = _carried(character, name)
    left = items.without(character.sheet.items, stack, count, character.name)
    return _carrying(table, character, left), replace(stack, count=count)


def _carrying(table: Table, character: Character, carried: Items) -> Character:
    return table.characters.save(character, replace(character.sheet, items=carried))


def _moved(
    table: Table, character: Character, move: Move, item: Item, once: str | None = None
) -> ItemReport[ItemMoved]:
    event = ItemMoved(character.id, move, item.name, item.count)
    report = table.record_play(event, character, once=once)
    return ItemReport(report, burden=burden(table.game, table.house, character.sheet))
