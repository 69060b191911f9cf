"""Parts of a ruleset that are well formed, but cannot work together."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import astuple, replace

from rules import limits
from rules.dice.amounts import rolled_amount
from rules.dice.random_tables import check_table
from rules.refusal import Refusal
from rules.rulesets.schema import ItemKind, Monster, NamedPart, Origin, Ruleset
from rules.rulesets.trackers import tracker_fault
from rules.text.cleaning import excerpt, fold
from rules.text.documents import Route
from rules.text.english import series

Contradictions = Iterator[tuple[Route, str]]


def contradictions(game: Ruleset) -> Contradictions:
    for check in (
        *(_in_creation, _in_growth, _in_trackers, _in_rooms),
        *(_unknown_abilities, _twins, _item_clashes, _bad_dice),
    ):
        yield from check(game)


def _in_creation(game: Ruleset) -> Contradictions:
    gear = game.gear
    if gear.choose > len(gear.choices):
        yield ("gear",), f"chooses {gear.choose} items, so it needs at least that many choices."
    if gear.choices and not gear.choose:
        yield ("gear", "choices"), "would never be offered. Say how many to pick: choose = 3."
    starting = Counter[str]()
    for route, kind in _items(game):
        count = kind.count if isinstance(kind.count, int) else 1
        starting[kind.key] += count if route[0] == "gear" else 0
        if max(starting[kind.key], count) > (most := game.stack_limit(kind.name)):
            yield route, f"could stack past {most:,}."


def _in_growth(game: Ruleset) -> Contradictions:
    load, gains = game.load, game.levels.gains
    for index, difficulty in enumerate(game.difficulties):
        if not difficulty.name[0].isalpha():
            yield ("difficulties", index), "needs a name that starts with a letter."
    if len(set(gains)) < len(gains):
        yield ("levels", "gains"), "has one gain twice."
    if "inventory" in gains and not load.inventory:
        yield ("levels", "gains"), "raises an Inventory Score, but the game has none."
    if load.inventory and not load.hinders:
        example = f'hinders = ["{game.abilities[0].name}"]'
        yield ("load", "inventory"), f"would hinder no roll. Say which, as in {example}."
    if load.hinders and not load.inventory:
        yield ("load", "hinders"), "needs an Inventory Score to go over, as in inventory = 8."


def _in_trackers(game: Ruleset) -> Contradictions:
    for index, tracker in enumerate(game.trackers):
        if problem := tracker_fault(tracker):
            yield ("trackers", index), problem


def _in_rooms(game: Ruleset) -> Contradictions:
    for index, room in enumerate(game.rooms):
        if bool(room.means) != (room.kind in ("trap", "obstacle")):
            yield ("rooms", index), "must have means if it is a trap or an obstacle, and only then."
        if room.foe and room.kind != "boss":
            yield ("rooms", index), "names a foe, which only a boss room can."


def _unknown_abilities(game: Ruleset) -> Contradictions:
    mentions: list[tuple[Route, str]] = [(("load", "hinders"), each) for each in game.load.hinders]
    for route, origin in _origins(game):
        mentions += [((*route, "scores"), name) for name in origin.scores]
    for index, room in enumerate(game.rooms):
        mentions += [(("rooms", index), each.ability) for each in room.means]
    mentions += [(("health_from",), game.health_from)] if game.health_from else []
    mentions += [(("trackers", n), it.ability) for n, it in enumerate(game.trackers) if it.ability]
    mentions += [(route, kind.ability) for route, kind in _items(game) if kind.ability]
    for route, name in mentions:
        if fold(name) not in game.ability_names:
            known = series(list(game.ability_names.values()))
            yield route, f"uses “{excerpt(name)}”, but the abilities are {known}."


def _twins(game: Ruleset) -> Contradictions:
    lists: dict[tuple[str | int, ...], Sequence[NamedPart]] = {
        ("backgrounds",): game.backgrounds,
        **{("backgrounds", n, "entries"): it.entries for n, it in enumerate(game.backgrounds)},
        ("trackers",): game.trackers,
        ("abilities",): game.abilities,
        ("races",): game.races,
        ("difficulties",): game.difficulties,
        ("gear", "choices"): game.gear.choices,
        ("monsters",): game.monsters,
        ("loot",): game.loot,
        ("random",): game.random,
    }
    for route, entries in lists.items():
        first: dict[str, int] = {}
        for index, entry in enumerate(entries):
            if any(first.setdefault(key, index) != index for key in (entry.key, fold(entry.name))):
                section = ".".join(step for step in route if isinstance(step, str))
                yield (*route, index), f"is in {section} twice."
    # Listing one monster again only makes it likelier. Two that differ could not be told apart.
    monsters: dict[str, Monster] = {}
    for number, group in enumerate(game.monsters):
        for index, monster in enumerate(group.entries):
            if astuple(monsters.setdefault(monster.key, monster))[1:] != astuple(monster)[1:]:
                yield ("monsters", number, "entries", index), "has a twin with other numbers."


def _item_clashes(game: Ruleset) -> Contradictions:
    for route, kind in _items(game):
        if _traits(kind) != _traits(game.item_kinds[kind.key]):
            yield route, "is described differently elsewhere in the game."
        if kind.ability and game.is_money(kind.name):
            yield route, "is money, which adds to no roll. Drop its tag, or list the game's money."


def _bad_dice(game: Ruleset) -> Contradictions:
    checks: dict[Route, Callable[[], object]] = {
        ("random", n): partial(check_table, table.entries) for n, table in enumerate(game.random)
    }
    amounts = [(route, kind.count) for route, kind in _items(game)]
    for route, dice in [*amounts, (("rest",), game.rest)]:
        if isinstance(dice, str):
            checks[route] = partial(rolled_amount, dice, _steady, 1, limits.MONEY)
    for route, check in checks.items():
        try:
            check()
        except Refusal as refusal:
            yield route, f"cannot be rolled. {refusal}"


def _steady(sides: int) -> int:
    return (sides + 1) // 2


def _origins(game: Ruleset) -> Iterator[tuple[Route, Origin]]:
    for index, race in enumerate(game.races):
        yield ("races", index), race
    for number, table in enumerate(game.backgrounds):
        for index, origin in enumerate(table.entries):
            yield ("backgrounds", number, "entries", index), origin


def _traits(kind: ItemKind) -> ItemKind:
    return replace(kind, name="item", count=1, specify=False, ability=fold(kind.ability or ""))


def _items(game: Ruleset) -> Iterator[tuple[Route, ItemKind]]:
    lists: dict[tuple[str | int, ...], Sequence[ItemKind]] = {
        ("gear", "choices"): game.gear.choices,
        ("gear", "given"): game.gear.given,
    }
    for start, tables in ((("gear", "rolled"), game.gear.rolled), (("loot",), game.loot)):
        lists |= {(*start, index, "entries"): each.entries for index, each in enumerate(tables)}
    lists |= {(*route, "items"): origin.items for route, origin in _origins(game)}
    for route, kinds in lists.items():
        for index, kind in enumerate(kinds):
            yield (*route, index), kind
