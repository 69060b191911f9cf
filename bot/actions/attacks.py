"""Attacking, by command, by button and by form."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, steps, writes
from bot.actions.encounters import (
    FightReport,
    after_blow,
    foe_named,
    require_foes,
    require_one_aim,
    step_foe,
)
from bot.actions.rolls import record_roll
from rules.events import Rolled
from rules.ids import CardId, FoeId
from rules.play.rolls import Intent, Roll, attack_stakes, resolve
from rules.play.stance import Approach, approach
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import Stance, require_alive
from rules.sheets.typed_items import ItemChoice
from rules.text.cleaning import clean_note
from storage.records.characters import Character
from storage.records.foes import StoredFoe


class AttackOptions(NamedTuple):
    target: str | FoeId | None = None
    ability: str | None = None
    items: ItemChoice | None = None
    modifier: int = 0
    safe: bool = False
    difficulty: str | None = None
    note: str | None = None
    character: Who = None
    card_id: CardId | None = None  # the message whose button was tapped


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


@steps(Right.PLAY)
async def attack_or_ask(caller: Caller, options: AttackOptions) -> AttackResult:
    """Attack as before, but ask how on a character's very first attack."""
    return await _ask_if_first(options).run(caller) or await attack(options).run(caller)


@reads(Right.PLAY)
def ask(table: Table, options: AttackOptions) -> AttackPrompt | StaleTap:
    return _prompt(table, table.subject(options.character), options)


@reads(Right.PLAY)
def _ask_if_first(table: Table, options: AttackOptions) -> AttackPrompt | StaleTap | None:
    character = table.subject(options.character)
    if character.sheet.stance or character.owner_id != table.caller.user_id:
        return None
    return _prompt(table, character, options)


@writes(Right.PLAY)
def attack(table: Table, options: AttackOptions) -> AttackReport | StaleTap:
    return _attack(table, table.subject(options.character), options)


@writes(Right.PLAY)
def attack_as_ticked(
    table: Table, options: AttackOptions, ticked: Sequence[str], most_offered: int
) -> AttackReport | StaleTap:
    """What is ticked counts. A form left as offered names nothing, so new finds count too."""
    character = table.subject(options.character)
    offered = approach(table.game, character.sheet)
    items: Sequence[str] | None = ticked
    if options.ability is None or table.game.ability(options.ability) == offered.ability:
        usual = [item.name for item in offered.items]
        items = [*ticked, *usual[most_offered:]]
        items = None if set(items) == set(usual) else items
    return _attack(table, character, options._replace(items=items))


def _prompt(table: Table, character: Character, options: AttackOptions) -> AttackPrompt | StaleTap:
    standing = table.foes.standing()
    if stale := _stale_tap(table, character, standing, options):
        return stale
    require_alive(character.sheet, "attack")
    require_foes(table, standing)
    plan = approach(table.game, character.sheet)
    return AttackPrompt(table.game, character, plan, standing, options)


def _attack(table: Table, character: Character, options: AttackOptions) -> AttackReport | StaleTap:
    standing = table.foes.standing()
    if stale := _stale_tap(table, character, standing, options):
        return stale
    require_alive(character.sheet, "attack")
    foe, defense = _target(table, standing, options)
    plan = approach(table.game, character.sheet, options.ability, options.items)
    note = clean_note(options.note)
    rolled = resolve(
        table.rules,
        character.sheet,
        Intent(plan.ability.key, plan.items, options.modifier),
        attack_stakes(defense, foe.state if foe else None, safe=options.safe),
        table.die,
        dict(standing),
        foe.id if foe else None,
    )
    if foe and rolled.verdict.dealt:
        foe = step_foe(table, foe, "damage", rolled.verdict.dealt)
    if character.owner_id == table.caller.user_id and plan.stance != character.sheet.stance:
        character = _remember(table, character, plan.stance, rolled)
    report = record_roll(table, character, rolled, note=note, once=_tap_key(character, options))
    return AttackReport(after_blow(table, report, standing, foe), plan.uncounted)


def _remember(table: Table, character: Character, stance: Stance, rolled: Roll) -> Character:
    """A new stance alone is no game change, so it gives /undo nothing to take back."""
    sheet = replace(character.sheet, stance=stance)
    if rolled.verdict.suffered or (rolled.target and rolled.verdict.dealt):
        return table.characters.save(character, sheet)
    table.characters.put(character.id, sheet)
    return character._replace(sheet=sheet)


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
        reason = f"{foe.name} is out of the fight." if foe else "That is gone."
    else:
        return None
    return StaleTap(reason, standing)


def _tap_key(character: Character, options: AttackOptions) -> str | None:
    return f"attack:{options.card_id}:{character.id}" if options.card_id else None
