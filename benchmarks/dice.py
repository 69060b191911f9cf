"""Parse, roll and format, timed in whichever environment runs this: dice.py LIBRARY"""

import json
import random
import sys
import time
from collections.abc import Callable

MIX = (
    "2d6+{}",
    "1d20+{}",
    "4d6kh3+{}",
    "2d20kl1-{}",
    "(2d6+{})*2",
    "8d6ro1+{}",
    "20d6+{}",
    "100d6+{}",
)
ROLLS = 1000


def tunnelbot(die: Callable[[int], int] | None = None) -> Callable[[str], object]:
    from bot.actions.dice import DiceRoll
    from bot.ui.cards.dice import dice_card
    from rules.chance import fair_die
    from rules.dice import parser, roller

    def roll(text: str) -> object:
        expression = parser.read(text).expression
        results = roller.roll(expression, die or fair_die)
        return dice_card(DiceRoll(expression, results), private=False)

    return roll


def mersenne() -> Callable[[str], object]:
    """tunnelbot with d20's generator, to show what drawing from the system costs."""
    return tunnelbot(lambda sides: random.randrange(sides) + 1)


def d20() -> Callable[[str], object]:
    import d20

    return lambda text: str(d20.roll(text))


def seconds_for(roll: Callable[[str], object], texts: list[str]) -> float:
    start = time.perf_counter()
    for text in texts:
        roll(text)
    return (time.perf_counter() - start) / len(texts)


if __name__ == "__main__":
    roll = {"tunnelbot": tunnelbot, "mersenne": mersenne, "d20": d20}[sys.argv[1]]()
    roll("1d4")
    times = {
        "first seen": [
            seconds_for(roll, [each.format(10 + n) for n in range(ROLLS)]) for each in MIX
        ],
        "repeated": [seconds_for(roll, [each.format(3)] * ROLLS) for each in MIX],
    }
    print(json.dumps(times))
