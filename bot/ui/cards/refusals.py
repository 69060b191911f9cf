"""The private cards that say why something did not happen."""

from math import ceil

from discord import ButtonStyle

from bot.ui.cards.parts import NEW_CHARACTER
from bot.ui.controls import Reopen
from bot.ui.kit.address import FormAddress
from bot.ui.kit.card import Button, Card
from bot.ui.kit.form import Form
from bot.ui.kit.markdown import clipped, lines, plain
from bot.ui.kit.sizes import MOST_PLAIN_TEXT
from rules.refusal import Place, Refusal, Remedy
from rules.text.english import counted

_MOST_TEXT = 1500
_AROUND_THE_PLACE = 14  # so the pointer's line does not wrap on a phone


def refusal(error: Refusal) -> Card:
    pointer = _pointer(error.place) if error.place else ""
    buttons = [NEW_CHARACTER] if error.remedy is Remedy.NEW_CHARACTER else []
    text = lines(f"✋ {plain(str(error)[:_MOST_TEXT])}", pointer)
    return Card([text, buttons], private=True)


def too_often(most: int, wait_seconds: float) -> Card:
    wait = counted(ceil(wait_seconds), "second")
    return refusal(Refusal(f"That works up to {most} times a minute. Try again in {wait}."))


def with_way_back(card: Card, form: FormAddress) -> Card:
    button = Button("Edit my answers", Reopen.of(form), ButtonStyle.primary)
    return Card([*card.blocks, [button]], private=True)


def in_plain_text(screen: Card | Form) -> str:
    """For when Discord rejects the card itself."""
    if isinstance(screen, Form):
        return "Discord would not open that form. Use the command's own options instead."
    told = f"Discord would not show this as a card, so it has no buttons or files:\n{screen.text}"
    return clipped(told, MOST_PLAIN_TEXT)


def _pointer(place: Place) -> str:
    start = max(0, place.position - _AROUND_THE_PLACE)
    end = place.position + _AROUND_THE_PLACE
    before, after = ("…" if start else ""), ("…" if end < len(place.text) else "")
    shown = f"{before}{place.text[start:end]}{after}".replace("`", "ˋ")
    return f"```\n{shown}\n{' ' * (len(before) + place.position - start)}^\n```"


STORAGE_FAILED = refusal(
    Refusal(
        "The bot could not reach its storage, so nothing changed. Try again in a minute, "
        "and tell whoever runs it if this goes on."
    )
)
MAYBE_SAVED = refusal(
    Refusal(
        "The bot's storage failed at the last moment, so that may or may not have been saved. "
        "Check /log before you try it again."
    )
)
OUTDATED = refusal(Refusal("That command has changed. Restart your Discord app, and try again."))
UNEXPECTED = refusal(
    Refusal("Sorry, something went wrong in the bot. Check /log before you try that again.")
)
FORM_TOO_LATE = refusal(Refusal("The bot was too slow to open the form. Please try again."))
POSTED_BELOW = Card(["Done. The result is posted in the channel."], private=True)
