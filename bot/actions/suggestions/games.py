"""The rulesets, and the parts of the one in play."""

from collections.abc import Iterable
from itertools import islice

from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads
from bot.actions.suggestions.narrowing import Suggestion, Suggestions, Typing, continuing, matching
from rules.rulesets.file import DEFAULT_WORD
from rules.sheets.builds import RANDOM, builds, choices, describe
from rules.sheets.edits import numbers
from rules.text.cleaning import fold

_MOST_BUILDS_SEARCHED = 500
_RANDOM = Suggestion(RANDOM, "let the dice choose")


@reads(Right.ANYWHERE)
def difficulties(table: Table, typing: Typing) -> Suggestions:
    if typing.text.strip().isdecimal():
        return [Suggestion(typing.text.strip())]
    return matching(typing, (Suggestion(d.name, str(d.score)) for d in table.game.difficulties))


@reads(Right.ANYONE)
def abilities(table: Table, typing: Typing) -> Suggestions:
    return matching(typing, (Suggestion(a.name, a.about) for a in table.game.abilities))


@reads(Right.ANYONE)
def starts(table: Table, typing: Typing) -> Suggestions:
    game, asked = table.game, choices(table.game)
    found = [it for each in asked for it in islice(builds(game, each), _MOST_BUILDS_SEARCHED)]
    if len(asked) > 1:
        return continuing(typing, found, [_RANDOM])
    return matching(typing, [_RANDOM, *(Suggestion(it.name, describe(game, it)) for it in found)])


@reads(Right.ANYONE)
def starting_gear(table: Table, typing: Typing) -> Suggestions:
    gear = table.game.gear
    choices = gear.choices if gear.choose else ()
    return continuing(typing, choices, [_RANDOM])


@reads(Right.ANYONE)
def loot_categories(table: Table, typing: Typing) -> Suggestions:
    return matching(typing, (Suggestion(category.name) for category in table.game.loot))


@reads(Right.ANYONE)
def sheet_fields(table: Table, typing: Typing) -> Suggestions:
    return matching(typing, (Suggestion(field.name) for field in numbers(table.game)))


@reads(Right.ANYONE)
def rulesets(table: Table, typing: Typing) -> Suggestions:
    return _rulesets(typing, table.rulesets.available())


@reads(Right.ANYONE)
def rulesets_or_default(table: Table, typing: Typing) -> Suggestions:
    default = (DEFAULT_WORD, "with here: follow the server again")
    return _rulesets(typing, [*table.rulesets.available(), default])


@reads(Right.ANYONE)
def uploaded_rulesets(table: Table, typing: Typing) -> Suggestions:
    return _rulesets(typing, table.rulesets.uploaded())


def _rulesets(typing: Typing, games: Iterable[tuple[str, str]]) -> Suggestions:
    options = (Suggestion(*game) for game in games)
    return [option for option in options if fold(typing.text) in fold(option.label)]
