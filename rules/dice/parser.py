"""From typed text to an Expression: all of it is understood, or none."""

import re
from functools import cache, lru_cache
from typing import NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from msgspec.structs import replace

from rules import limits
from rules.dice.expression import (
    Brackets,
    Condition,
    Dice,
    Expression,
    Operation,
    Rule,
    Selection,
    Signed,
    Term,
)
from rules.dice.mistakes import (
    ADVANTAGE,
    Mistake,
    check_modifiers,
    check_note,
    check_target,
    hint_at,
)
from rules.refusal import Place, Refusal
from rules.text.cleaning import one_line

_PLAIN = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*", "X": "*", "≥": ">=", "≤": "<="})
_SHORT_SELECTIONS = {"k": "kh", "d": "dl"}
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DIE_LETTER = re.compile("[DWКД]")
_TARGET_NUMBER = re.compile(r"(?:[>=≥.: ]|versus|vs|v|dc|ds)+([-−–]?[0-9]+)", re.IGNORECASE)
_SIGNED_BARE_DIE = re.compile(r"([0-9]+ *# *)?(?P<sign>[-+−–]) *d[0-9%]", re.IGNORECASE)


class Reading(NamedTuple):
    """An expression, with the words in it that only a game can judge."""

    expression: Expression
    text: str
    target_word: Token | None = None
    bare_note: Token | None = None


def read(typed: str) -> Reading:
    text = one_line(typed)
    if len(text) > limits.DICE_TEXT_LENGTH:
        raise Refusal(
            f"Dice hold up to {limits.DICE_TEXT_LENGTH} characters; those have {len(text):,}. "
            "Put a long note in the note option."
        )
    return parse(text)


@lru_cache(maxsize=1024)
def parse(text: str) -> Reading:
    """Read tidy text of any length: an echo can be longer than what was typed."""
    narrow = text if text.isascii() else text.translate(_HALF_WIDTH)
    try:
        _check_depth(narrow)
        if signed := _SIGNED_BARE_DIE.match(narrow):
            raise Mistake(f"{ADVANTAGE} To subtract a die, write -1d20.", signed.start("sign"))
        expression, _, word, bare_note = cast("Reading", _parser().parse(narrow))
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(text) if at_end else error.pos_in_stream or 0
        raise Refusal(hint_at(narrow, position), place=Place(text, position)) from None
    except Mistake as mistake:
        raise mistake.refusal(text) from None
    if expression.note and narrow != text:
        expression = replace(expression, note=text[-len(expression.note) :])
    return Reading(expression, text, word, bare_note)


def _check_depth(text: str) -> None:
    if text.count("(") <= limits.DICE_BRACKETS:
        return
    depth = 0
    for position, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth > limits.DICE_BRACKETS:
            raise Mistake(f"Brackets go up to {limits.DICE_BRACKETS} deep.", position)


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=_Builder())


def _number(digits: str, token: Token) -> int:
    number = int(digits)
    if abs(number) > limits.DICE_NUMBER:
        raise Mistake(f"Numbers and sides go up to {limits.DICE_NUMBER:,}.", token)
    return number


@v_args(inline=True)
class _Builder(Transformer[Token, Reading]):
    """One method for each rule of grammar.lark."""

    def start(
        self, repeat: Token | None, term: Term, target: Token | None, note: Token | None
    ) -> Reading:
        repeats = int(repeat.rstrip("# ")) if repeat else 1
        if not 1 <= repeats <= limits.DICE_REPEATS:
            raise Mistake(f"A roll can be repeated 1 to {limits.DICE_REPEATS} times.", 0)
        bare_note = note if note and not note.lstrip().startswith("#") else None
        if bare_note:
            check_note(bare_note)
        if isinstance(term, int):
            raise Mistake(f"That is a number, not dice. For a die, write d{term or 6}.", 0)
        if target:
            check_target(term, target)
        score, word = self._target(target) if target else (None, None)
        words = note.lstrip().removeprefix("#").strip() if note else ""
        return Reading(Expression(term, repeats, score, words), "", word, bare_note)

    def _target(self, token: Token) -> tuple[int | None, Token | None]:
        if number := _TARGET_NUMBER.fullmatch(token):
            return _number(number[1].translate(_PLAIN), token), None
        word = re.split(r"\W", token)[-1]
        return None, Token("WORD", word, (token.end_pos or 0) - len(word))

    def operation(self, left: Term, symbol: Token, right: Term) -> Operation:
        plain = symbol.strip().translate(_PLAIN)
        if plain == "/" and right == 0:
            raise Mistake("Nothing can be divided by zero.", symbol)
        return Operation(left, plain, right)

    def signed(self, sign: Token, operand: Term) -> Signed:
        return Signed(sign.strip().translate(_PLAIN), operand)

    def number(self, token: Token) -> int:
        return _number(token, token)

    def brackets(self, inner: Term) -> Brackets:
        return Brackets(inner)

    def dice(self, token: Token, *modifiers: tuple[Selection | Rule, Token]) -> Dice:
        count_text, sides = _DIE_LETTER.split(token.upper())
        count = int(count_text or 1)
        if sides.isdigit():
            sides = str(_number(sides, token))
        if count == 0:
            raise Mistake("Roll at least one die, as in 1d6.", token)
        if sides == "0":
            raise Mistake("A die needs at least one side, as in 1d6.", token)
        dice = Dice(count, sides, tuple(modifier for modifier, _ in modifiers))
        if count * dice.throws_per_die > limits.DICE_THROWS:
            raise Mistake(f"One command throws up to {limits.DICE_THROWS:,} dice.", token)
        if modifiers:
            check_modifiers(dice, [place for _, place in modifiers])
        return dice

    def selection(self, token: Token) -> tuple[Selection, Token]:
        letters = token.rstrip("0123456789").casefold()
        kind = _SHORT_SELECTIONS.get(letters.strip(), letters.strip())
        return Selection(kind, _number(token[len(letters) :] or "1", token)), token  # type: ignore[arg-type]

    def spoken_selection(self, token: Token) -> tuple[Selection, Token]:
        words = token.casefold()
        kind = ("k" if "keep" in words else "d") + ("h" if "highest" in words else "l")
        count, *more = re.findall("[0-9]+", words) or ["1"]
        if more:
            raise Mistake("Say how many once, as in 4d6 keep highest 3.", token)
        return Selection(kind, _number(count, token)), token  # type: ignore[arg-type]

    def rule(self, token: Token, test: Token | None) -> tuple[Rule, Token]:
        condition = None
        if test:
            comparison = test.rstrip("0123456789")
            value = _number(test[len(comparison) :], test)
            condition = Condition(comparison.translate(_PLAIN) or "=", value)
        return Rule(token.casefold(), condition), token  # type: ignore[arg-type]
