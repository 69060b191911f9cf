"""Making a new character: a build, then gear."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.chance import Die, draw
from rules.play.tables import Find
from rules.refusal import Refusal
from rules.rulesets.schema import Race, Ruleset
from rules.sheets.items import Item, item_of, stacked
from rules.sheets.sheet import Sheet, blank_sheet
from rules.sheets.typed_items import gear_names, new_item
from rules.text.cleaning import clean_name, excerpt, fold
from rules.text.english import counted, series
from rules.text.lists import split_list
from rules.text.matching import find, is_word, without_label

RANDOM = "random"


class Build(NamedTuple):
    """A race or a spread of points, with a score for every ability."""

    name: str
    scores: dict[str, int]


def builds(game: Ruleset) -> Iterator[Build]:
    """Every way to start. Spreads can run into millions, so take only what is needed."""
    if game.races:
        return (_race_build(game, race) for race in game.races)
    return (_spread_build(game, spread) for spread in _spreads(game.points, len(game.abilities)))


def describe(game: Ruleset, build: Build) -> str:
    scores = (f"{game.ability_names[key]} {score}" for key, score in build.scores.items() if score)
    return ", ".join(scores)


def offers_builds(game: Ruleset) -> bool:
    return len(game.races) > 1 or (game.points > 0 and len(game.abilities) > 1)


def build_named(game: Ruleset, text: str) -> Build:
    if game.races:
        return _race_build(game, find(text, game.races, game.words.race))
    spread = _typed_spread(game, fold(without_label(text)))
    if len(spread) != len(game.abilities) or sum(spread) != game.points:
        order = "/".join(game.ability_names.values())
        raise Refusal(
            f"A build shares {counted(game.points, 'point')} as {order}, "
            f"such as {next(builds(game)).name}. “{excerpt(text)}” does not."
        )
    return _spread_build(game, spread)


def _typed_spread(game: Ruleset, text: str) -> list[int]:
    """From `2/1/0`, `Brute 2, Skulker 1` or `2 Brute 1 Skulker`. Empty if it is none of those."""
    if re.fullmatch(r"[0-9]{1,3}([/, ]+[0-9]{1,3})*", text):
        return [int(each) for each in re.findall("[0-9]+", text)]
    scores = [int(each) for each in re.findall("[0-9]+", text)]
    pieces = (
        re.sub(r"^and |( and)$", "", each.strip(" ,/:=+")) for each in re.split("[0-9]+", text)
    )
    names = list(filter(None, pieces))
    if not scores or len(names) != len(scores) or "-" in names:
        return []
    try:
        named = {game.ability(name).key: score for name, score in zip(names, scores, strict=True)}
    except Refusal:
        return []
    return [named.get(key, 0) for key in game.ability_names] if len(named) == len(names) else []


def chosen_gear(game: Ruleset, names: Sequence[str]) -> list[Item]:
    """The named gear so far, which may be fewer items than the game allows."""
    names = [name for name in names if not is_word(name, RANDOM)]
    if names and not game.gear.choose:
        raise Refusal(f"Gear is not chosen in {game.name}. Leave items out.")
    if len(names) > game.gear.choose:
        most = counted(game.gear.choose, "item")
        raise Refusal(f"A new character chooses {most}, not {len(names)}. Leave some out.")
    items = [new_item(game, name) for name in names]
    return [it if it.count > 1 else replace(it, count=_starting_count(game, it)) for it in items]


def described_gear(
    game: Ruleset, ticked: Sequence[str], descriptions: str, others: str
) -> list[str]:
    """The names from a form. Each description goes to one ticked choice that takes one."""
    typed = gear_names(game, others)
    retyped = [kind for each in typed if "(" in each and (kind := game.item_kind(each))]
    gear = [each for each in ticked if game.item_kind(each) not in retyped]
    details = split_list(descriptions)
    open_choices = [each for each in gear if (kind := game.item_kind(each)) and kind.specify]
    if details and len(details) != len(open_choices):
        ticks = series(open_choices) if open_choices else "nothing that takes one"
        raise Refusal(
            f"You gave {counted(len(details), 'description')}, and ticked {ticks}. Give one for "
            "each, in that order, with - to skip one."
        )
    detail = {
        name: text
        for name, text in zip(open_choices, details, strict=False)
        if text != "-" and not is_word(text, RANDOM)
    }
    return [f"{name} ({detail[name]})" if name in detail else name for name in gear] + typed


def new_sheet(
    game: Ruleset, die: Die, name: str, build: str | None, gear: Sequence[str]
) -> tuple[Sheet, tuple[Find, ...]]:
    """A sheet and its rolled gear. Any choice that is left open is made by the dice."""
    sheet = blank_sheet(game, clean_name(name))
    items = chosen_gear(game, gear)
    start = build_named(game, build) if build and not is_word(build, RANDOM) else _random(game, die)
    finds = []
    taken = {kind.key for item in items if (kind := game.item_kind(item.name))}
    left = [kind for kind in game.gear.choices if kind.key not in taken]
    for _ in range(game.gear.choose - len(items)):
        throw, kind = draw(die, left)
        left.remove(kind)
        finds.append(Find((throw,), item_of(kind)))
    for table in game.gear.rolled:
        throw, kind = draw(die, table.entries)
        finds.append(Find((throw,), item_of(kind)))
    items += [found.item for found in finds] + [item_of(kind) for kind in game.gear.given]
    race = start.name if game.races else None
    carried = stacked(game, (), items, sheet.name)
    return replace(sheet, abilities=start.scores, race=race, items=carried), tuple(finds)


def _starting_count(game: Ruleset, item: Item) -> int:
    kind = game.item_kind(item.name)
    return next((each.count for each in game.gear.choices if kind and each.key == kind.key), 1)


def _random(game: Ruleset, die: Die) -> Build:
    if not offers_builds(game):
        return next(builds(game))
    if game.races:
        return _race_build(game, draw(die, game.races)[1])
    spread = [0] * len(game.abilities)
    for _ in range(game.points):
        spread[die(len(spread)) - 1] += 1
    return _spread_build(game, spread)


def _race_build(game: Ruleset, race: Race) -> Build:
    scores = {fold(name): score for name, score in race.scores.items()}
    return Build(race.name, {key: scores.get(key, 0) for key in game.ability_names})


def _spread_build(game: Ruleset, spread: Sequence[int]) -> Build:
    return Build("/".join(map(str, spread)), dict(zip(game.ability_names, spread, strict=True)))


def _spreads(points: int, abilities: int) -> Iterator[tuple[int, ...]]:
    if abilities == 1:
        yield (points,)
        return
    for first in range(points, -1, -1):
        for rest in _spreads(points - first, abilities - 1):
            yield (first, *rest)
