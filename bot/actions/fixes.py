"""Fix: loading what a roll touched, and saving how `rejudge` leaves it."""

import dataclasses
from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.awaited import require_only_answer
from bot.actions.context.delving import DECIDED_A_HAZARD
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.encounters import FightReport, foe_named, line_up
from rules.events import Fixed, Rolled
from rules.ids import EntryId, FoeId
from rules.play.fixes import Correction, Opponent, Scene, rejudge
from rules.play.foes import Foe
from rules.play.health import History, Step
from rules.play.rolls import Roll, Wound
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import Sheet
from storage.records.characters import Character
from storage.records.foes import StoredFoe
from storage.records.health_steps import Creature
from storage.records.journal import Audience


class FixPrompt(NamedTuple):
    """A roll as it was last judged, and what it could be changed to."""

    game: Ruleset
    roll_id: EntryId
    roll: Roll
    note: str
    audience: Audience
    character: Character
    targets: Sequence[StoredFoe]
    decided_more: bool  # than health


@reads(Right.GM)
def prepare(table: Table, roll_id: EntryId | None) -> FixPrompt:
    return _prompt(table, roll_id)


@writes(Right.GM)
def fix(
    table: Table, roll_id: EntryId | None, correction: Correction, target: str | FoeId | None
) -> FightReport[Fixed]:
    return _fix(table, _prompt(table, roll_id), correction, target)


@writes(Right.GM)
def fix_as_ticked(
    table: Table, roll_id: EntryId, correction: Correction, target: FoeId | None, most_offered: int
) -> FightReport[Fixed]:
    """Counted items that the form had no room for stay counted."""
    prompt = _prompt(table, roll_id)
    items = [*(correction.items or ()), *prompt.roll.bonus.items[most_offered:]]
    return _fix(table, prompt, correction._replace(items=items), target)


def _fix(
    table: Table, prompt: FixPrompt, correction: Correction, target: str | FoeId | None
) -> FightReport[Fixed]:
    scene = _scene(table, prompt, target)
    rolled, spared = rejudge(table.rules, scene, correction, table.die)
    if prompt.audience == "gms" and (rolled.stakes.dangerous or rolled.target):
        raise Refusal("A hidden roll cannot be dangerous or hit a foe, as health is public.")
    if prompt.decided_more and rolled.verdict.success != prompt.roll.verdict.success:
        raise Refusal(
            "That roll also decided a delve's loot, alarm or a staked item, which a Fix cannot "
            "move. Take it back with /undo, and try that hazard again."
        )
    was_standing = table.foes.standing()
    _save_wound(table, spared, 0)
    struck = _save_wound(table, rolled.target, rolled.verdict.dealt)
    standing = line_up(table)

    character, sheet = prompt.character, prompt.character.sheet
    step = Step("damage", rolled.verdict.suffered, sheet.max_health)
    table.health.take(("character", character.id), step, sheet.health)
    table.characters.touch(character.id, sheet)
    character = table.characters.save(character, replace(sheet, health=rolled.harm.left))
    event = Fixed(character.id, prompt.roll_id, rolled, spared, correction.cancel)
    report = dataclasses.replace(
        table.record(event, character, audience=prompt.audience), note=prompt.note
    )
    return FightReport(report, standing, struck if was_standing and not standing else None)


def _prompt(table: Table, roll_id: EntryId | None) -> FixPrompt:
    entry = table.journal.newest_of(Rolled) if roll_id is None else table.journal.get(roll_id)
    if entry is None:
        gone = "There is no roll at this table yet." if roll_id is None else "That is gone."
        raise Refusal(f"{gone} See what happened here with /log.")
    if entry.status == "undone":
        raise Refusal("That roll was undone, so there is nothing to fix. Roll it again.")
    event = (table.journal.newest_fix(entry.id) or entry).event
    if not isinstance(event, Rolled | Fixed):
        raise Refusal("That roll was erased. Set health with /char heal or /encounter edit.")
    rolled, targets = event.roll, dict(table.foes.standing())
    for foe_id in (*rolled.attempt.defenses, *([rolled.target.foe] if rolled.target else [])):
        if foe_id not in targets and (state := table.foes.state(foe_id)):
            targets[foe_id] = state
    character = table.subject(event.character)
    require_only_answer(table, entry, character)
    return FixPrompt(
        table.game,
        entry.id,
        rolled,
        entry.note,
        entry.audience,
        character,
        list(starmap(StoredFoe, sorted(targets.items()))),
        (entry.once or "").startswith(DECIDED_A_HAZARD),
    )


def _scene(table: Table, prompt: FixPrompt, target: str | FoeId | None) -> Scene:
    def history(creature: Creature, now: Sheet | Foe) -> History:
        return History(now.health, now.max_health, table.health.since(creature, prompt.roll_id))

    def opponent(foe_id: FoeId | None) -> Opponent | None:
        if foe_id is None or (foe := dict(prompt.targets).get(foe_id)) is None:
            return None
        return Opponent(foe_id, foe, history(("foe", foe_id), foe))

    former = aimed = opponent(prompt.roll.target.foe if prompt.roll.target else None)
    foe_id = _foe_named(table, prompt, target) if isinstance(target, str) else target
    is_another = foe_id is not None and not (former and former.id == foe_id)
    if is_another and (aimed := opponent(foe_id)) is None:
        raise Refusal("That foe has left the fight since the form opened. Tap Fix again.")
    sheet = prompt.character.sheet
    own = history(("character", prompt.character.id), sheet)
    return Scene(prompt.roll_id, prompt.roll, sheet, own, former, aimed)


def _foe_named(table: Table, prompt: FixPrompt, name: str) -> FoeId:
    """Of two with one name, the one that stood at the time."""
    then_first = sorted(prompt.targets, key=lambda foe: foe.id not in prompt.roll.attempt.defenses)
    return foe_named(table, then_first, name).id


def _save_wound(table: Table, wound: Wound | None, damage: int) -> StoredFoe | None:
    if wound is None or (foe := table.foes.get(wound.foe)) is None:
        return None
    table.health.take(
        ("foe", foe.id), Step("damage", damage, foe.state.max_health), foe.state.health
    )
    table.foes.touch(foe.id, foe.state)
    state = replace(foe.state, health=wound.harm.left)
    if wound.harm.revived and (standing := table.foes.standing()):
        # A foe that gets up again joins the fight that is open now.
        state = replace(state, encounter=standing[0].state.encounter)
    return table.foes.save(foe, state)
