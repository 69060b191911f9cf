"""The words in a dice expression that depend on the game being played."""

import re

from msgspec.structs import replace

from rules.dice.expression import Expression
from rules.dice.mistakes import AS_NOTE, Mistake
from rules.dice.parser import Reading
from rules.names import exactly, fold, series
from rules.ruleset import Ruleset
from rules.ruleset_file import BUNDLED_IDS, bundled

_VERSUS_WORD = re.compile(r"(?<!\w)vs\.? +(\w+)", re.IGNORECASE)


def needs_game(reading: Reading) -> bool:
    return bool(reading.target_word or reading.bare_note)


def in_game(game: Ruleset, reading: Reading) -> Expression:
    """Turn `vs hard` into a number, and refuse a note that is really part of the roll."""
    try:
        _check_note(game, reading)
        if not (word := reading.target_word):
            return reading.expression
        rest = fold(reading.text[word.start_pos :].partition("#")[0])
        # The longest name wins, so that `vs hard core` is never Hard with the note "core".
        for difficulty in sorted(game.difficulties, key=lambda each: -len(each.key)):
            if f"{rest} ".startswith(f"{difficulty.key} "):
                note = _without_words(reading.expression.note, difficulty.key.count(" "))
                return replace(reading.expression, target=difficulty.score, note=note)
        choices = series(["a number", *(each.name for each in game.difficulties)], "or")
        raise Mistake(f"After vs comes {choices}. {AS_NOTE}", word)
    except Mistake as mistake:
        raise mistake.refusal(reading.text) from None


def _without_words(note: str, count: int) -> str:
    return " ".join(note.split()[count:]).removeprefix("#").strip() if count else note


def _check_note(game: Ruleset, reading: Reading) -> None:
    if not (note := reading.bare_note):
        return
    if any(fold(note) in each.ability_names for each in (game, *map(bundled, BUNDLED_IDS))):
        raise Mistake(f"To add that score, use the ability option of /roll. {AS_NOTE}", note)
    for match in _VERSUS_WORD.finditer(note):
        if exactly(match[1], game.difficulties):
            position = (note.start_pos or 0) + match.start()
            raise Mistake(f"Put “{match[0]}” straight after the dice. {AS_NOTE}", position)
