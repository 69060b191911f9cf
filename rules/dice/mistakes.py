"""Dice that parse but cannot be what was meant, and hints for those that do not parse."""

import re
import unicodedata
from collections.abc import Sequence

from lark import Token

from rules import limits
from rules.dice.expression import Dice, Rule, Selection, Term
from rules.refusal import Place, Refusal

AS_NOTE = "If it is only a note, put # before the note."
ABILITY = "To add a score from your sheet, use the ability option of /roll."
ADVANTAGE = "For advantage, write 2d20kh1; for disadvantage, 2d20kl1."

_NOTE_TRAPS = tuple(
    (re.compile(pattern, re.IGNORECASE), hint)
    for pattern, hint in {
        r"(?<!\w)(adv|dis|disadv|(dis)?advantage)(?!\w)": ADVANTAGE,
        r"[-+−‐-―➕➖] *\d"
        r"|(?<!\w)(x|plus|minus|times|add|subtract|mod|modifier|bonus) *\d"
        r"|(?<!\w)(plus|minus) (one|two|three|four|five)\b"
        r"|(?<=^ )x$"
        r"|(?<!\d)[*×/÷✖➗]\ufe0f? *\d": (
            "That would not be counted. Write the whole sum first, as in 2d6+2 sword and shield."
        ),
        r"(?<![^\W\d])\d*(d(\d|%|f\b)|[wкд]\d)|(?<=^ )d +\d": (
            "Those dice would not be rolled. Join them with +. To drop the lowest, write 4d6dl1."
        ),
        r"(?<!\w)(i?e *\d+|ie|explod(e|es|ing) (on|\d|dice|sixes))|(?<=^ )(e|explod\w+)$"
        r"|(?<=^ )e ": "To explode dice, write 3d6! or 3d6!>=5.",
        r"(?<!\w)[tf] ?\d+\b|(?<!\w)count (success|hits)": "To count successes, write 6d10cs>=7.",
        r"(?<!\w)(ir\d|re-?roll(ing)? (all |any )?(\d|ones))": (
            "To reroll once, write 4d6ro1; until clear, 4d6rr1."
        ),
        r"(?<!\w)(keep|drop|take|remove|discard|minus|ignore)(ping|ing)? (the )?(\w+ )?"
        r"(highest|lowest|(best|worst|high|low|top|higher|lower)( \w+)?$)"
        r"|(?<!\w)(keep|drop|highest|lowest|best|worst|top) \d"
        r"|(?<=^ )(highest|lowest|best|worst)$": (
            "To keep or drop dice, say so straight after them: 4d6 drop lowest, or 4d6kh3+2."
        ),
        r"(?<!\w)([kd][hl]\d*\b|k *\d+\b|(r[or]?|cs) *[<>=]*\d|![<>=]*\d)|(?<=^ )k$": (
            "A modifier touches its dice, as in 4d6kh3."
        ),
        r"(?<!\w)(vs?\.?|versus|d[cs]:?|ac|tn|difficulty|target) *-?\d|[<>=≥≤] *\d"
        r"|(?<!\w)(against|beat|over|under) \d+($| to | for )|(?<=^ )((vs\.?|versus)$|d[cs]\b)": (
            "To judge the total, put vs and a number straight after the dice, as in 2d6 vs 10."
        ),
        r"(?<!\w)([bcps]|p[hl]|mi|ma|ra|min|max)[<>]?\d+\b": (
            "That looks like another bot's notation, which is not read here. See /help dice."
        ),
    }.items()
)
_HINTS = tuple(
    (re.compile(pattern, re.IGNORECASE), hint)
    for pattern, hint in {
        r"r(?![or])": "Bots disagree on r. Write ro1 to reroll once, or rr1 to reroll until clear.",
        r"[kd](?![hl\d])": "Say how many, as in 2d6, 4d6k3 or 4d6d1.",
        r"[<>=≥≤]": "To judge the total, write vs 10. To count dice, write 6d6cs>=5.",
        r"x": "An x multiplies, as in 2d6x10. To explode dice, write 3d6!",
        r"[.,]\d": "Use whole numbers, with no commas or points.",
        r" *\)": "That bracket closes nothing.",
    }.items()
)


class Mistake(Exception):
    """A refusal that still needs the text to point into."""

    def __init__(self, message: str, place: Token | int) -> None:
        super().__init__(message)
        self.position = place if isinstance(place, int) else start_of(place)

    def refusal(self, text: str) -> Refusal:
        return Refusal(str(self), place=Place(text, self.position))


def start_of(token: Token) -> int:
    return (token.start_pos or 0) + len(token) - len(token.lstrip())


def hint_at(text: str, position: int) -> str:
    before, rest = text[:position], text[position:]
    if text.count("(") > text.count(")") and (not rest or rest[0] == " "):
        return "A bracket is still open. Close it with )."
    if not rest:
        return "The dice stop short. Finish with a number or dice, as in 2d6+1."
    if re.search(r"(^|[^\w%])\d+$", before) and re.match(r"d\b", rest, re.IGNORECASE):
        return "Say how many sides the dice have, as in 2d6."
    if re.match(r"[^\W\d]{2}", rest) and (sign := re.search(r"\S *([-+−–]) *$", before)):
        if sign[1] == "+" or re.fullmatch(r"\w+", rest):
            return f"Only numbers and dice add up. {ABILITY} {AS_NOTE}"
        return "A dash subtracts. To add a note, write # in its place."
    for pattern, hint in _HINTS:
        if before[-1:] not in "-+−–*×/ " and pattern.match(rest):
            return hint
    return f"“{rest[:12].strip()}” is not dice notation. Try 2d6+1, or see /help dice."


def check_target(term: Term, target: Token) -> None:
    if target.lstrip()[0] in ">≥" and str(term).endswith("!"):
        raise Mistake(
            "To explode on that, close the gap: 3d6!>=5. To judge the total, write 3d6! vs 5.",
            target,
        )


def check_note(note: Token) -> None:
    """A note without # must not hold anything that the roller may have meant to count."""
    for pattern, hint in _NOTE_TRAPS:
        if trap := pattern.search(note):
            raise Mistake(f"{hint} {AS_NOTE}", (note.start_pos or 0) + trap.start())
    first = note[1]
    if first.isnumeric() or first in "!%^.," or unicodedata.category(first) in ("Sm", "Pd"):
        raise Mistake(f"An operator such as + is missing or unknown here. {AS_NOTE}", note)
    if re.match(r" [(\[] *\d", note):
        raise Mistake(f"Put an operator such as + or * before the bracket. {AS_NOTE}", note)


def check_modifiers(dice: Dice, places: Sequence[Token]) -> None:
    fewest, exploded, counted = dice.count, False, False
    for modifier, place in zip(dice.modifiers, places, strict=True):
        if counted:
            raise Mistake("Counting with cs comes last.", place)
        if isinstance(modifier, Selection):
            if modifier.kind[0] == "k" and modifier.count > fewest and not exploded:
                raise Mistake(f"There are too few dice to keep {modifier.count}.", place)
            fewest = modifier.kept(fewest)
            if fewest < 1:
                raise Mistake("No die would be left. Keep at least one.", place)
            continue
        if modifier.kind == "!" and exploded:
            raise Mistake("One ! is enough: dice explode again and again.", place)
        _check_rule(dice, modifier, place)
        exploded |= modifier.kind == "!"
        counted = modifier.kind == "cs"


def _check_rule(dice: Dice, rule: Rule, place: Token) -> None:
    if rule.condition is None and rule.kind != "!":
        raise Mistake(f"Say which faces, as in {rule.kind}1 or {rule.kind}>=5.", place)
    faces = dice.faces
    condition = dice.condition_of(rule)
    # Every condition is one face or a run to one end, so these few faces tell the whole story.
    telling = [faces[0], faces[-1], *([condition.value] if condition.value in faces else [])]
    if not any(map(condition, telling)):
        raise Mistake(
            f"No face of a d{dice.sides} meets that condition. "
            f"To judge the total, write vs {condition.value}.",
            place,
        )
    if rule.kind in ("!", "rr") and all(map(condition, telling)):
        raise Mistake(
            "Every face meets that condition, so the dice would pass the limit of "
            f"{limits.DICE_THROWS:,} throws. Narrow it.",
            place,
        )
