"""What a new character is built from: a race, a spread of points, and backgrounds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.chance import Die, draw
from rules.refusal import Refusal
from rules.rulesets.schema import Origin, Ruleset
from rules.text.cleaning import excerpt, fold
from rules.text.english import counted
from rules.text.lists import split_list
from rules.text.matching import exactly, find, is_word, without_label

RANDOM = "random"


class Choice(NamedTuple):
    """One question of a game's creation. With no origins, it is how to share the points."""

    name: str
    origins: Sequence[Origin] = ()


class Build(NamedTuple):
    """One answer, with a score for every ability."""

    name: str
    scores: dict[str, int]
    origin: Origin | None = None


def choices(game: Ruleset) -> list[Choice]:
    race = [Choice(game.words.race, game.races)] if game.races else []
    points = [Choice(f"Points in {game.words.abilities}")] if game.points else []
    return [*race, *points, *(Choice(each.name, each.entries) for each in game.backgrounds)]


def is_open(game: Ruleset, choice: Choice) -> bool:
    return len(choice.origins or game.abilities) > 1


def builds(game: Ruleset, choice: Choice) -> Iterator[Build]:
    """Every answer. Spreads can run into millions, so take only what is needed."""
    if choice.origins:
        return (_origin_build(game, origin) for origin in choice.origins)
    return (_spread_build(game, spread) for spread in _spreads(game.points, len(game.abilities)))


def describe(game: Ruleset, build: Build) -> str:
    gives = [f"{game.ability_names[key]} {score}" for key, score in build.scores.items() if score]
    if origin := build.origin:
        gives += [f"{game.words.health} {origin.health}"] if origin.health else []
        gives += [kind.name for kind in origin.items]
    return ", ".join(gives)


def build_named(game: Ruleset, choice: Choice, text: str) -> Build:
    if choice.origins:
        return _origin_build(game, find(text, choice.origins, choice.name.lower()))
    spread = _typed_spread(game, fold(without_label(text)))
    if len(spread) != len(game.abilities) or sum(spread) != game.points:
        order = "/".join(game.ability_names.values())
        raise Refusal(
            f"A build shares {counted(game.points, 'point')} as {order}, "
            f"such as {next(builds(game, choice)).name}. “{excerpt(text)}” does not."
        )
    return _spread_build(game, spread)


def typed_builds(game: Ruleset, text: str | None) -> list[str | None]:
    """From `Elf, 2/1/0, Farmhand`: an answer to each choice, or None where it is left open."""
    asked = choices(game)
    if not text or is_word(text, RANDOM):
        return [text and RANDOM] * len(asked)
    if not asked:
        raise Refusal(f"There is no build to choose in {game.name}. Leave build out.")
    if len(asked) == 1:
        return [build_named(game, asked[0], text).name]
    answers: list[str | None] = [None] * len(asked)
    origins = list({each.key: each for choice in asked for each in choice.origins}.values())
    pieces, spread = split_list(text, origins), []
    for piece in pieces:
        if is_word(piece, RANDOM):
            continue
        if game.points and re.search("[0-9]", piece) and not exactly(piece, origins):
            spread.append(piece)
            continue
        name = find(piece, origins, "choice").name
        free = (n for n, it in enumerate(asked) if exactly(name, it.origins) and not answers[n])
        if (place := next(free, None)) is None:
            raise Refusal(f"{name} answers a choice that you have made already. Keep one.")
        answers[place] = name
    if spread:
        place = int(bool(game.races))
        answers[place] = build_named(game, asked[place], ", ".join(spread)).name
    rest = RANDOM if any(is_word(piece, RANDOM) for piece in pieces) else None
    return [answer or rest for answer in answers]


def settled(game: Ruleset, die: Die, answers: Sequence[str | None]) -> list[Build]:
    """A build for each choice. The dice make any that is left open."""
    given = dict(enumerate(answers))
    return [
        build_named(game, choice, answer)
        if (answer := given.get(place)) and not is_word(answer, RANDOM)
        else _random(game, choice, die)
        for place, choice in enumerate(choices(game))
    ]


def _random(game: Ruleset, choice: Choice, die: Die) -> Build:
    if not is_open(game, choice):
        return next(builds(game, choice))
    if choice.origins:
        return _origin_build(game, draw(die, choice.origins)[1])
    spread = [0] * len(game.abilities)
    for _ in range(game.points):
        spread[die(len(spread)) - 1] += 1
    return _spread_build(game, spread)


def _origin_build(game: Ruleset, origin: Origin) -> Build:
    scores = {fold(name): score for name, score in origin.scores.items()}
    return Build(origin.name, {key: scores.get(key, 0) for key in game.ability_names}, origin)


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


def _spread_build(game: Ruleset, spread: Sequence[int]) -> Build:
    return Build("/".join(map(str, spread)), dict(zip(game.ability_names, spread, strict=True)))


def _spreads(points: int, abilities: int) -> Iterator[tuple[int, ...]]:
    if abilities == 1:
        yield (points,)
        return
    for first in range(points, -1, -1):
        for rest in _spreads(points - first, abilities - 1):
            yield (first, *rest)
