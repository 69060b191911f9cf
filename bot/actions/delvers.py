"""Who goes on a delve: starting one, and joining it."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.characters import require_room
from bot.actions.context.delving import DelveView
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import writes
from bot.actions.delves import DELVE_IS_OVER
from bot.actions.loot import unlooted
from bot.actions.on_delve import delves_of
from rules import limits
from rules.delves.delve import Delve, Delver, Patron
from rules.delves.rooms import fork, random_name
from rules.events import Delved
from rules.ids import FoeId
from rules.play.risk import Danger, fighter
from rules.refusal import Refusal
from rules.sheets.creation import new_sheet
from rules.sheets.sheet import Stance
from storage.records.characters import Character


class UnderWay(NamedTuple):
    view: DelveView
    unlooted: FoeId | None  # one of this room's fallen
    to_outside_gm: bool


class Joined(NamedTuple):
    report: Report[Delved]
    stayed: str  # whom they play, if that one belongs to a GM's game


@writes(Right.ANYONE)
def start(table: Table, rooms: int, danger: Danger) -> Joined | UnderWay:
    """With one under way here, it shows that instead."""
    if view := table.delve_view():
        outside_gm = table.rights.is_gm and not view.member_of(table.caller.user_id)
        return UnderWay(view, unlooted(table, view.delve.foes), outside_gm)
    if table.campaign and not table.rights.is_gm:
        raise Refusal("This table is someone else's campaign. Delve in another channel, or a DM.")
    if table.foes.standing():
        raise Refusal("A fight is open here. Finish it first, or delve in another channel.")
    limits.within(rooms, limits.FEWEST_ROOMS, limits.MOST_ROOMS, "The number of rooms")
    caller = table.caller
    own = tuple(each.id for each in table.campaigns.all() if caller.user_id in each.gm_ids)
    patron = Patron(caller.is_admin, table.rights.is_servers_gm, own)
    began = caller.interaction_id
    delve = Delve(began, began, caller.now, rooms, danger, patron, (), thread_of=caller.parent_id)
    return _bring(table, replace(delve, ways=fork(table.game, table.die, delve)), began=True)


@writes(Right.ANYONE)
def join(table: Table, began_by: int) -> Joined:
    view = table.delve_view()
    if view is None or view.delve.began_by != began_by:
        raise Refusal(DELVE_IS_OVER)
    if view.delve.at_the_boss:
        raise Refusal("The party has reached the boss, so it is too late to join this one.")
    if own := [each for each in view.living if each.owner_id == table.caller.user_id]:
        raise Refusal(f"You are on this delve already, as {own[0].name}.")
    if len(view.living) >= limits.DELVERS or len(view.party) >= 2 * limits.DELVERS:
        raise Refusal(f"A delve takes up to {limits.DELVERS} at once. Start another in a thread.")
    return _bring(table, view.delve, began=False)


def _bring(table: Table, delve: Delve, *, began: bool) -> Joined:
    user_id, played = table.caller.user_id, table.played()
    own = [it for it in (played, *table.characters.owned(user_id)) if it and it.owner_id == user_id]
    busy = delves_of(table, user_id)
    free = [it for it in own if not (it.sheet.dead or it.sheet.ally or it.id in busy)]
    known = next((it for it in free if _may_come(delve.patron, it)), None)
    character = known or _random_character(table)
    delver = Delver(character.id, fighter(table.rules, character.sheet).bonus.total)
    others = (each for each in delve.delvers if each.character != character.id)
    table.delves.keep(replace(delve, delvers=(*others, delver), moved_at=table.caller.now))
    report = table.record_play(Delved(character.id, is_new=not known, began=began), character)
    return Joined(report, played.name if played and played in free and played != known else "")


def _may_come(patron: Patron, character: Character) -> bool:
    """A GM's players gain nothing behind that GM's back."""
    if character.home:
        return patron.of_everyone or character.home in patron.campaigns
    return character.sheet.sessions <= character.sheet.delves or patron.of_the_homeless


def _random_character(table: Table) -> Character:
    require_room(table, table.caller.user_id)
    name = random_name(table.game, table.die, table.characters.named)
    sheet, _ = new_sheet(table.game, table.die, name, (), ())
    return table.characters.add(table.caller.user_id, replace(sheet, stance=Stance()))
