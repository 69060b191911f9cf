"""Private rolls, calls for rolls, and revealing either."""

from discord import ButtonStyle

from bot.actions.calls import Results
from bot.actions.context.reports import Report
from bot.actions.rolls import PrivateRoll
from bot.ui.cards.parts import next_steps, story, tone_of, waiting
from bot.ui.controls import Answer, AnswerWith, Fix, RevealCall, RevealRoll, ShowResults
from bot.ui.kit.card import Button, Card, Tone, in_rows
from bot.ui.kit.markdown import lines, listed, quoted, small
from bot.ui.narration.events import tell
from bot.ui.narration.phrases import name_of
from rules.events import Called

_ROOM_FOR_RESULTS = 3200
_MOST_FIX_BUTTONS = 20

REVEAL_ROLL = Button("Reveal", RevealRoll())


def private_roll(roll: PrivateRoll) -> Card:
    text = lines(tell(roll.event, roll.cast), quoted(roll.note))
    return Card([text, [REVEAL_ROLL]], tone_of(roll.event), private=True)


def revealed_roll(card: Card, roller_id: int) -> Card:
    return Card([card.text, small(f"rolled in private, and revealed by <@{roller_id}>")], card.tone)


def call(report: Report[Called]) -> Card:
    call_id = report.entry_id
    buttons = [
        Button("Roll", Answer(call_id), ButtonStyle.primary),
        Button("Roll with items…", AnswerWith(call_id)),
    ]
    if report.audience == "gms":
        buttons += [Button("Results", ShowResults(call_id)), Button("Reveal", RevealCall(call_id))]
    return Card([story(report), buttons + next_steps(report)], Tone.FIGHT)


def results(found: Results) -> Card:
    fixes = [
        Button(f"Fix {name_of(event.character, found.cast)}", Fix(roll_id))
        for roll_id, event in found.rolls[:_MOST_FIX_BUTTONS]
    ]
    reveal = Button("Reveal", RevealCall(found.call.id), ButtonStyle.primary)
    return Card([*_results(found), *in_rows([reveal, *fixes])], Tone.FIGHT, private=True)


def revealed(found: Results) -> Card:
    return Card(["👁️ **Revealed:**", *_results(found)], Tone.FIGHT)


def _results(found: Results) -> list[str]:
    rolls = [tell(event, found.cast) for _, event in found.rolls]
    return [
        lines(tell(found.call.event, found.cast), quoted(found.call.note)),
        listed(rolls, _ROOM_FOR_RESULTS, "\n") or "Nobody has rolled yet.",
        small(waiting(found.awaited)),
    ]
