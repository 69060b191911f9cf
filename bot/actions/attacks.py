"""Attacking, by command, by button and by form."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.caller import Action, Caller
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.encounters import FightReport, after_blow, foe_named, require_foes, require_one_aim
from bot.actions.rolls import judged
from rules import limits
from rules.events import Attempt, Rolled, Wound
from rules.play import checks
from rules.play.checks import ItemChoice
from rules.play.foes import attack_stakes, harm
from rules.play.stance import Approach, approach
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import Sheet, require_alive
from rules.text.cleaning import clean_note
from storage.records.characters import Character
from storage.records.foes import StoredFoe


class AttackOptions(NamedTuple):
    target: str | int | None = None
    ability: str | None = None
    items: ItemChoice | None = None
    modifier: int = 0
    safe: bool = False
    difficulty: str | None = None
    note: str | None = None
    character: str | int | None = None
    card_id: int | None = None  # the message whose button was tapped


class AttackReport(NamedTuple):
    fight: FightReport[Rolled]
    uncounted: tuple[str, ...]


class AttackPrompt(NamedTuple):
    """What the Attack with… form starts from."""

    game: Ruleset
    character: Character
    approach: Approach
    standing: Sequence[StoredFoe]
    options: AttackOptions


class StaleTap(NamedTuple):
    """A tap that rolls nothing, answered with the fight as it is now."""

    reason: str
    standing: Sequence[StoredFoe]


AttackResult = AttackReport | AttackPrompt | StaleTap


def attack_or_ask(options: AttackOptions) -> Action[AttackResult]:
    """Attack as before, but ask how on a character's very first attack."""

    async def action(caller: Caller) -> AttackResult:
        return await _ask_if_first(options)(caller) or await attack(options)(caller)

    return action


@reads
def ask(table: Table, options: AttackOptions) -> AttackPrompt | StaleTap:
    return _prompt(table, table.playable(options.character), options)


@reads
def _ask_if_first(table: Table, options: AttackOptions) -> AttackPrompt | StaleTap | None:
    character = table.playable(options.character)
    return None if character.sheet.stance else _prompt(table, character, options)


@writes
def attack(table: Table, options: AttackOptions) -> AttackReport | StaleTap:
    return _attack(table, table.playable(options.character), options)


@writes
def attack_as_ticked(
    table: Table, options: AttackOptions, ticked: Sequence[str]
) -> AttackReport | StaleTap:
    """What is ticked counts. A form left as offered names nothing, so new finds count too."""
    character = table.playable(options.character)
    offered = approach(table.game, character.sheet)
    items: Sequence[str] | None = ticked
    if options.ability is None or table.game.ability(options.ability) == offered.ability:
        items = [*ticked, *offered.items[limits.MENU_ENTRIES :]]
        items = None if set(items) == set(offered.items) else items
    return _attack(table, character, options._replace(items=items))


def _prompt(table: Table, character: Character, options: AttackOptions) -> AttackPrompt | StaleTap:
    standing = table.foes.standing()
    if stale := _stale_tap(table, character, standing, options):
        return stale
    require_alive(character.sheet, "attack")
    require_foes(standing)
    plan = approach(table.game, character.sheet)
    return AttackPrompt(table.game, character, plan, standing, options)


def _attack(table: Table, character: Character, options: AttackOptions) -> AttackReport | StaleTap:
    game, house, sheet = table.game, table.house, character.sheet
    standing = table.foes.standing()
    if stale := _stale_tap(table, character, standing, options):
        return stale
    require_alive(sheet, "attack")
    foe, defense = _target(table, standing, options)
    stakes = attack_stakes(defense, foe.state if foe else None, safe=options.safe)
    plan = approach(game, sheet, options.ability, options.items)
    aptitudes = checks.aptitudes(game, house, sheet)
    aptitude = aptitudes[plan.ability.key]
    bonus = checks.bonus_for(house, plan.ability, aptitude, plan.items, options.modifier)
    defenses = {each.id: each.state.health for each in standing}
    note = clean_note(options.note)

    attempt = Attempt(checks.throw_dice(table.die), aptitudes, defenses, note)
    event = judged(table, character, attempt, bonus, stakes)
    if foe:
        wound = Wound(foe.id, foe.name, harm(defense, foe.state.max_health, event.verdict.dealt))
        foe = table.foes.save(foe, replace(foe.state, health=wound.harm.left))
        event = replace(event, target=wound)
    sheet = replace(sheet, health=event.harm.left, stance=plan.stance)
    drew_blood = bool(event.harm.taken or (foe and event.verdict.dealt))
    character = _save(table, character, sheet, drew_blood=drew_blood)
    report = table.record_play(event, character, once=_tap_key(character, options))
    return AttackReport(after_blow(report, standing, foe), plan.uncounted)


def _save(table: Table, character: Character, sheet: Sheet, *, drew_blood: bool) -> Character:
    """A new stance alone is no game change, so it gives /undo nothing to take back."""
    if not drew_blood and sheet != character.sheet:
        table.characters.put(character.id, sheet)
        return character._replace(sheet=sheet)
    return table.characters.save(character, sheet)


def _target(
    table: Table, standing: Sequence[StoredFoe], options: AttackOptions
) -> tuple[StoredFoe | None, int]:
    require_one_aim(options.target, options.difficulty)
    if options.difficulty:
        return None, table.game.difficulty(options.difficulty)
    if isinstance(options.target, int):
        foe = next(foe for foe in standing if foe.id == options.target)
    else:
        foe = foe_named(table, standing, options.target)
    return foe, foe.state.health


def _stale_tap(
    table: Table, character: Character, standing: Sequence[StoredFoe], options: AttackOptions
) -> StaleTap | None:
    if (key := _tap_key(character, options)) and table.journal.has(key):
        reason = f"{character.name} has attacked from that card already."
    elif isinstance(options.target, int) and all(foe.id != options.target for foe in standing):
        foe = table.foes.get(options.target)
        reason = f"{foe.name if foe else 'That foe'} is out of the fight."
    else:
        return None
    return StaleTap(reason, standing)


def _tap_key(character: Character, options: AttackOptions) -> str | None:
    return f"attack:{options.card_id}:{character.id}" if options.card_id else None
