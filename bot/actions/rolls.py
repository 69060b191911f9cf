"""A player's own action rolls."""

from typing import NamedTuple

from bot.actions.context.reports import Cast, Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from bot.actions.dice import both_notes, require_no_target, without_verdict
from bot.actions.health import take_step
from rules import limits
from rules.dice import parser, words
from rules.dice.expression import TWO_D6, Expression
from rules.events import Rolled
from rules.ids import CharacterId, NameId, name_id
from rules.play.checks import Edge, Intent, Stakes
from rules.play.rolls import Roll, resolve
from rules.play.tables import Find
from rules.refusal import Refusal
from rules.rulesets.schema import Ability, Ruleset
from rules.sheets.sheet import require_alive
from rules.sheets.typed_items import ItemChoice, named_items
from rules.text.cleaning import clean_note
from storage.records.characters import Character
from storage.records.journal import Audience


class RollOptions(NamedTuple):
    ability: str | None
    dice: str | None = None
    difficulty: str | None = None
    items: ItemChoice | None = None
    modifier: int = 0
    dangerous: bool = False
    note: str | None = None
    character: Who = None
    edge: Edge | None = None


class PrivateRoll(NamedTuple):
    event: Rolled
    cast: Cast
    note: str


def ability_with_id(game: Ruleset, ability_id: NameId) -> Ability:
    if ability := next((each for each in game.abilities if name_id(each.key) == ability_id), None):
        return ability
    raise Refusal("The game has changed since that card was made. Get a new one with /char show.")


@writes(Right.ACT)
def roll(table: Table, options: RollOptions) -> Report[Rolled]:
    character = table.subject(options.character)
    rolled, note = _thrown(table, character, options)
    return record_roll(table, character, rolled, note=note)


@writes(Right.ACT)
def roll_from_sheet(table: Table, who: CharacterId, ability_id: NameId) -> Report[Rolled]:
    character = table.subject(who)
    options = RollOptions(ability_with_id(table.game, ability_id).name)
    return record_roll(table, character, _thrown(table, character, options)[0])


@reads(Right.ACT)
def prepare(table: Table, who: CharacterId) -> tuple[Ruleset, Character]:
    character = table.subject(who)
    require_alive(character.sheet, "roll")
    return table.game, character


@reads(Right.ACT)
def roll_privately(table: Table, options: RollOptions) -> PrivateRoll:
    if options.dangerous:
        raise Refusal("A private roll cannot be dangerous, as lost health is public. Choose one.")
    character = table.subject(options.character)
    rolled, note = _thrown(table, character, options)
    event = Rolled(character.id, rolled)
    return PrivateRoll(event, table.cast_for(event), note)


def record_roll(
    table: Table,
    character: Character,
    rolled: Roll,
    *,
    note: str = "",
    once: str | None = None,
    audience: Audience = "table",
    finds: tuple[Find, ...] = (),
    lost: str = "",
) -> Report[Rolled]:
    if rolled.verdict.suffered:
        character = take_step(table, character, "damage", rolled.verdict.suffered)
    event = Rolled(character.id, rolled, finds, lost)
    return table.record_play(event, character, note=note, once=once, audience=audience)


def _thrown(table: Table, character: Character, options: RollOptions) -> tuple[Roll, str]:
    game, sheet = table.game, character.sheet
    if not options.ability:
        raise Refusal(
            "The items, dangerous and character options belong to an action roll. "
            "Add the ability option, or leave them out."
        )
    dice = _action_dice(game, options.dice) if options.dice else TWO_D6
    difficulty = dice.target
    if options.difficulty:
        require_no_target(dice)
        difficulty = game.difficulty(options.difficulty)
    require_alive(sheet, "roll")
    items = named_items(game, options.items, sheet.items)
    intent = Intent(game.ability(options.ability).key, items, options.modifier, options.edge)
    note = clean_note(both_notes(dice, options.note))
    stakes = Stakes(difficulty, options.dangerous)
    return resolve(table.rules, sheet, intent, stakes, table.die), note


def _action_dice(game: Ruleset, text: str) -> Expression:
    """Dice that only repeat what an action roll is, with perhaps a target and a note."""
    dice = words.in_game(game, parser.read(without_verdict(text)))
    if (dice.term, dice.repeats) != (TWO_D6.term, 1):
        raise Refusal("An action roll is always 2d6. Leave dice out, and use modifier for a bonus.")
    if dice.target is not None:
        limits.within(dice.target, 1, limits.HEALTH, "A difficulty")
    return dice
