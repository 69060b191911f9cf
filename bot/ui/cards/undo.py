"""Undo and redo."""

from bot.actions.rewinding import BY_HAND
from bot.actions.undo import Blocked, Rewound, UndoQuestion
from bot.ui.cards.foe_buttons import foe_buttons
from bot.ui.cards.loot import pile_blocks
from bot.ui.cards.parts import answered, question, vitals
from bot.ui.cards.way_on import way_on
from bot.ui.controls import Redo, Undo
from bot.ui.kit.card import Button, Card
from bot.ui.kit.markdown import lines, listed, quoted, small
from bot.ui.narration.events import on_one_line, tell
from rules import limits

_ROOM_FOR_SHEETS = 500
_DOUBTS = {
    "removes": "That removes the character.",
    "not_newest": "What came after it changed nothing, so it has nothing to undo.",
    "old": f"It is over {limits.UNDO_AT_ONCE_MINUTES} minutes old.",
}


def undo_card(result: Rewound | UndoQuestion | Blocked) -> Card:
    what = on_one_line(lines(tell(result.entry.event, result.cast), quoted(result.entry.note)))
    if isinstance(result, UndoQuestion):
        text = f"Undo this, from <t:{result.entry.time}:R>?\n> {what}\n\n{_DOUBTS[result.doubt]}"
        return question(text, "Undo", Undo(result.entry.id))
    if isinstance(result, Blocked):
        later = f"A later change in <#{result.later_channel_id}> touched the same thing."
        other = f"> {on_one_line(tell(result.later, result.cast))}" if result.later else ""
        blocks = [
            f"✋ This cannot be undone:\n> {what}",
            lines(later, other),
            f"Use /undo there first, with this game in play. Or use Fix for a roll, or {BY_HAND}.",
        ]
        return Card(blocks, private=True)
    now = listed([vitals(sheet) for sheet in result.sheets], _ROOM_FOR_SHEETS, " · ")
    heading = "↩️ **Undone.**" if result.undo_id else "↪️ **Redone.**"
    text = lines(
        f"{heading} Now: {now}" if now else heading,
        small(f"~~{what}~~" if result.undo_id else what),
    )
    redo = [Button("Redo", Redo(result.undo_id))] if result.undo_id else []
    on = way_on(result.delve)
    buttons = foe_buttons(result.standing, [*on.buttons, *redo])
    return Card(
        [text, *pile_blocks(result.cast.game, result.pile), on.text, *buttons],
        private=result.is_secret,
        replaces=result.is_secret,
    )


def confirmed_undo(result: Rewound | Blocked) -> Card:
    card = undo_card(result)
    return card if card.private else answered(card)
