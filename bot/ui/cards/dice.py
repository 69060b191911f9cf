"""A plain dice roll, and reading it back from its card for Again."""

import re
from collections.abc import Iterable

from bot.actions.dice import DiceRoll
from bot.ui.cards.rolls import REVEAL_ROLL
from bot.ui.controls import Again
from bot.ui.kit.card import Button, Card, Tone
from bot.ui.kit.markdown import (
    as_typed,
    bold,
    clipped,
    fitting,
    length,
    lines,
    plain,
    quoted,
    small,
)
from bot.ui.kit.sizes import MOST_TEXT
from rules.dice.roller import Face, Pool, Result, Status
from rules.refusal import Refusal
from storage.records.saved_rolls import SavedRoll

_ROOM_FOR_RESULTS = 2200
_AGAIN = Button("Again", Again())
_HEADING = re.compile(r"🎲 `(?P<echo>[^`]+)`[^\n]*(?:\n💬 (?P<note>.*))?")
_VERDICTS = {True: " ✅ Success", False: " ❌ Failure", None: ""}
_TONES = {True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}


def dice_card(roll: DiceRoll, *, private: bool, roller_id: int | None = None) -> Card:
    """`roller_id` is for Again, where Discord does not show who tapped."""
    expression, results = roll
    room = _ROOM_FOR_RESULTS // len(results)
    heading = f"🎲 `{expression}`"
    rolled = lines(
        *(_result_line(result, room) for result in results),
        small(f"rolled by <@{roller_id}>") if roller_id else "",
    )
    # Twenty enormous totals can crowd the note, never the other way round.
    note = expression.note and clipped(
        quoted(expression.note), MOST_TEXT - length(heading + rolled) - 2
    )
    text = lines(heading, note, rolled)
    tone = _TONES[results[0].success] if len(results) == 1 else Tone.PLAIN
    return Card([text, [_AGAIN, REVEAL_ROLL] if private else [_AGAIN]], tone, private)


def saved_card(result: tuple[DiceRoll, SavedRoll, SavedRoll | None], *, private: bool) -> Card:
    roll, saved, replaced = result
    card = dice_card(roll, private=private)
    was = f", in place of `{replaced.dice}`" if replaced else ""
    card.blocks = [*card.blocks[:1], small(f"saved as {plain(saved.name)}{was}"), *card.blocks[1:]]
    return card


def forgotten(roll: SavedRoll) -> Card:
    text = f"🗑️ {bold(roll.name)} is forgotten. It was `{roll.dice}`."
    return Card([lines(text, quoted(roll.note))], private=True)


def read_card(texts: Iterable[str]) -> tuple[str, str]:
    """The echoed expression and the note."""
    for text in texts:
        if match := _HEADING.match(text):
            return match["echo"], as_typed(match["note"] or "")
    raise Refusal("The dice on that card can no longer be read. Use /roll.")


def _result_line(result: Result, room: int) -> str:
    total = f" = **{result.total}**{_VERDICTS[result.success]}"
    room -= len(total)
    arithmetic = [part for part in result.working if isinstance(part, str)]
    pools = len(result.working) - len(arithmetic) or 1
    room_each = (room - len("".join(arithmetic))) // pools - len("[]")
    working = "".join(
        [
            _pool(part, room_each) if isinstance(part, Pool) else part.replace("*", "×")
            for part in result.working
        ]
    )
    if len(working) > room:
        working = "…"
    return working.replace("-", "−") + total  # a leading hyphen would start a list


def _pool(pool: Pool, room: int) -> str:
    faces = [_face(face) if pool.dice.modifiers else str(face.value) for face in pool.faces]
    text = ", ".join(faces)
    if len(text) > room:
        shown = fitting(faces, room - len("… 1000 more"))
        text = ", ".join([*faces[:shown], f"… {len(faces) - shown} more"])
    return f"[{text}]"


def _face(face: Face) -> str:
    text = f"{face.value}!" if face.exploded else str(face.value)
    if face.status is Status.KEPT:
        return f"{text}✓" if face.success else text
    return f"~~{text}~~↻" if face.status is Status.REROLLED else f"~~{text}~~"
