"""Dice as they are typed, and saved rolls."""

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.transactions import steps
from bot.actions.dice import REFUSED, UNDERSTOOD, saved_rolls_of, understand, without_verdict
from bot.actions.suggestions.narrowing import Suggestion, Suggestions, Typing, matching
from rules.refusal import Refusal

_DICE_EXAMPLES = ("2d6", "2d6+2 vs 10", "d20", "d66", "4d6kh3", "3d6!", "6#4d6kh3")
_LONGEST_DICE_IN_A_LABEL = 45


@steps(Right.ANYWHERE)
async def dice(caller: Caller, typing: Typing) -> Suggestions:
    """One suggestion, which is the text as typed, labelled with how it is understood."""
    text = without_verdict(typing.text)
    if not text.strip():
        return [*await _saved(caller, typing), *map(Suggestion, _DICE_EXAMPLES)]
    try:
        expression = await understand(caller, text)
        verdict = f"{UNDERSTOOD}{expression}{' with a note' if expression.note else ''}"
    except Refusal as refusal:
        if saved := await _saved(caller, typing):
            return saved
        verdict = f"{REFUSED}{refusal}"
    # A label that lost its start is refused if pasted back; one that lost its end might roll.
    long = len(text) > _LONGEST_DICE_IN_A_LABEL
    shown = f"…{text[-_LONGEST_DICE_IN_A_LABEL // 2 :]}" if long else text
    return [Suggestion(text, own_label=shown + verdict)]


@steps(Right.ANYWHERE)
async def saved_rolls(caller: Caller, typing: Typing) -> Suggestions:
    return await _saved(caller, typing)


async def _saved(caller: Caller, typing: Typing) -> Suggestions:
    kept = await saved_rolls_of(caller)
    return matching(typing, (Suggestion(each.name, each.dice) for each in kept))
