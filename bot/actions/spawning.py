"""Bringing foes in: from the book, from a list, from a prepared fight, or sized to the party."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.campaigns import offers_claim
from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads_at_length, steps, writes
from bot.actions.encounters import FightReport, line_up
from bot.actions.health import living_party
from rules import limits
from rules.events import Arrival, Spawned
from rules.play.foes import Foe, lined_up
from rules.play.line_ups import Wanted, as_foes, has_numbers, read_line_up, roll_line_up
from rules.play.risk import Danger, Fighter, Risk, fighter, risk, sized
from rules.play.tables import RolledMonsters
from rules.refusal import Refusal
from rules.text.matching import exactly


class SpawnOptions(NamedTuple):
    number: int | None = None
    monster: str | None = None
    difficulty: str | None = None
    danger: Danger | None = None


class SpawnReport(NamedTuple):
    fight: FightReport[Spawned]
    has_risk: bool  # it was a list or was sized, so the card gives its risk
    risk: Risk | None = None


class _Sizing(NamedTuple):
    rolls: RolledMonsters
    foes: list[Foe]


@steps(Right.GM)
async def spawn(caller: Caller, options: SpawnOptions) -> SpawnReport:
    """Sizing and risk take long, so they are read apart from the write."""
    sizing = await _size(options, options.danger).run(caller) if options.danger else None
    spawned = await _spawn(options, sizing).run(caller)
    return spawned._replace(risk=await _risk_now().run(caller)) if spawned.has_risk else spawned


def risk_against(table: Table, foes: Sequence[Foe]) -> Risk | None:
    party = _fighters(table)
    return risk(table.rules.house, party, foes) if party and foes else None


@writes(Right.GM)
def _spawn(table: Table, options: SpawnOptions, sizing: _Sizing | None) -> SpawnReport:
    wanted = [] if sizing else _wanted(table, options)
    rolls = sizing.rolls if sizing else roll_line_up(table.game, table.die, wanted)
    already, offer = table.foes.standing(), offers_claim(table)
    encounter = already[0].state.encounter if already else table.caller.interaction_id
    foes = sizing.foes if sizing else as_foes(monster for _, monster in rolls)
    line = line_up(table, [replace(foe, encounter=encounter) for foe in foes])
    arrivals = tuple(
        Arrival(foe.name, throws, foe.state.health - monster.health, monster.about)
        for foe, (throws, monster) in zip(line[-len(foes) :], rolls, strict=True)
    )
    report = dataclasses.replace(table.record(Spawned(arrivals)), offers_claim=offer)
    is_list = len(wanted) > 1 or (
        bool(options.monster) and not options.difficulty and any(each.health for each in wanted)
    )
    return SpawnReport(FightReport(report, line), bool(sizing) or is_list)


@reads_at_length(Right.GM)
def _size(table: Table, options: SpawnOptions, danger: Danger) -> _Sizing:
    living_party(table)
    party, standing = _fighters(table), [foe.state for foe in table.foes.standing()]
    room = max(1, limits.STANDING_FOES - len(standing))
    wanted = _wanted(table, options, usual_number=min(len(party), room))
    if any(each.health for each in wanted):
        raise Refusal("A danger sets the foes' health. Leave out either it, or the health.")
    rolls = roll_line_up(table.game, table.die, wanted)
    by_the_book = as_foes(monster for _, monster in rolls)
    lined_up([*standing, *by_the_book])  # too many are refused before the long part
    return _Sizing(rolls, sized(table.rules.house, party, standing, by_the_book, danger))


@reads_at_length(Right.GM)
def _risk_now(table: Table) -> Risk | None:
    return risk_against(table, [foe.state for foe in table.foes.standing()])


def _fighters(table: Table) -> list[Fighter]:
    sheets = (member.character.sheet for member in table.seats.party())
    return [fighter(table.rules, sheet) for sheet in sheets if not sheet.dead]


def _wanted(table: Table, options: SpawnOptions, usual_number: int = 1) -> list[Wanted]:
    text, number = options.monster, options.number
    if number is not None:
        limits.within(number, 1, limits.STANDING_FOES, "The number of foes")
    if options.difficulty:
        if text and has_numbers(text):
            raise Refusal("Give a foe's health once: as H14 after its name, or as difficulty.")
        return [Wanted(text, number or 1, table.game.difficulty(options.difficulty))]
    if not text:
        return [Wanted(None, number or usual_number)]
    prepared = exactly(text, table.preparations.all("fight"))
    wanted = read_line_up(table.game, prepared.state.lines[0] if prepared else text)
    if len(wanted) == 1 and wanted[0].number == 1:
        return [wanted[0]._replace(number=number or usual_number)]
    if number not in (None, 1):
        raise Refusal("That list has its own numbers. Leave count out.")
    return wanted
