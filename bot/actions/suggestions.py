"""What autocomplete offers, from the table's game and its live state."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import reads, steps
from bot.actions.dice import REFUSED, UNDERSTOOD, saved_rolls_of, understand, without_verdict
from bot.actions.health import EVERYONE
from bot.actions.preparations import random_tables
from rules.events import Rolled
from rules.play.tables import monster_choices
from rules.refusal import Refusal
from rules.rulesets.file import DEFAULT_WORD
from rules.rulesets.schema import Monster, Ruleset
from rules.rulesets.trackers import with_standard
from rules.sheets.builds import RANDOM, builds, choices, describe
from rules.sheets.edits import numbers
from rules.sheets.items import Item, Items, countable, item_of
from rules.sheets.sheet import trackers_of
from rules.sheets.typed_items import NO_ITEMS, TAGGED_ITEMS
from rules.text.cleaning import fold, plain_letters
from rules.text.lists import split_list
from rules.text.matching import LABEL_MARK, Named, without_label

_DICE_EXAMPLES = ("2d6", "2d6+2 vs 10", "d20", "d66", "4d6kh3", "3d6!", "6#4d6kh3")
_LONGEST_DICE_IN_A_LABEL = 45
_MOST_BUILDS_SEARCHED = 500


class Typing(NamedTuple):
    text: str
    most: int  # how many suggestions can be shown
    character: str | None  # the command's `character` option, if it is filled in


class Suggestion(NamedTuple):
    name: str
    detail: str = ""
    own_label: str = ""

    @property
    def label(self) -> str:
        detail = f"{LABEL_MARK}{self.detail}" if self.detail else ""
        return self.own_label or self.name + detail


Suggestions = Sequence[Suggestion]

_RANDOM = Suggestion(RANDOM, "let the dice choose")
_EVERYONE = Suggestion(EVERYONE, "the whole party")
_ITEM_WORDS = (
    Suggestion(TAGGED_ITEMS, "those with the right tag"),
    Suggestion(NO_ITEMS, "no items"),
)


@steps(Right.ANYWHERE)
async def dice(caller: Caller, typing: Typing) -> Suggestions:
    """One suggestion, which is the text as typed, labelled with how it is understood."""
    text = without_verdict(typing.text)
    if not text.strip():
        return [*await _saved(caller, typing), *map(Suggestion, _DICE_EXAMPLES)]
    try:
        expression = await understand(caller, text)
        verdict = f"{UNDERSTOOD}{expression}{' with a note' if expression.note else ''}"
    except Refusal as refusal:
        if saved := await _saved(caller, typing):
            return saved
        verdict = f"{REFUSED}{refusal}"
    # A label that lost its start is refused if pasted back; one that lost its end might roll.
    long = len(text) > _LONGEST_DICE_IN_A_LABEL
    shown = f"…{text[-_LONGEST_DICE_IN_A_LABEL // 2 :]}" if long else text
    return [Suggestion(text, own_label=shown + verdict)]


@steps(Right.ANYWHERE)
async def saved_rolls(caller: Caller, typing: Typing) -> Suggestions:
    return await _saved(caller, typing)


async def _saved(caller: Caller, typing: Typing) -> Suggestions:
    kept = await saved_rolls_of(caller)
    return _matching(typing, (Suggestion(each.name, each.dice) for each in kept))


@reads(Right.ANYWHERE)
def difficulties(table: Table, typing: Typing) -> Suggestions:
    if typing.text.strip().isdecimal():
        return [Suggestion(typing.text.strip())]
    return _matching(typing, (Suggestion(d.name, str(d.score)) for d in table.game.difficulties))


@reads(Right.ANYONE)
def abilities(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing, (Suggestion(a.name, a.about) for a in table.game.abilities))


@reads(Right.ANYONE)
def any_characters(table: Table, typing: Typing) -> Suggestions:
    return _characters(table, typing, own=False)


@reads(Right.ANYONE)
def playable_characters(table: Table, typing: Typing) -> Suggestions:
    return _characters(table, typing, own=not table.rights.is_gm)


@reads(Right.ANYONE)
def actors(table: Table, typing: Typing) -> Suggestions:
    party = (member.character for member in table.seats.party())
    allies = _matching(typing, (Suggestion(each.name) for each in party if each.sheet.ally))
    return list(dict.fromkeys([*_characters(table, typing, own=not table.rights.is_gm), *allies]))


@reads(Right.ANYONE)
def characters_or_party(table: Table, typing: Typing) -> Suggestions:
    everyone = _matching(typing, [_EVERYONE] if table.rights.is_gm else [])
    return [*everyone, *_characters(table, typing, own=not table.rights.is_gm)]


@reads(Right.ANYONE)
def attendees(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing, [member.character for member in table.seats.party()], [_EVERYONE])


@reads(Right.ANYONE)
def foes(table: Table, typing: Typing) -> Suggestions:
    standing = table.foes.standing()
    options = (Suggestion(f.name, f"{f.state.health}/{f.state.max_health}") for f in standing)
    return _matching(typing, options)


@reads(Right.ANYONE)
def monsters(table: Table, typing: Typing) -> Suggestions:
    prepared = table.preparations.all("fight") if table.rights.is_gm else []
    options = chain(
        (Suggestion(each.name, each.state.lines[0]) for each in prepared),
        (
            Suggestion(
                each.name, f"health {each.health}" if isinstance(each, Monster) else "at random"
            )
            for each in monster_choices(table.game)
        ),
    )
    return _matching(typing, options) or _listed_monsters(table, typing)


@reads(Right.GM)
def listed_monsters(table: Table, typing: Typing) -> Suggestions:
    return _listed_monsters(table, typing)


def _listed_monsters(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing, monster_choices(table.game), [])


@reads(Right.GM)
def prepared_fights(table: Table, typing: Typing) -> Suggestions:
    fights = table.preparations.all("fight")
    return _matching(typing, (Suggestion(each.name, each.state.lines[0]) for each in fights))


@reads(Right.GM)
def own_random_tables(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing, (Suggestion(each.name) for each in table.preparations.all("random")))


@reads(Right.ANYONE)
def any_random_tables(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing, (Suggestion(each.name) for each in random_tables(table)))


@reads(Right.ANYONE)
def listed_items(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing, list(table.game.item_kinds.values()), [])


@reads(Right.ANYONE)
def starts(table: Table, typing: Typing) -> Suggestions:
    game, asked = table.game, choices(table.game)
    found = [it for each in asked for it in islice(builds(game, each), _MOST_BUILDS_SEARCHED)]
    if len(asked) > 1:
        return _continuing(typing, found, [_RANDOM])
    return _matching(typing, [_RANDOM, *(Suggestion(it.name, describe(game, it)) for it in found)])


@reads(Right.ANYONE)
def trackers(table: Table, typing: Typing) -> Suggestions:
    character = table.look_up(typing.character) if typing.character else table.played()
    own = trackers_of(table.game, character.sheet) if character else ()
    shared = table.trackers.all() if table.rights.is_gm and not typing.character else ()
    return _matching(typing, (Suggestion(each.name) for each in with_standard(shared, own)))


@reads(Right.ANYONE)
def starting_gear(table: Table, typing: Typing) -> Suggestions:
    gear = table.game.gear
    choices = gear.choices if gear.choose else ()
    return _continuing(typing, choices, [_RANDOM])


@reads(Right.ANYONE)
def known_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, map(item_of, table.game.item_kinds.values()))


@reads(Right.ANYONE)
def carried_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, table.look_up(typing.character).sheet.items)


@reads(Right.ANYONE)
def pile_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, table.pile.items())


@reads(Right.ANYONE)
def counted_items(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing, _countable(table, typing.character), [])


@reads(Right.ANYONE)
def attack_items(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing, _countable(table, typing.character), _ITEM_WORDS)


@reads(Right.ANYONE)
def items_of_latest_roll(table: Table, typing: Typing) -> Suggestions:
    entry = table.journal.newest_of(Rolled)
    roller = entry.event.characters[0] if entry else None
    return _continuing(typing, _countable(table, roller), _ITEM_WORDS)


@reads(Right.ANYONE)
def targets_of_latest_roll(table: Table, typing: Typing) -> Suggestions:
    entry = table.journal.newest_of(Rolled)
    then = entry.event.roll.attempt.defenses if entry and isinstance(entry.event, Rolled) else {}
    foes = filter(None, [*map(table.foes.get, then), *table.foes.standing()])
    return _matching(typing, dict.fromkeys(Suggestion(foe.name) for foe in foes))


def _countable(table: Table, who: Who) -> Items:
    return countable(table.game, table.look_up(who).sheet.items)


@reads(Right.ANYONE)
def loot_categories(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing, (Suggestion(category.name) for category in table.game.loot))


@reads(Right.ANYONE)
def sheet_fields(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing, (Suggestion(field.name) for field in numbers(table.game)))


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


def _characters(table: Table, typing: Typing, *, own: bool) -> Suggestions:
    found = table.characters.search(typing.text, table.caller.user_id, typing.most, own=own)
    return [Suggestion(listing.name) for listing in found]


def _items(game: Ruleset, typing: Typing, items: Iterable[Item]) -> Suggestions:
    def detail(item: Item) -> str:
        count = f"×{item.count}" if item.count > 1 else ""
        return f"{count} {game.ability_names.get(item.ability or '', '')}".strip()

    return _matching(typing, (Suggestion(item.name, detail(item)) for item in items))


def _matching(typing: Typing, options: Iterable[Suggestion]) -> Suggestions:
    """Those that hold the text: an exact one first, then those that start with it."""
    key = plain_letters(without_label(typing.text))
    if not key:
        return list(islice(options, typing.most))
    found = [(option, name) for option in options if key in (name := plain_letters(option.name))]
    found.sort(key=lambda pair: (pair[1] != key, not pair[1].startswith(key)))
    return [option for option, _ in found[: typing.most]]


def _continuing(typing: Typing, things: Sequence[Named], keywords: Suggestions) -> Suggestions:
    """Complete the last name of a comma-separated list, keeping the ones before it."""
    names = split_list(typing.text, things)
    last = names.pop() if names and not typing.text.rstrip().endswith(",") else ""
    listed = set(map(fold, names))
    options = [Suggestion(thing.name) for thing in things if fold(thing.name) not in listed]
    matches = _matching(typing._replace(text=last), options if names else [*keywords, *options])
    return [Suggestion(", ".join([*names, each.name])) if names else each for each in matches]
