"""An amount that is a number or dice: damage, healing, or how many coins."""

from msgspec import Struct

from rules import limits
from rules.chance import Die
from rules.dice import parser, roller
from rules.dice.expression import Expression
from rules.dice.mistakes import AS_NOTE
from rules.refusal import Refusal
from rules.text.cleaning import excerpt, whole_number


class Amount(Struct, frozen=True, array_like=True, omit_defaults=True):
    total: int
    dice: str = ""
    faces: tuple[int, ...] = ()


def amount_dice(text: str) -> Expression:
    """Dice that give one number, and nothing else."""
    try:
        reading = parser.read(text)
    except Refusal as refusal:
        if AS_NOTE not in str(refusal):  # advice about notes and abilities is for /roll alone
            raise
    else:
        if not reading.target_word and reading.expression == Expression(reading.expression.term):
            return reading.expression
    raise Refusal(f"“{excerpt(text)}” must be only dice and numbers, such as 2d6+1.")


def rolled_amount(text: str, die: Die, least: int, most: int) -> Amount:
    """A typed number must be within the bounds, and what dice give is held to them."""
    if not any(map(str.isalpha, text)):
        return Amount(limits.within(whole_number(text, "The amount"), 1, most, "The amount"))
    faces: list[int] = []

    def watched(sides: int) -> int:
        faces.append(die(sides))
        return faces[-1]

    dice = amount_dice(text)
    total = roller.roll(dice, watched)[0].total
    return Amount(max(least, min(total, most)), str(dice), tuple(faces))
