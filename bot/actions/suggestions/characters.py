"""Characters, and their trackers."""

from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads
from bot.actions.health import EVERYONE
from bot.actions.suggestions.narrowing import Suggestion, Suggestions, Typing, continuing, matching
from rules.rulesets.trackers import with_standard
from rules.sheets.sheet import trackers_of

_EVERYONE = Suggestion(EVERYONE, "the whole party")


@reads(Right.ANYONE)
def any_characters(table: Table, typing: Typing) -> Suggestions:
    return _characters(table, typing, own=False)


@reads(Right.ANYONE)
def playable_characters(table: Table, typing: Typing) -> Suggestions:
    return _characters(table, typing, own=not table.rights.is_gm)


@reads(Right.ANYONE)
def actors(table: Table, typing: Typing) -> Suggestions:
    party = (member.character for member in table.seats.party())
    allies = matching(typing, (Suggestion(each.name) for each in party if each.sheet.ally))
    return list(dict.fromkeys([*_characters(table, typing, own=not table.rights.is_gm), *allies]))


@reads(Right.ANYONE)
def characters_or_party(table: Table, typing: Typing) -> Suggestions:
    everyone = matching(typing, [_EVERYONE] if table.rights.is_gm else [])
    return [*everyone, *_characters(table, typing, own=not table.rights.is_gm)]


@reads(Right.ANYONE)
def attendees(table: Table, typing: Typing) -> Suggestions:
    return continuing(typing, [member.character for member in table.seats.party()], [_EVERYONE])


@reads(Right.ANYONE)
def trackers(table: Table, typing: Typing) -> Suggestions:
    character = table.look_up(typing.character) if typing.character else table.played()
    own = trackers_of(table.game, character.sheet) if character else ()
    shared = table.trackers.all() if table.rights.is_gm and not typing.character else ()
    return matching(typing, (Suggestion(each.name) for each in with_standard(shared, own)))


def _characters(table: Table, typing: Typing, *, own: bool) -> Suggestions:
    found = table.characters.search(typing.text, table.caller.user_id, typing.most, own=own)
    return [Suggestion(listing.name) for listing in found]
