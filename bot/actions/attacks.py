"""Attacking, by command, by button and by form."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, writes
from bot.actions.encounters import (
    FightReport,
    after_blow,
    foe_named,
    require_foes,
    require_one_aim,
    step_foe,
)
from bot.actions.rolls import record_roll
from rules.delves.delve import Delve
from rules.events import Rolled
from rules.ids import CardId, FoeId
from rules.play.checks import Edge, Intent, ways_to_throw
from rules.play.rolls import Roll, attack_stakes, intended_bonus, resolve
from rules.play.stance import Approach, approach
from rules.refusal import Refusal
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
    edge: Edge | None = None
    card_id: CardId | None = None  # the message whose button was tapped
    tap: Literal["first", "confirmed"] | None = None  # a foe's button, which has no options


class AttackReport(NamedTuple):
    fight: FightReport[Rolled]
    uncounted: tuple[str, ...]
    still_safe: bool = False


class Hopeless(NamedTuple):
    """A tap that no throw could turn into a hit."""

    character: Character
    foe: StoredFoe
    best_total: int
    card_id: CardId


class AttackPrompt(NamedTuple):
    """What the Attack with… form starts from."""

    game: Ruleset
    character: Character
    approach: Approach
    standing: Sequence[StoredFoe]
    options: AttackOptions
    on_delve: bool


class StaleTap(NamedTuple):
    """A tap that rolls nothing, answered with the fight as it is now."""

    reason: str
    standing: Sequence[StoredFoe]


AttackResult = AttackReport | AttackPrompt | StaleTap | Hopeless


@writes(Right.ACT)
def attack_or_ask(table: Table, options: AttackOptions) -> AttackResult:
    """Attack as before. Ask how on a character's very first, and whether if a tap is hopeless."""
    character = table.actor(options.character)
    if not character.sheet.stance and character.owner_id == table.caller.user_id:
        return _prompt(table, character, options)
    return _attack(table, character, options)


@reads(Right.ACT)
def ask(table: Table, options: AttackOptions) -> AttackPrompt | StaleTap:
    return _prompt(table, table.actor(options.character), options)


@writes(Right.ACT)
def attack(table: Table, options: AttackOptions) -> AttackReport | StaleTap | Hopeless:
    return _attack(table, table.actor(options.character), options)


@writes(Right.ACT)
def attack_as_ticked(
    table: Table, options: AttackOptions, ticked: Sequence[str], most_offered: int
) -> AttackReport | StaleTap | Hopeless:
    """What is ticked counts. A form left as offered names nothing, so new finds count too."""
    character = table.actor(options.character)
    offered = approach(table.game, character.sheet)
    items: Sequence[str] | None = ticked
    if options.ability is None or table.game.ability(options.ability) == offered.ability:
        usual = [item.name for item in offered.items]
        items = [*ticked, *usual[most_offered:]]
        items = None if set(items) == set(usual) else items
    return _attack(table, character, options._replace(items=items))


def _require_delver(delve: Delve, character: Character, options: AttackOptions) -> None:
    if character.sheet.ally:
        raise Refusal(f"{character.name} is an ally, and allies do not go on delves.")
    if character.id not in delve.members:
        raise Refusal(f"{character.name} is not on this delve. /delve shows who is, and Join.")
    if options.safe or options.modifier > 0 or options.edge == "advantage":
        raise Refusal("A delve has no GM to grant safety, advantage or a bonus. Attack without.")


def _require_usual_items(game: Ruleset, character: Character, plan: Approach) -> None:
    usual = approach(game, character.sheet).items
    for item in plan.items:
        if item not in usual and item.ability != plan.ability.key:
            raise Refusal(
                f"A delve has no GM to judge whether {item.name} helps. "
                f"Only items tagged {plan.ability.name} count. Leave it out, or use /item tag."
            )


def _prompt(table: Table, character: Character, options: AttackOptions) -> AttackPrompt | StaleTap:
    standing = table.foes.standing()
    if stale := _stale_tap(table, character, standing, options):
        return stale
    require_alive(character.sheet, "attack")
    require_foes(table, standing)
    plan = approach(table.game, character.sheet)
    on_delve = _is_delves(table.delves.here(), standing)
    options = options._replace(safe=not on_delve and _was_safe(table, character, standing))
    return AttackPrompt(table.game, character, plan, standing, options, on_delve)


def _is_delves(delve: Delve | None, standing: Sequence[StoredFoe]) -> bool:
    """Whether the fight is a delve's, into which no safety carries."""
    return delve is not None and any(foe.id in delve.foes for foe in standing)


def _was_safe(table: Table, character: Character, standing: Sequence[StoredFoe]) -> bool:
    """Whether their last attack in this encounter was made from safety."""
    return table.journal.attacked_from_safety(character.id, standing[0].state.encounter)


def _attack(
    table: Table, character: Character, options: AttackOptions
) -> AttackReport | StaleTap | Hopeless:
    standing = table.foes.standing()
    if stale := _stale_tap(table, character, standing, options):
        return stale
    require_alive(character.sheet, "attack")
    foe, defense = _target(table, standing, options)
    plan = approach(table.game, character.sheet, options.ability, options.items)
    delve = table.delves.here()
    if delve and foe and foe.id in delve.foes:
        _require_delver(delve, character, options)
        _require_usual_items(table.game, character, plan)
    note = clean_note(options.note)
    intent = Intent(plan.ability.key, plan.items, options.modifier, options.edge)
    if options.tap == "first" and foe and options.card_id:
        best = max(ways_to_throw()) + intended_bonus(table.rules, character.sheet, intent).total
        if best < defense:
            return Hopeless(character, foe, best, options.card_id)
    remembers = bool(options.tap) and not _is_delves(delve, standing)
    still_safe = remembers and _was_safe(table, character, standing)
    rolled = resolve(
        table.rules,
        character.sheet,
        intent,
        attack_stakes(defense, foe.state if foe else None, safe=options.safe or still_safe),
        table.die,
        dict(standing),
        foe.id if foe else None,
    )
    if foe and rolled.verdict.dealt:
        foe = step_foe(table, foe, "damage", rolled.verdict.dealt)
    if character.owner_id == table.caller.user_id and plan.stance != character.sheet.stance:
        character = _remember(table, character, plan.stance, rolled)
    report = record_roll(table, character, rolled, note=note, once=_tap_key(character, options))
    return AttackReport(after_blow(table, report, standing, foe), plan.uncounted, still_safe)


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
