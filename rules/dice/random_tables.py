"""Random tables: an entry a line, where `1-3 Rats` weights one and `[2d6] coins` rolls."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rules import limits
from rules.chance import Die, Throw
from rules.dice import roller
from rules.dice.amounts import amount_dice
from rules.refusal import Refusal
from rules.text.cleaning import clean_note, excerpt

_LABEL = re.compile(r"([0-9]{1,4})(?: ?[-–—] ?([0-9]{1,4}))?[.):]? (?=\S)")
_BULLET = re.compile(r"[-*•] ")
_DICE_IN_BRACKETS = re.compile(r"\[([-( ]*[0-9]*[dD][0-9%F][^\[\]]*)\]")
_DICE_WITH_NO_SIDES = re.compile(r"\[([0-9]+[dD])\]")


class RandomEntry(NamedTuple):
    weight: int
    text: str


def outcomes(lines: Sequence[str]) -> list[RandomEntry]:
    """A lone number is a face of the die if it carries a count on. Otherwise it is `3 rats`."""
    limits.within(len(lines), 1, limits.RANDOM_ENTRIES, "The number of entries")
    tidy = [clean_note(line) for line in lines]
    labels = [_LABEL.match(line) for line in tidy]
    starts = [int(label[1]) if label else None for label in labels]
    is_numbered = any(label and label[2] for label in labels) or starts == list(
        range(1, len(lines) + 1)
    )
    found, face = [], 0
    for line, label in zip(tidy, labels, strict=True):
        outcome = RandomEntry(1, line[2:] if _BULLET.match(line) else line)
        if label and is_numbered and (label[2] or int(label[1]) == face + 1):
            weight = int(label[2] or label[1]) - int(label[1]) + 1
            if weight < 1:
                raise Refusal(
                    f"“{excerpt(line)}” has its range backwards. Write the low end first."
                )
            outcome = RandomEntry(weight, line[label.end() :])
        found.append(outcome)
        face += outcome.weight
    return found


def check_table(lines: Sequence[str]) -> None:
    entries = outcomes(lines)
    _check_numbers([clean_note(line) for line in lines], entries)
    for text in (each.text for each in entries):
        if not text:
            raise Refusal("An entry cannot be empty.")
        for dice in _DICE_IN_BRACKETS.findall(text) + _DICE_WITH_NO_SIDES.findall(text):
            amount_dice(dice)


def _check_numbers(lines: Sequence[str], entries: Sequence[RandomEntry]) -> None:
    """A 2d6 table, a gap or `10-20 coins` would otherwise be rolled with the wrong odds."""
    labels = [_LABEL.match(line) for line in lines]
    starts = [int(label[1]) if label else 0 for label in labels]
    counts_on = len(starts) > 2 and starts == list(range(starts[0], starts[0] + len(starts)))
    faces = accumulate((each.weight for each in entries), initial=1)
    for line, label, start, face in zip(lines, labels, starts, faces, strict=False):
        if label and (label[2] or counts_on) and start not in (1, face):
            raise Refusal(
                f"“{excerpt(line)}” starts at {start}, but one die is rolled, and its next face "
                f"is {face}. Number the entries from 1 with no gaps. For an amount, write dice: "
                "[2d6] coins."
            )


def roll_table(lines: Sequence[str], die: Die) -> tuple[Throw, str]:
    options = outcomes(lines)
    sides = sum(each.weight for each in options)
    face = die(sides)
    tops = accumulate(each.weight for each in options)
    text = next(each.text for each, top in zip(options, tops, strict=True) if face <= top)

    def rolled(dice: re.Match[str]) -> str:
        return f"{roller.roll(amount_dice(dice[1]), die)[0].total} ({dice[1].strip()})"

    return Throw(sides, face), _DICE_IN_BRACKETS.sub(rolled, text)
