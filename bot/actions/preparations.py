"""What a GM keeps ready: fights, and random tables."""

import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.actions.context.caller import Caller
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import at_length, reads, reads_at_length, steps, writes
from bot.actions.spawning import risk_against
from rules import limits
from rules.dice.random_tables import RandomEntry, check_table, outcomes, roll_table
from rules.events import PreparationChanged, RandomRolled
from rules.play.foes import Foe, lined_up
from rules.play.line_ups import as_foes, read_line_up, roll_line_up
from rules.play.risk import Risk
from rules.play.tables import monster_choices
from rules.refusal import Refusal
from rules.rulesets.schema import RandomTable
from rules.text.cleaning import clean_name, excerpt, fold, one_line
from rules.text.english import counted
from rules.text.matching import exactly, find
from storage.records.preparations import Preparation, PreparationKind, Prepared

_NOUNS: dict[PreparationKind, str] = {"fight": "prepared fight", "random": "random table"}


class PreparedFight(NamedTuple):
    report: Report[PreparationChanged]
    foes: Sequence[Foe]
    is_sample: bool  # some are rolled when it is spawned
    risk: Risk | None = None


class TableDraft(NamedTuple):
    name: str
    lines: Sequence[str]


@steps(Right.GM)
async def prepare_fight(caller: Caller, name: str, foes: str) -> PreparedFight:
    fight = await _keep_fight(name, foes).run(caller)
    return fight._replace(
        risk=await reads_at_length(Right.GM)(risk_against)(fight.foes).run(caller)
    )


@writes(Right.GM)
def _keep_fight(table: Table, name: str, foes: str) -> PreparedFight:
    if exactly(name, monster_choices(table.game)):
        raise Refusal(f"“{excerpt(name)}” spawns from the book. Give the fight another name.")
    sample = partial(random.Random(0).randint, 1)
    rolls = roll_line_up(table.game, sample, read_line_up(table.game, foes))
    report = _keep(table, "fight", Preparation(clean_name(name), (one_line(foes),)))
    line = lined_up(as_foes(monster for _, monster in rolls))
    return PreparedFight(report, line, any(throws for throws, _ in rolls))


@reads(Right.GM)
def draft_table(table: Table, name: str = "") -> TableDraft:
    """Adding a table that is there already opens it for editing."""
    old = exactly(name, table.preparations.all("random"))
    return (
        TableDraft(old.name, old.state.lines) if old else TableDraft(name and clean_name(name), ())
    )


@steps(Right.GM)
async def add_table(
    caller: Caller, name: str, entries: str
) -> tuple[Report[PreparationChanged], list[RandomEntry]]:
    lines = tuple(filter(None, map(one_line, entries.splitlines())))
    await at_length(caller, lambda _db: check_table(lines))
    keep = writes(Right.GM)(_keep)("random", Preparation(clean_name(name), lines))
    return await keep.run(caller), outcomes(lines)


@writes(Right.GM)
def remove(table: Table, kind: PreparationKind, name: str) -> Report[PreparationChanged]:
    old = find(name, table.preparations.all(kind), _NOUNS[kind])
    table.preparations.change(old.id, old.state, None)
    event = PreparationChanged(kind, removed=True)
    return table.record(event, note=old.name, audience="gms", note_by=old.author_id)


@writes(Right.ANYONE)
def roll_random(table: Table, name: str) -> Report[RandomRolled]:
    found = find(name, random_tables(table), "random table")
    throw, text = roll_table(
        found.state.lines if isinstance(found, Prepared) else found.entries, table.die
    )
    author_id = found.author_id if isinstance(found, Prepared) else None
    return table.record(RandomRolled(throw), note=f"{found.name}: {text}", note_by=author_id)


def random_tables(table: Table) -> list[Prepared | RandomTable]:
    """A GM's own takes the place of the game's table of that name."""
    tables: list[Prepared | RandomTable] = [*table.game.random, *table.preparations.all("random")]
    return list({fold(each.name): each for each in tables}.values())


def _keep(table: Table, kind: PreparationKind, new: Preparation) -> Report[PreparationChanged]:
    """One that is replaced gets a new record, since the words are now this author's."""
    kept = table.preparations.all(kind)
    if old := exactly(new.name, kept):
        table.preparations.change(old.id, old.state, None)
    elif len(kept) >= limits.PREPARATIONS:
        raise Refusal(
            f"There is room for {counted(limits.PREPARATIONS, _NOUNS[kind])}. Remove one first."
        )
    table.preparations.add(kind, table.caller.user_id, new)
    event = PreparationChanged(kind, replaced=old is not None)
    return table.record(event, note=new.name, audience="gms")
