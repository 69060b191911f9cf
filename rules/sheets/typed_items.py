"""Items as people type them: `3 torches`, `Torch x3`, `1,000 gp`, `Rope and Torch`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import ItemKind, Ruleset
from rules.sheets.items import Item, Items, item_of, require_no_money
from rules.text.cleaning import clean_name, excerpt, fold, one_line
from rules.text.english import singulars
from rules.text.lists import split_at_and, split_list
from rules.text.matching import LABEL_MARK, exactly, find, in_any_number, is_word, missing

NO_ITEMS = "none"
TAGGED_ITEMS = "auto"

# Typed as a comma-separated list, or ticked on a form.
ItemChoice = str | Sequence[str]

_NUMBER = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_MARKED_COUNTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?)(?: x| ?×) ?{_NUMBER}",
        rf"(?P<name>.+?) ?\([x×]?{_NUMBER}\)",
        rf"{_NUMBER} ?(?:x |× ?)(?P<name>\D.*)",
    )
)
_LEADING_COUNT = re.compile(rf"{_NUMBER}(?P<gap> ?)(?P<name>[^\W\d].*)")
_LEADING_DICE = re.compile(r"[0-9]*d[0-9]+(?: ?[-+x×*] ?[0-9]+)*", re.IGNORECASE)
_MEASURE = re.compile(
    r"(foot|feet|ft|inch|yard|m|met(er|re)|cm|pound|lb|kg|kilo|oz|ounce|gallon|lit(er|re))(e?s)?\b"
)
_ANOTHER_COUNT = re.compile(r"(,| and| &| \+) [0-9]", re.IGNORECASE)
_LONGEST = 2 * limits.NAME_LENGTH


def new_item(game: Ruleset, text: str, count: int = 1, held: Items = ()) -> Item:
    """Any name makes an item. One that the game knows brings its spelling and its tag."""
    name, count = _counted(game, text, count, held)
    known = _known_kind(game, name)
    stack = exactly(name, held) if LABEL_MARK not in name else None
    if not (stack or known) and counted_by_dice(game, name, held):
        raise Refusal(f"“{excerpt(name)}” starts with dice. Roll them, and give the number.")
    name = stack.name if stack else known.name if known else clean_name(name)
    kind = game.item_kind(name)
    limits.within(count, 1, game.stack_limit(name), "A count")
    return replace(item_of(kind), name=name, count=count) if kind else Item(name, count)


def counted_by_dice(game: Ruleset, text: str, held: Items = ()) -> tuple[str, str] | None:
    """The dice and the name of `2d6 gold`: wherever a number in their place would be a count."""
    dice = _LEADING_DICE.match(line := one_line(text[:_LONGEST]))
    name = line[dice.end() :].strip() if dice else ""
    is_count = name and _typed_count(game, f"2 {name}", held) and not name.startswith("of ")
    return (dice[0], name) if dice and is_count else None


def held_item(game: Ruleset, text: str, held: Items, what: str, count: int = 1) -> Item:
    """As much of one held stack as was asked for."""
    stack = exactly(text, held)
    if stack is None:
        name, count = _counted(game, text, count, held)
        stack = in_any_number(name, held) or _by_part(game, name, held, what)
    return replace(stack, count=limits.within(count, 1, limits.MONEY, "A count"))


def named_items(game: Ruleset, choice: ItemChoice | None, carried: Items) -> Items:
    """The carried items that the player named for a roll. Two of one name count once."""
    if isinstance(choice, str):
        choice = () if is_word(choice, NO_ITEMS) else _carried_names(game, choice, carried)
    if choice and not carried:
        raise Refusal("This character carries nothing. Leave items out, or use /item add first.")
    by_name = {item.name: item for item in carried}
    named = [
        by_name.get(name) or by_name[held_item(game, name, carried, "carried item").name]
        for name in dict.fromkeys(choice or ())
    ]
    for item in named:
        require_no_money(game, item)
    return tuple(dict.fromkeys(named))


def gear_names(game: Ruleset, text: str) -> list[str]:
    names = split_list(text, game.gear.choices)
    # Past the limit the list is refused anyway, so nothing more is looked up.
    if len(names) > game.gear.choose + 1:
        return names
    return [part for name in names for part in split_things(game, name)]


def split_things(game: Ruleset, text: str) -> list[str]:
    """`Rope and 3 torches` is two things, and `bow and arrows` is one."""

    def is_one_thing(name: str) -> bool:
        has_count = len(name) <= _LONGEST and (
            _typed_count(game, name, ()) or counted_by_dice(game, name)
        )
        return bool(_known_kind(game, name) or (has_count and " and " not in name))

    return split_at_and(text, is_one_thing)


def _carried_names(game: Ruleset, text: str, carried: Items) -> list[str]:
    def is_carried(name: str) -> bool:
        try:
            return bool(held_item(game, name, carried, ""))
        except Refusal:
            return False

    names = dict.fromkeys(split_list(text, carried))
    return [part for name in names for part in split_at_and(name, is_carried)]


def _counted(game: Ruleset, text: str, count: int, held: Items) -> tuple[str, int]:
    """The name and the count, whichever of the two options the count was given in."""
    typed = _typed_count(game, one_line(text), held) if len(text) <= _LONGEST else None
    if typed is None:
        return text, count
    if _ANOTHER_COUNT.search(typed["name"]):
        raise Refusal(f"“{excerpt(text)}” is several things. Give one at a time, or a list.")
    number = int(typed["count"].replace(",", ""))
    if count not in (1, number):
        raise Refusal(f"The name says {number:,} and count says {count:,}. Give the number once.")
    return typed["name"], number


def _typed_count(game: Ruleset, text: str, held: Items) -> re.Match[str] | None:
    if LABEL_MARK in text or fold(text) in game.item_kinds:
        return None
    if marked := next(filter(None, (each.fullmatch(text) for each in _MARKED_COUNTS)), None):
        return marked
    leading = _LEADING_COUNT.fullmatch(text)
    if leading is None or game.is_money(leading["name"]):
        return leading
    name = fold(leading["name"])
    if not leading["gap"] or _MEASURE.match(name):
        return None
    is_thing = singulars(name) or in_any_number(name, held) or _known_kind(game, name)
    return leading if is_thing or leading["count"] == "1" else None


def _known_kind(game: Ruleset, text: str) -> ItemKind | None:
    """By its name, in the plural, with or without the ampersand, or by its autocomplete label."""
    name, _, detail = fold(text).partition(LABEL_MARK)
    abilities = map(fold, game.ability_names.values())
    if detail and re.sub(r"^×[\d,]+ ?", "", detail) not in ("", *abilities):
        name = fold(text)
    spellings = [name, *singulars(name), name.replace(" and ", " & "), name.replace(" ", " & ", 1)]
    return next((game.item_kinds[each] for each in spellings if each in game.item_kinds), None)


def _by_part(game: Ruleset, name: str, held: Items, what: str) -> Item:
    """A part of a name will do, unless it is the whole name of another of the game's items."""
    kind = _known_kind(game, name)
    if game.is_money(name):
        purses = [item for item in held if game.is_money(item.name)]
        if not purses:
            raise missing(name, held, what)
        held = tuple(purses)
    if kind is None:
        forms = (name, *singulars(fold(name)))
        present = (form for form in forms if any(fold(form) in item.key for item in held))
        return find(next(present, name), held, what)
    of_that_kind = [item for item in held if game.item_kind(item.name) == kind]
    if not of_that_kind:
        raise missing(name, held, what)
    return find(kind.name, of_that_kind, what)
