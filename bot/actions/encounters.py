"""Running an encounter: who stands, and what a GM does to them."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple

from msgspec.structs import replace

from bot.actions.awaited import awaited_in_fight, in_campaign
from bot.actions.context.reports import E_co, Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.health import amount_from, change_health, change_party_health, means_the_party
from rules import limits
from rules.events import EncounterEnded, Event, FoeEdited
from rules.play.foes import Foe, lined_up
from rules.play.health import Step, StepKind
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.text.cleaning import fold
from rules.text.matching import closest_fits, exactly, find, some_names
from storage.records.foes import Foes, StoredFoe
from storage.records.seats import Member


class FightReport(NamedTuple, Generic[E_co]):
    report: Report[E_co]
    standing: Sequence[StoredFoe]
    last_fallen: StoredFoe | None = None  # set when this action won the encounter
    awaited: Sequence[str] = ()


class Fight(NamedTuple):
    game: Ruleset
    standing: Sequence[StoredFoe]
    party: Sequence[Member]
    awaited: Sequence[str]


def require_foes(table: Table, standing: Sequence[StoredFoe]) -> None:
    if standing:
        return
    parent_id = table.caller.parent_id
    if parent_id and Foes(table.scope_at(parent_id)).standing():
        raise Refusal(
            "The fight is in this thread's channel, and a thread is a table of its own. Go there."
        )
    raise Refusal(
        "No foe stands here. A GM starts a fight with /encounter spawn; "
        "for a foe kept on paper, give /attack a difficulty."
    )


def step_foe(table: Table, foe: StoredFoe, kind: StepKind, amount: int) -> StoredFoe:
    """The one way that a foe's health moves, so that a Fix can replay all of it."""
    state = foe.state
    most = max(state.max_health, amount) if kind == "set" else state.max_health
    health = table.health.take(("foe", foe.id), Step(kind, amount, most), state.health)
    removed = state.removed or (kind == "set" and not health)
    table.foes.touch(foe.id, state)
    return table.foes.save(foe, replace(state, health=health, max_health=most, removed=removed))


def require_one_aim(target: str | int | None, difficulty: str | None) -> None:
    if target is not None and difficulty:
        raise Refusal("A foe's health is its difficulty. Give a target or a difficulty, not both.")


def foe_named(table: Table, foes: Sequence[StoredFoe], name: str | None) -> StoredFoe:
    """The named one of the foes, or the only one."""
    require_foes(table, foes)
    if name is None:
        if len(foes) > 1:
            raise Refusal(f"Choose a target: {some_names(foes, 'or')}.")
        return foes[0]
    if foe := exactly(name, foes):
        return foe
    # A blow meant for the Goblin that just fell must not land on the Hobgoblin.
    everyone = [*foes, *fallen_beside(table, foes[0])]
    meant = [foe for foe in everyone if fold(name) in (fold(foe.name), fold(foe.state.kind))]
    meant = meant or closest_fits(name, everyone)
    standing = [foe for foe in meant if foe in foes]
    if meant and not standing:
        raise Refusal(f"{meant[0].name} has fallen already. Choose {some_names(foes, 'or')}.")
    return find(name, standing or foes, "standing foe")


def fallen_beside(table: Table, foe: StoredFoe) -> list[StoredFoe]:
    return [
        each for each in table.foes.lately_fallen() if each.state.encounter == foe.state.encounter
    ]


def line_up(table: Table, newcomers: Sequence[Foe] = ()) -> list[StoredFoe]:
    """Stand any newcomers beside the foes already there, lettering twins."""
    standing = table.foes.standing()
    line = lined_up([*(foe.state for foe in standing), *newcomers])
    relettered = [table.foes.save(foe, state) for foe, state in zip(standing, line, strict=False)]
    return relettered + [table.foes.add(state) for state in line[len(standing) :]]


def after_blow(
    table: Table, report: Report[E_co], standing: Sequence[StoredFoe], struck: StoredFoe | None
) -> FightReport[E_co]:
    """The fight once one foe's state has changed."""
    foes = (struck if struck and foe.id == struck.id else foe for foe in standing)
    left = [foe for foe in foes if foe.state.standing]
    awaited = in_campaign(table, partial(awaited_in_fight, table, left))
    return FightReport(report, left, None if left else struck, awaited)


@reads(Right.ANYONE)
def show(table: Table) -> Fight:
    standing = table.foes.standing()
    awaited = [each.name for each in awaited_in_fight(table, standing)]
    return Fight(table.game, standing, table.seats.party(), awaited)


@writes(Right.GM)
def edit(table: Table, name: str, health: int) -> FightReport[FoeEdited]:
    limits.within(health, 0, limits.HEALTH, "A foe's health")
    standing = table.foes.standing()
    foe = foe_named(table, standing, name)
    edited = step_foe(table, foe, "set", health)
    report = table.record(FoeEdited(foe.id, foe.name, foe.state.health, health))
    return after_blow(table, report, standing, edited)


@writes(Right.GM)
def strike(table: Table, name: str, who: str, damage: str | None) -> FightReport[Event]:
    standing = table.foes.standing()
    foe = foe_named(table, standing, name)
    if not (damage or foe.state.attack):
        raise Refusal(f"{foe.name} has no attack score. Give the damage too.")
    character = None if means_the_party(table, who) else table.subject(who)
    amount = amount_from(table, damage or str(foe.state.attack))
    if character is None:
        return FightReport(change_party_health(table, "strike", amount, foe.name), standing)
    struck = change_health(table, character, "strike", amount, foe.name)
    return FightReport(table.record_seated(*struck), standing)


@writes(Right.GM)
def end(table: Table) -> Report[EncounterEnded]:
    if not (standing := table.foes.standing()):
        raise Refusal("No encounter is open here. Start one with /encounter spawn.")
    remove_foes(table, standing)
    return table.record(EncounterEnded(tuple(foe.name for foe in standing)))


def remove_foes(table: Table, standing: Sequence[StoredFoe]) -> None:
    """The fallen too, or a Fix could raise one in a fight that is over."""
    for foe in (*fallen_beside(table, standing[0]), *standing) if standing else ():
        table.foes.save(foe, replace(foe.state, removed=True))
