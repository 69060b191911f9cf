"""Plain dice, which need no character and store nothing."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.transactions import steps
from bot.actions.games import game_for
from rules import limits
from rules.dice import parser, roller, words
from rules.dice.expression import TWO_D6, Expression, with_modifier
from rules.dice.mistakes import ABILITY
from rules.play.checks import Edge
from rules.refusal import Refusal
from rules.text.cleaning import clean_note
from rules.text.matching import LABEL_MARK, exactly, missing
from storage.records.saved_rolls import SavedRoll, rolls_of

# An autocomplete label is the typed text, one of these, and what the bot makes of it.
UNDERSTOOD = f"{LABEL_MARK}✓ "
REFUSED = f"{LABEL_MARK}✗ "


_WITH_EDGE: dict[Edge, str] = {"advantage": "3d6kh2", "disadvantage": "3d6kl2"}


class DiceRoll(NamedTuple):
    expression: Expression
    results: list[roller.Result]


def without_verdict(text: str) -> str:
    return text.partition(UNDERSTOOD)[0].partition(REFUSED)[0]


async def saved_rolls_of(caller: Caller) -> list[SavedRoll]:
    return await caller.database.read(partial(rolls_of, caller.user_id))


async def understand(caller: Caller, text: str) -> Expression:
    try:
        reading = parser.read(without_verdict(text))
    except Refusal:
        kept = await saved_rolls_of(caller)
        if (saved := exactly(text, kept)) is None:
            if any(map(str.isdigit, text)):
                raise
            if ability := exactly(text, (await game_for(caller)).abilities):
                raise Refusal(f"{ability.name} is a score, not dice. {ABILITY}") from None
            if kept:
                raise missing(text, kept, "saved roll") from None
            raise
        return replace(parser.parse(saved.dice).expression, note=saved.note or saved.name)
    if not words.needs_game(reading):
        return reading.expression
    return words.in_game(await game_for(caller), reading)


@steps(Right.ANYWHERE)
async def roll(
    caller: Caller,
    dice: str | None,
    difficulty: str | None,
    modifier: int,
    note: str | None,
    edge: Edge | None,
) -> DiceRoll:
    expression = await understand(caller, dice) if dice else TWO_D6
    if edge:
        if expression.term != TWO_D6.term:
            raise Refusal("Edge is for a roll of 2d6. For other dice, write it out: 2d20kh1.")
        expression = replace(expression, term=parser.parse(_WITH_EDGE[edge]).expression.term)
    if modifier:
        limits.check_modifier(modifier)
        expression = replace(expression, term=with_modifier(expression.term, modifier))
    if difficulty:
        require_no_target(expression)
        expression = replace(expression, target=(await game_for(caller)).difficulty(difficulty))
    if note:
        expression = replace(expression, note=both_notes(expression, note))
    return DiceRoll(expression, roller.roll(expression, caller.die))


@steps(Right.ANYWHERE)
async def again(caller: Caller, echo: str, note: str) -> DiceRoll:
    expression = replace(parser.parse(echo).expression, note=note)
    return DiceRoll(expression, roller.roll(expression, caller.die))


def require_no_target(expression: Expression) -> None:
    if expression.target is not None:
        raise Refusal("The dice have a target already. Leave difficulty out, or the vs.")


def both_notes(expression: Expression, note: str | None) -> str:
    return " · ".join(filter(None, (expression.note, clean_note(note))))
