"""What characters carry."""

from typing import Generic, NamedTuple

from msgspec.structs import replace

from bot.actions.context.reports import E_co, Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import writes
from bot.actions.health import amount_from, change_health
from bot.actions.on_delve import require_not_delving
from rules import limits
from rules.events import HealthChanged, ItemEdited, ItemGiven, ItemMoved, ItemTagged, Move
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item, Items, require_no_money, stacked, tagged, without
from rules.sheets.sheet import Burden, burden
from rules.sheets.typed_items import NO_ITEMS, held_item, new_item
from rules.text.cleaning import clean_note
from rules.text.matching import is_word
from storage.records.characters import Character


class ItemReport(NamedTuple, Generic[E_co]):
    report: Report[E_co]
    pile: Items | None = None  # set when the pile changed
    burden: Burden | None = None  # of the character who gained or lost something


@writes(Right.PLAY)
def add(
    table: Table, name: str, count: int, ability: str | None, who: Who
) -> ItemReport[ItemMoved]:
    game, character = table.game, table.subject(who)
    item = new_item(game, name, count, character.sheet.items)
    character, item = receive(table, character, item)
    if ability:
        character = _carrying(
            table, character, tagged(game, character.sheet.items, item, _tag(game, ability))
        )
    return moved(table, character, "add", item)


@writes(Right.PLAY)
def tag(table: Table, name: str, ability: str | None, who: Who) -> Report[ItemTagged]:
    game, character = table.game, table.subject(who)
    item, key = _carried(game, character, name), _tag(game, ability)
    character = _carrying(table, character, tagged(game, character.sheet.items, item, key))
    return table.record_play(ItemTagged(character.id, item.name, key), character)


@writes(Right.PLAY)
def edit(
    table: Table, name: str, bonus: int | None, slots: int | None, about: str | None, who: Who
) -> ItemReport[ItemEdited]:
    if bonus is None and slots is None and about is None:
        raise Refusal("Give a bonus, slots or about, or there is nothing to change.")
    character = table.subject(who)
    key = _carried(table.game, character, name).key
    before = item = next(each for each in character.sheet.items if each.key == key)
    if bonus is not None:
        require_no_money(table.game, item)
        item = replace(item, bonus=limits.within(bonus, -limits.SCORE, limits.SCORE, "A bonus"))
    if slots is not None:
        item = replace(item, slots=limits.within(slots, 0, limits.SLOTS, "Slots"))
    if about is not None:
        item = replace(item, about="" if about.strip() == "-" else clean_note(about))
    carried = tuple(item if each is before else each for each in character.sheet.items)
    character = _carrying(table, character, carried)
    report = table.record_play(ItemEdited(character.id, item), character)
    return ItemReport(report, burden=burden(table.rules, character.sheet))


@writes(Right.ACT)
def use(table: Table, name: str, count: int, heal: str | None, who: Who) -> ItemReport[ItemMoved]:
    character, item = part_with(table, table.subject(who), name, count)
    healed = None
    if heal:
        require_not_delving(table, "heal", character)
        healed, character = change_health(table, character, "heal", amount_from(table, heal))
    return moved(table, character, "use", item, healed=healed)


@writes(Right.PLAY)
def give(table: Table, name: str, to: str, count: int, who: Who) -> ItemReport[ItemGiven]:
    giver, recipient = table.subject(who), table.look_up(to)
    if recipient.id == giver.id:
        raise Refusal(f"{giver.name} cannot give to themselves. Choose another character.")
    if recipient.sheet.dead:
        raise Refusal(f"{recipient.name} is dead and cannot take it. Choose another character.")
    giver, item = part_with(table, giver, name, count)
    recipient, _ = receive(table, recipient, item)
    event = ItemGiven(giver.id, recipient.id, item.name, item.count)
    report = table.record_play(event, giver)
    return ItemReport(report, burden=burden(table.rules, recipient.sheet))


def receive(table: Table, character: Character, item: Item) -> tuple[Character, Item]:
    """The item comes back under the name of the stack that it joined."""
    carried = stacked(table.game, character.sheet.items, [item], character.name)
    stack = next(each for each in carried if each not in character.sheet.items)
    return _carrying(table, character, carried), replace(item, name=stack.name)


def part_with(table: Table, character: Character, name: str, count: int) -> tuple[Character, Item]:
    item = _carried(table.game, character, name, count)
    return _carrying(table, character, without(character.sheet.items, item, character.name)), item


def moved(
    table: Table,
    character: Character,
    move: Move,
    item: Item,
    once: str | None = None,
    healed: HealthChanged | None = None,
) -> ItemReport[ItemMoved]:
    event = ItemMoved(character.id, move, item.name, item.count, healed)
    report = table.record_play(event, character, once=once)
    return ItemReport(report, burden=burden(table.rules, character.sheet))


def _tag(game: Ruleset, ability: str | None) -> str | None:
    return None if not ability or is_word(ability, NO_ITEMS) else game.ability(ability).key


def _carried(game: Ruleset, character: Character, name: str, count: int = 1) -> Item:
    if not character.sheet.items:
        raise Refusal(f"{character.name} carries nothing. Add something with /item add.")
    return held_item(game, name, character.sheet.items, "carried item", count)


def _carrying(table: Table, character: Character, carried: Items) -> Character:
    return table.characters.save(character, replace(character.sheet, items=carried))
