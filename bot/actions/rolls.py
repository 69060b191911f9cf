"""Action rolls: a player's own, and those that a GM calls for."""

from typing import NamedTuple

from bot.actions.context.table import Report, Table
from bot.actions.context.transactions import reads, writes
from bot.actions.dice import without_verdict
from rules.dice import parser
from rules.dice.expression import TWO_D6
from rules.events import Attempt, Called, Rolled
from rules.ids import with_id
from rules.play import checks
from rules.play.checks import Bonus, ItemChoice, Stakes
from rules.play.foes import harm
from rules.refusal import Refusal
from rules.rulesets.schema import Ability, Ruleset
from rules.sheets.sheet import require_alive, with_health
from rules.text.cleaning import clean_note
from storage.records.characters import Character


class RollOptions(NamedTuple):
    ability: str | None
    dice: str | None = None
    difficulty: str | None = None
    items: ItemChoice | None = None
    modifier: int = 0
    dangerous: bool = False
    note: str | None = None
    character: str | int | None = None


class CallPrompt(NamedTuple):
    game: Ruleset
    call_id: int
    call: Called
    character: Character


class PrivateRoll(NamedTuple):
    event: Rolled
    character: Character


def ability_with_id(game: Ruleset, ability_id: int) -> Ability:
    if ability := with_id(ability_id, game.abilities):
        return ability
    raise Refusal("The game has changed since that card was made. Get a new one with /char show.")


@writes
def roll(table: Table, options: RollOptions) -> Report[Rolled]:
    return _roll(table, options)


@writes
def roll_from_sheet(table: Table, character_id: int, ability_id: int) -> Report[Rolled]:
    ability = ability_with_id(table.game, ability_id)
    return _roll(table, RollOptions(ability.name, character=character_id))


@reads
def roll_privately(table: Table, options: RollOptions) -> PrivateRoll:
    if options.dangerous:
        raise Refusal("A private roll cannot be dangerous, as lost health is public. Choose one.")
    character = table.playable(options.character)
    return PrivateRoll(_thrown(table, character, options), character)


@writes
def call(
    table: Table, ability: str, difficulty: str, dangerous: bool, note: str | None
) -> Report[Called]:
    table.require_gm()
    name, score = table.game.ability(ability).name, table.game.difficulty(difficulty)
    return table.record(Called(name, score, dangerous, clean_note(note)))


@reads
def prepare_answer(table: Table, call_id: int) -> CallPrompt:
    called, character = _open_call(table, call_id), table.playable(None)
    require_alive(character.sheet, "roll")
    return CallPrompt(table.game, call_id, called, character)


@writes
def answer_call(
    table: Table,
    call_id: int,
    character_id: int | None = None,
    items: ItemChoice | None = None,
    modifier: int = 0,
) -> Report[Rolled]:
    called = _open_call(table, call_id)
    options = RollOptions(
        called.ability,
        difficulty=str(called.difficulty),
        items=items,
        modifier=modifier,
        dangerous=called.dangerous,
        note=called.note,
        character=character_id,
    )
    return _roll(table, options, once=_answer_key(table, call_id))


def _open_call(table: Table, call_id: int) -> Called:
    entry = table.journal.get(call_id)
    if entry is None or entry.status == "undone" or not isinstance(entry.event, Called):
        raise Refusal("That call is no longer open here. Use /roll, or ask the GM to call again.")
    if table.journal.has(_answer_key(table, call_id)):
        raise Refusal("You have made this roll already. A GM can Fix it, or let you /roll again.")
    return entry.event


def _answer_key(table: Table, call_id: int) -> str:
    return f"call:{call_id}:{table.caller.user_id}"


def _roll(table: Table, options: RollOptions, once: str | None = None) -> Report[Rolled]:
    character = table.playable(options.character)
    event = _thrown(table, character, options)
    character = table.characters.save(character, with_health(character.sheet, event.harm.left))
    return table.record_play(event, character, once=once)


def _thrown(table: Table, character: Character, options: RollOptions) -> Rolled:
    game, house, sheet = table.game, table.house, character.sheet
    if not options.ability:
        raise Refusal(
            "The items, dangerous and character options belong to an action roll. "
            "Add the ability option, or leave them out."
        )
    if options.dice and parser.read(without_verdict(options.dice)).expression != TWO_D6:
        raise Refusal("An action roll is always 2d6. Leave dice out, and use modifier for a bonus.")
    require_alive(sheet, "roll")
    ability = game.ability(options.ability)
    aptitudes = checks.aptitudes(game, house, sheet)
    items = checks.named_items(options.items, sheet.items)
    bonus = checks.bonus_for(house, ability, aptitudes[ability.key], items, options.modifier)
    difficulty = game.difficulty(options.difficulty) if options.difficulty else None
    stakes = Stakes(difficulty, options.dangerous)
    note = clean_note(options.note)

    attempt = Attempt(checks.throw_dice(table.die), aptitudes, note=note)
    return judged(table, character, attempt, bonus, stakes)


def judged(
    table: Table, character: Character, attempt: Attempt, bonus: Bonus, stakes: Stakes
) -> Rolled:
    verdict = checks.judge(table.house, sum(attempt.dice), bonus, stakes)
    hurt = harm(character.sheet.health, character.sheet.max_health, verdict.suffered)
    return Rolled(character.id, attempt, bonus, stakes, verdict, hurt)
