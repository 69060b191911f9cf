"""The steps of a delve, each made of the actions that a GM would use."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.caller import Caller
from bot.actions.context.delving import DECIDED_A_HAZARD, DelveView
from bot.actions.context.reports import Cast, Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, reads_at_length, steps, writes
from bot.actions.encounters import line_up, remove_foes
from bot.actions.health import rest_one, together
from bot.actions.items import part_with
from bot.actions.levels import count_session
from bot.actions.loot import roll_onto_pile
from bot.actions.on_delve import delves_of, require_not_delving
from bot.actions.rolls import record_roll
from bot.actions.sessions import cast_of, recap_of
from rules.chance import draw
from rules.delves.delve import Delve
from rules.delves.foes import ALARM_FOR_FLEEING, foes_of
from rules.delves.rooms import fork
from rules.events import DelveEnded, Fled, HealthChanged, PartyHealthChanged, Rolled, RoomEntered
from rules.ids import EntryId
from rules.play.checks import Intent, Stakes
from rules.play.line_ups import as_foes
from rules.play.recap import Recap
from rules.play.rolls import resolve
from rules.play.tables import Find
from rules.refusal import Refusal
from rules.rulesets.schema import Room
from rules.sheets.items import countable
from rules.sheets.sheet import Sheet
from rules.sheets.typed_items import named_items
from rules.text.cleaning import fold
from storage.records.characters import Character
from storage.records.foes import StoredFoe
from storage.records.journal import entry_of

DELVE_IS_OVER = "That delve is over, or shelved with its game. Start another with /delve."
_NOT_A_MEMBER = "You are not on this delve. Tap Join, which /delve shows."
_NO_HAZARD = "Nothing bars the way. Go on with /delve."
_FIND_ROLLS = 2
_HOARD_ROLLS = 3


class Met(NamedTuple):
    report: Report[Rolled]
    room: Room


class Ending(NamedTuple):
    report: Report[DelveEnded]
    delve: Delve
    survivors: Sequence[Sheet]
    recap: Recap
    cast: Cast


@writes(Right.ANYONE)
def go(table: Table, mark: int, side: int) -> Report[RoomEntered]:
    view, _ = _current(table, mark)
    delve = view.delve
    if view.standing or delve.hazard or side not in range(len(delve.ways)):
        raise Refusal("The way on is not open. See what bars it with /delve.")
    way, foes, finds = delve.ways[side], list[StoredFoe](), tuple[Find, ...]()
    if way.room.kind in ("fight", "boss"):
        living = {each.id for each in view.living}
        mights = [each.might for each in delve.delvers if each.character in living]
        monsters = foes_of(table.game, table.die, delve, way, mights)
        arrivals = as_foes(monsters, table.caller.interaction_id)
        foes = line_up(table, [replace(each, loot=1 + way.rich) for each in arrivals])
    if way.room.kind == "find":
        finds = roll_onto_pile(table, _FIND_ROLLS)
    delve = replace(
        delve,
        trail=(*delve.trail, way.room.kind),
        seen=(*delve.seen, *(each.room.hint for each in delve.ways)),
        here=way,
        foes=tuple(each.id for each in foes),
        settled=False,
    )
    ways = () if delve.at_the_boss else fork(table.game, table.die, delve)
    _move(table, replace(delve, ways=ways))
    return table.record(RoomEntered(way.room.text, tuple(each.name for each in foes), finds))


@reads(Right.ANYONE)
def prepare_to_meet(table: Table, mark: int) -> tuple[DelveView, Character]:
    view, member = _current(table, mark)
    if not view.delve.hazard:
        raise Refusal(_NO_HAZARD)
    return view, member


@writes(Right.ANYONE)
def meet(table: Table, mark: int, place: int, item: str | None = None) -> Met:
    """One member's roll decides it for all. An item adds its bonus, and is lost if they fail."""
    view, member = _current(table, mark)
    delve, room = view.delve, view.delve.hazard
    if room is None or place not in range(len(room.means)):
        raise Refusal(_NO_HAZARD)
    means = room.means[place]
    items = named_items(table.game, [item] if item else (), member.sheet.items)
    stakes = Stakes(means.difficulty, dangerous=room.kind == "trap")
    rolled = resolve(
        table.rules, member.sheet, Intent(fold(means.ability), items), stakes, table.die
    )
    failed, is_obstacle = not rolled.verdict.success, room.kind == "obstacle"
    if failed and items:
        member, _ = part_with(table, member, items[0].name, 1)
    finds = roll_onto_pile(table, 1) if is_obstacle and not failed else ()
    _move(table, replace(delve, settled=True, alarm=delve.alarm + (is_obstacle and failed)))
    broken = items[0].name if failed and items else ""
    once = f"{DECIDED_A_HAZARD}{table.caller.interaction_id}" if is_obstacle or items else None
    return Met(record_roll(table, member, rolled, once=once, finds=finds, lost=broken), room)


@writes(Right.ANYONE)
def rest(table: Table, mark: int) -> Report[PartyHealthChanged]:
    view, _ = _current(table, mark)
    if view.standing or not view.delve.offers_rest:
        raise Refusal("There is no rest to be had here. Go on with /delve.")
    rested = together(rest_one(table, each) for each in view.living)
    _move(table, replace(view.delve, settled=True, alarm=view.delve.alarm + 1))
    return table.record(rested)


@writes(Right.ANYONE)
def flee(table: Table, mark: int) -> Report[Fled]:
    view, member = _current(table, mark)
    if not view.own_foes:
        raise Refusal("There is nothing left to flee from. Go on with /delve.")
    dropped = ""
    if carried := countable(table.game, member.sheet.items):
        dropped = draw(table.die, carried)[1].name
        member, _ = part_with(table, member, dropped, 1)
    remove_foes(table, view.own_foes)
    _move(table, replace(view.delve, alarm=view.delve.alarm + ALARM_FOR_FLEEING))
    return table.record_play(Fled(member.id, dropped), member)


@steps(Right.ANYONE)
async def leave(caller: Caller, mark: int) -> Ending:
    return await _with_recap(*await _leave(mark).run(caller)).run(caller)


@writes(Right.ANYONE)
def _leave(table: Table, mark: int) -> tuple[Report[DelveEnded], Delve]:
    view = _marked(table, mark)
    user_id = table.caller.user_id
    is_member = any(each.owner_id == user_id for each in view.living)
    if view.living and not (table.rights.is_gm or view.living_member_of(user_id)):
        raise Refusal(_NOT_A_MEMBER)
    if is_member and view.fighting:
        raise Refusal("Foes bar the way out. Fight on, or tap Flee.")
    won = view.boss_felled and bool(view.living)
    remove_foes(table, view.own_foes)
    earned = count_session(table, view.living, delved=True) if won else ()
    rich = bool(view.delve.here and view.delve.here.rich)
    finds = roll_onto_pile(table, _HOARD_ROLLS * (1 + rich)) if won else ()
    table.delves.keep(None)
    ended = DelveEnded(tuple(each.id for each in view.living), won, finds, earned)
    return table.record(ended), view.delve


@reads_at_length(Right.ANYONE)
def _with_recap(table: Table, report: Report[DelveEnded], delve: Delve) -> Ending:
    began = entry_of(table.connection, delve.began_by) or 0
    story = recap_of(table.journal.between(began, report.entry_id))
    survivors = list(filter(None, map(table.characters.state, report.event.party)))
    return Ending(report, delve, survivors, story, cast_of(table, story, delve.members))


@writes(Right.PLAY)
def rest_afterwards(table: Table, ending_id: EntryId) -> Report[HealthChanged]:
    ending = table.journal.get(ending_id)
    party = filter(None, map(table.characters.get, ending.event.characters if ending else ()))
    own = next((each for each in party if each.owner_id == table.caller.user_id), None)
    if own is None:
        raise Refusal("No character of yours came out of that delve. Use /char rest.")
    require_not_delving(table, "rest", own)
    return table.record_play(*rest_one(table, own))


def _marked(table: Table, mark: int) -> DelveView:
    if (view := table.delve_view()) is None:
        raise Refusal(DELVE_IS_OVER)
    if view.delve.mark != mark:
        raise Refusal("The party has moved on since that card. Use the newest, or /delve.")
    return view


def _current(table: Table, mark: int) -> tuple[DelveView, Character]:
    """The delve, and the caller's member of it."""
    view = _marked(table, mark)
    if (member := view.living_member_of(table.caller.user_id)) is None:
        raise Refusal(_NOT_A_MEMBER)
    for each in view.living:
        newest = delves_of(table, each.owner_id).get(each.id, view.delve)
        if newest.began_by != view.delve.began_by:
            raise Refusal(f"{each.name} has gone on another delve since. End one of the two.")
    return view, member


def _move(table: Table, delve: Delve) -> None:
    table.delves.keep(replace(delve, mark=table.caller.interaction_id, moved_at=table.caller.now))
