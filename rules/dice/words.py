"""The words in a dice expression that depend on the game being played."""

import re

from lark import Token
from msgspec.structs import replace

from rules.dice.expression import Expression
from rules.dice.mistakes import ABILITY, AS_NOTE, Mistake
from rules.dice.parser import Reading
from rules.rulesets.file import BUNDLED_IDS, bundled
from rules.rulesets.schema import Difficulty, Ruleset
from rules.text.cleaning import fold
from rules.text.english import series

_VERSUS = re.compile(r"(?<!\w)(vs\.?|versus|d[cs]|difficulty|against) +", re.IGNORECASE)
# `brute check` and `with brute` ask for the score; `brute force` and `search the body` do not.
_IDIOMS = re.compile(r"^(brute force|mind (the|your|my)|body (slam|of|parts?)|spirit (of|away))\b")
_ASKS_FOR = (
    r"^(?:(?:with|using|plus|add|for|roll|my) )*(?:{0})\b"
    r"|\b(?:{0}) (?:check|roll|test|save|saving|attack|bonus|score)\b"
    r"|\b(?:with|using|plus) (?:{0})$"
)


def needs_game(reading: Reading) -> bool:
    return bool(reading.target_word or reading.bare_note)


def in_game(game: Ruleset, reading: Reading) -> Expression:
    """Turn `vs hard` into a number, and refuse a note that is really part of the roll."""
    try:
        expression = reading.expression
        if word := reading.target_word:
            difficulty = _difficulty_at(game, reading.text, word.start_pos or 0)
            if difficulty is None:
                choices = series(["a number", *(each.name for each in game.difficulties)], "or")
                raise Mistake(f"After vs comes {choices}. {AS_NOTE}", word)
            note = _without_words(expression.note, difficulty.key.count(" "))
            expression = replace(expression, target=difficulty.score, note=note)
        if reading.bare_note:
            _check_note(game, reading.text, reading.bare_note, expression.note)
        return expression
    except Mistake as mistake:
        raise mistake.refusal(reading.text) from None


def _difficulty_at(game: Ruleset, text: str, position: int) -> Difficulty | None:
    """The longest name wins, so that `vs hard core` is never Hard with the note "core"."""
    rest = fold(text[position:].partition("#")[0])
    named = (each for each in game.difficulties if re.match(rf"{re.escape(each.key)}\b", rest))
    return max(named, key=lambda each: len(each.key), default=None)


def _without_words(note: str, count: int) -> str:
    return " ".join(note.split()[count:]).removeprefix("#").strip() if count else note


def _check_note(game: Ruleset, text: str, place: Token, note: str) -> None:
    games = (game, *map(bundled, BUNDLED_IDS))
    names = (re.escape(fold(ability.name)) for each in games for ability in each.abilities)
    words = _IDIOMS.sub("", fold(note).strip("()[]"))
    if re.search(_ASKS_FOR.format("|".join(names)), words):
        raise Mistake(f"{ABILITY} {AS_NOTE}", place)
    for versus in _VERSUS.finditer(text, place.start_pos or 0):
        if difficulty := _difficulty_at(game, text, versus.end()):
            hint = f"Put “vs {difficulty.name}” straight after the dice. {AS_NOTE}"
            raise Mistake(hint, versus.start())
