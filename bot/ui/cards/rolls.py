"""Action rolls, and calls for them."""

from discord import ButtonStyle

from bot.actions.context.reports import Report
from bot.actions.rolls import PrivateRoll
from bot.ui.cards.parts import story, tone_of
from bot.ui.controls import Answer, AnswerWith
from bot.ui.kit.card import Button, Card, Tone
from bot.ui.kit.markdown import lines, quoted
from bot.ui.narration.events import tell
from rules.events import Called


def private_roll(roll: PrivateRoll) -> Card:
    text = lines(tell(roll.event, roll.cast), quoted(roll.note))
    return Card([text], tone_of(roll.event), private=True)


def call(report: Report[Called]) -> Card:
    buttons = [
        Button("Roll", Answer(report.entry_id), ButtonStyle.primary),
        Button("Roll with items…", AnswerWith(report.entry_id)),
    ]
    return Card([story(report), buttons], Tone.FIGHT)
