"""Fix: the same dice, judged again."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.encounters import FightReport, foe_named, line_up, require_one_aim
from rules import limits
from rules.events import Rolled, Wound
from rules.play import checks
from rules.play.checks import TAGGED_ITEMS, Bonus, ItemChoice, Stakes, Verdict
from rules.play.foes import UNHARMED, Harm, attack_stakes, harm
from rules.play.stance import approach
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item
from rules.sheets.sheet import with_health
from rules.text.cleaning import fold
from rules.text.matching import is_word
from storage.records.characters import Character
from storage.records.foes import StoredFoe


class Correction(NamedTuple):
    """None leaves that part of the roll as it is."""

    ability: str | None = None
    items: ItemChoice | None = None
    modifier: int | None = None
    target: str | int | None = None
    difficulty: str | None = None
    dangerous: bool | None = None
    cancel: bool = False


class FixPrompt(NamedTuple):
    """A roll as it was last judged, and what it could be changed to."""

    game: Ruleset
    roll_id: int
    roll: Rolled
    character: Character
    items: Sequence[Item]
    targets: Sequence[StoredFoe]


@reads
def prepare(table: Table, roll_id: int | None) -> FixPrompt:
    return _prompt(table, roll_id)


@writes
def fix(table: Table, roll_id: int | None, correction: Correction) -> FightReport[Rolled]:
    """Give back the health that the roll took, and apply the new result."""
    prompt = _prompt(table, roll_id)
    earlier, character, sheet = prompt.roll, prompt.character, prompt.character.sheet
    bonus = _bonus(table, prompt, correction)
    foe, stakes = _stakes(table, prompt, correction)
    verdict = checks.judge(table.house, sum(earlier.attempt.dice), bonus, stakes)
    if correction.cancel:
        verdict = Verdict(verdict.total)

    hurt = harm(sheet.health, sheet.max_health, verdict.suffered, instead_of=earlier.harm)
    was_standing = table.foes.standing()
    target, spared = _move_wounds(table, earlier.target, foe, verdict.dealt)
    standing = line_up(table)
    # Even a Fix that moves no health must be undone before the one that it replaces.
    table.scope.remember("character", character.id, sheet)
    character = table.characters.save(character, with_health(sheet, hurt.left))

    event = replace(
        earlier,
        bonus=bonus,
        stakes=stakes,
        verdict=verdict,
        harm=hurt,
        target=target,
        fixes=prompt.roll_id,
        spared=spared,
        cancelled=correction.cancel,
    )
    won = foe if was_standing and not standing else None
    return FightReport(table.record(event, character), standing, won)


def _prompt(table: Table, roll_id: int | None) -> FixPrompt:
    table.require_gm()
    entry = table.journal.newest_roll() if roll_id is None else table.journal.get(roll_id)
    if entry is None:
        raise Refusal("There is no such roll at this table. See what happened with /log.")
    if entry.status == "undone":
        raise Refusal("That roll was undone, so there is nothing to fix. Roll it again.")
    roll = (table.journal.newest_fix(entry.id) or entry).event
    if not isinstance(roll, Rolled):
        raise Refusal(
            "That roll, or a Fix of it, was erased. Set health with /char heal or /encounter edit."
        )
    character = table.look_up(roll.character)
    # What was counted can stay counted, even if it has been used up since.
    counted = {fold(name): Item(name) for name in roll.bonus.items}
    items = list((counted | {fold(item.name): item for item in character.sheet.items}).values())
    targets = table.foes.standing()
    if roll.target and all(foe.id != roll.target.foe for foe in targets):
        targets += filter(None, [table.foes.get(roll.target.foe)])
    return FixPrompt(table.game, entry.id, roll, character, items, targets)


def _bonus(table: Table, prompt: FixPrompt, correction: Correction) -> Bonus:
    before = prompt.roll.bonus
    ability = prompt.game.ability(correction.ability or before.ability)
    if (aptitude := prompt.roll.attempt.aptitudes.get(ability.key)) is None:
        raise Refusal(f"The game had no {ability.name} when that was rolled. Roll it again.")
    choice = correction.items
    if choice is None:
        items = before.items
    elif isinstance(choice, str) and is_word(choice, TAGGED_ITEMS):
        items = approach(prompt.game, prompt.character.sheet, ability.name, choice).items
    elif isinstance(choice, str):
        items = checks.named_items(choice, prompt.items)
    else:
        beyond_the_form = before.items[limits.MENU_ENTRIES :]
        items = checks.named_items([*choice, *beyond_the_form], prompt.items)
    modifier = before.modifier if correction.modifier is None else correction.modifier
    return checks.bonus_for(table.house, ability, aptitude, items, modifier)


def _stakes(
    table: Table, prompt: FixPrompt, correction: Correction
) -> tuple[StoredFoe | None, Stakes]:
    require_one_aim(correction.target, correction.difficulty)
    before, wound = prompt.roll.stakes, prompt.roll.target
    dangerous = before.dangerous if correction.dangerous is None else correction.dangerous
    if correction.difficulty:
        return None, Stakes(prompt.game.difficulty(correction.difficulty), dangerous, before.attack)

    by_id = {foe.id: foe for foe in prompt.targets}
    original = by_id.get(wound.foe) if wound else None
    if isinstance(correction.target, str):
        foe = foe_named(table, prompt.targets, correction.target)
    elif correction.target is None or (wound and correction.target == wound.foe):
        return original, replace(before, dangerous=dangerous)
    elif correction.target in by_id:
        foe = by_id[correction.target]
    else:
        raise Refusal("That foe has fallen since the form opened. Tap Fix again.")
    # The dice meet the foe as it stood then, so that later rolls keep their meaning.
    defense = before.difficulty if foe == original else prompt.roll.attempt.defenses.get(foe.id)
    safe = not dangerous if before.attack else correction.dangerous is False
    return foe, attack_stakes(defense or foe.state.health, foe.state, safe=safe)


def _move_wounds(
    table: Table, before: Wound | None, foe: StoredFoe | None, dealt: int
) -> tuple[Wound | None, Wound | None]:
    """The wound on the target as it is now, and the one taken back from a former target."""
    if before and foe and before.foe == foe.id:
        return _wound(table, foe, dealt, before.harm), None
    former = table.foes.get(before.foe) if before else None
    spared = _wound(table, former, 0, before.harm) if before and former else None
    return (_wound(table, foe, dealt, UNHARMED) if foe else None), spared


def _wound(table: Table, foe: StoredFoe, damage: int, instead_of: Harm) -> Wound:
    hurt = harm(foe.state.health, foe.state.max_health, damage, instead_of)
    state = replace(foe.state, health=hurt.left)
    if hurt.revived and (standing := table.foes.standing()):
        # A foe that gets up again joins the fight that is open now.
        state = replace(state, encounter=standing[0].state.encounter)
    table.foes.save(foe, state)
    return Wound(foe.id, foe.name, hurt, foe.state.removed)
