"""Foes and monsters, and what a GM has prepared."""

from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads
from bot.actions.preparations import random_tables
from bot.actions.suggestions.narrowing import Suggestion, Suggestions, Typing, continuing, matching
from rules.events import Rolled
from rules.play.tables import monster_choices
from rules.rulesets.schema import Monster
from rules.text.matching import Named
from storage.records.preparations import Prepared


@reads(Right.ANYONE)
def foes(table: Table, typing: Typing) -> Suggestions:
    standing = table.foes.standing()
    options = (Suggestion(f.name, f"{f.state.health}/{f.state.max_health}") for f in standing)
    return matching(typing, options)


@reads(Right.ANYONE)
def targets_of_latest_roll(table: Table, typing: Typing) -> Suggestions:
    entry = table.journal.newest_of(Rolled)
    then = entry.event.roll.attempt.defenses if entry and isinstance(entry.event, Rolled) else {}
    foes = filter(None, [*map(table.foes.get, then), *table.foes.standing()])
    return matching(typing, dict.fromkeys(Suggestion(foe.name) for foe in foes))


@reads(Right.ANYONE)
def monsters(table: Table, typing: Typing) -> Suggestions:
    def detail(choice: Named) -> str:
        if isinstance(choice, Prepared):
            return choice.state.lines[0]
        return f"health {choice.health}" if isinstance(choice, Monster) else "at random"

    prepared = table.preparations.all("fight") if table.rights.is_gm else []
    options: list[Named] = [*prepared, *monster_choices(table.game)]
    found = [Suggestion(each.name, detail(each)) for each in matching(typing, options)]
    return found or _listed_monsters(table, typing)


@reads(Right.GM)
def listed_monsters(table: Table, typing: Typing) -> Suggestions:
    return _listed_monsters(table, typing)


def _listed_monsters(table: Table, typing: Typing) -> Suggestions:
    return continuing(typing, monster_choices(table.game), [])


@reads(Right.GM)
def prepared_fights(table: Table, typing: Typing) -> Suggestions:
    fights = table.preparations.all("fight")
    return matching(typing, (Suggestion(each.name, each.state.lines[0]) for each in fights))


@reads(Right.GM)
def own_random_tables(table: Table, typing: Typing) -> Suggestions:
    return matching(typing, (Suggestion(each.name) for each in table.preparations.all("random")))


@reads(Right.ANYONE)
def any_random_tables(table: Table, typing: Typing) -> Suggestions:
    return matching(typing, (Suggestion(each.name) for each in random_tables(table)))
