"""What autocomplete offers, from the table's game and its live state."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from bot.actions.context.caller import Action, Caller
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads
from bot.actions.dice import REFUSED, UNDERSTOOD, understand, without_verdict
from bot.actions.games import rules_in_force
from bot.actions.health import living_party
from bot.actions.sessions import EVERYONE
from rules import limits
from rules.play.checks import NO_ITEMS, TAGGED_ITEMS
from rules.play.tables import monster_choices
from rules.refusal import Refusal
from rules.rulesets.file import DEFAULT_WORD
from rules.rulesets.schema import Monster, Ruleset
from rules.sheets import creation
from rules.sheets.creation import RANDOM
from rules.sheets.items import Item, item_of
from rules.sheets.sheet import fields
from rules.text.cleaning import fold
from rules.text.lists import split_list
from rules.text.matching import LABEL_MARK, Named, without_label

_DICE_EXAMPLES = ("2d6", "2d6+2 vs 10", "d20", "d66", "4d6kh3", "3d6!", "6#4d6kh3")
_LONGEST_DICE_IN_A_LABEL = 45
_MOST_BUILDS_SEARCHED = 500


class Typing(NamedTuple):
    text: str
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
_ITEM_WORDS = (
    Suggestion(TAGGED_ITEMS, "those with the right tag"),
    Suggestion(NO_ITEMS, "no items"),
)


def dice(typing: Typing) -> Action[Suggestions]:
    """One suggestion, which is the text as typed, labelled with how it is understood."""

    async def action(caller: Caller) -> Suggestions:
        text = without_verdict(typing.text)
        if not text.strip():
            return [Suggestion(example) for example in _DICE_EXAMPLES]
        try:
            expression = await understand(caller, text)
            verdict = f"{UNDERSTOOD}{expression}{' with a note' if expression.note else ''}"
        except Refusal as refusal:
            verdict = f"{REFUSED}{refusal}"
        # A label that lost its start is refused if pasted back; one that lost its end might roll.
        long = len(text) > _LONGEST_DICE_IN_A_LABEL
        shown = f"…{text[-_LONGEST_DICE_IN_A_LABEL // 2 :]}" if long else text
        return [Suggestion(text, own_label=shown + verdict)]

    return action


def difficulties(typing: Typing) -> Action[Suggestions]:
    async def action(caller: Caller) -> Suggestions:
        if typing.text.strip().isdecimal():
            return [Suggestion(typing.text.strip())]
        game = (await rules_in_force(caller)).game
        return _matching(typing.text, (Suggestion(d.name, str(d.score)) for d in game.difficulties))

    return action


@reads
def abilities(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing.text, (Suggestion(a.name, a.about) for a in table.game.abilities))


@reads
def any_characters(table: Table, typing: Typing) -> Suggestions:
    return _characters(table, typing, own=False)


@reads
def playable_characters(table: Table, typing: Typing) -> Suggestions:
    return _characters(table, typing, own=not table.is_gm)


@reads
def attendees(table: Table, typing: Typing) -> Suggestions:
    everyone = Suggestion(EVERYONE, "the whole living party")
    return _continuing(typing.text, living_party(table), [everyone])


@reads
def foes(table: Table, typing: Typing) -> Suggestions:
    standing = table.foes.standing()
    options = (Suggestion(f.name, f"{f.state.health}/{f.state.max_health}") for f in standing)
    return _matching(typing.text, options)


@reads
def monsters(table: Table, typing: Typing) -> Suggestions:
    options = (
        Suggestion(each.name, f"health {each.health}" if isinstance(each, Monster) else "at random")
        for each in monster_choices(table.game)
    )
    return _matching(typing.text, options)


@reads
def builds(table: Table, typing: Typing) -> Suggestions:
    first = islice(creation.builds(table.game), _MOST_BUILDS_SEARCHED)
    options = [Suggestion(build.name, creation.describe(table.game, build)) for build in first]
    return _matching(typing.text, [_RANDOM, *options])


@reads
def starting_gear(table: Table, typing: Typing) -> Suggestions:
    gear = table.game.gear
    choices = gear.choices if gear.choose else ()
    return _continuing(typing.text, choices, [_RANDOM])


@reads
def known_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, map(item_of, table.game.item_kinds.values()))


@reads
def carried_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, table.look_up(typing.character).sheet.items)


@reads
def pile_items(table: Table, typing: Typing) -> Suggestions:
    return _items(table.game, typing, table.pile.items())


@reads
def counted_items(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing.text, table.look_up(typing.character).sheet.items, [])


@reads
def attack_items(table: Table, typing: Typing) -> Suggestions:
    return _continuing(typing.text, table.look_up(typing.character).sheet.items, _ITEM_WORDS)


@reads
def items_of_latest_roll(table: Table, typing: Typing) -> Suggestions:
    entry = table.journal.newest_roll()
    roller = getattr(entry.event, "character", None) if entry else None
    return _continuing(typing.text, table.look_up(roller).sheet.items, _ITEM_WORDS)


@reads
def loot_categories(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing.text, (Suggestion(category.name) for category in table.game.loot))


@reads
def sheet_fields(table: Table, typing: Typing) -> Suggestions:
    return _matching(typing.text, (Suggestion(field.name) for field in fields(table.game)))


@reads
def rulesets(table: Table, typing: Typing) -> Suggestions:
    return _rulesets(typing, table.rulesets.available())


@reads
def rulesets_or_default(table: Table, typing: Typing) -> Suggestions:
    default = (DEFAULT_WORD, "with here: follow the server again")
    return _rulesets(typing, [*table.rulesets.available(), default])


@reads
def uploaded_rulesets(table: Table, typing: Typing) -> Suggestions:
    return _rulesets(typing, table.rulesets.uploaded())


def _rulesets(typing: Typing, games: Iterable[tuple[str, str]]) -> Suggestions:
    options = (Suggestion(*game) for game in games)
    return [option for option in options if fold(typing.text) in fold(option.label)]


def _characters(table: Table, typing: Typing, *, own: bool) -> Suggestions:
    found = table.characters.search(typing.text, table.caller.user_id, limits.MENU_ENTRIES, own=own)
    return [Suggestion(listing.name) for listing in found]


def _items(game: Ruleset, typing: Typing, items: Iterable[Item]) -> Suggestions:
    def detail(item: Item) -> str:
        count = f"×{item.count}" if item.count > 1 else ""
        return f"{count} {game.ability_names.get(item.ability or '', '')}".strip()

    return _matching(typing.text, (Suggestion(item.name, detail(item)) for item in items))


def _matching(text: str, options: Iterable[Suggestion]) -> Suggestions:
    """Those that hold the text: an exact one first, then those that start with it."""
    key = fold(without_label(text))
    if not key:
        return list(islice(options, limits.MENU_ENTRIES))
    found = [option for option in options if key in fold(option.name)]
    found.sort(key=lambda option: (fold(option.name) != key, not fold(option.name).startswith(key)))
    return found[: limits.MENU_ENTRIES]


def _continuing(text: str, things: Sequence[Named], keywords: Suggestions) -> Suggestions:
    """Complete the last name of a comma-separated list, keeping the ones before it."""
    names = split_list(text, things)
    last = names.pop() if names and not text.rstrip().endswith(",") else ""
    listed = set(map(fold, names))
    options = [Suggestion(thing.name) for thing in things if fold(thing.name) not in listed]
    if not names:
        return _matching(last, [*keywords, *options])
    return [Suggestion(", ".join([*names, option.name])) for option in _matching(last, options)]
