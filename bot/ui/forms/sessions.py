"""The checklist that ends a session."""

from bot.actions.sessions import Checklist
from bot.ui.controls import EndSessionForm
from bot.ui.kit.form import Answers, Form, Question, pick_any
from bot.ui.kit.sizes import MOST_OPTIONS
from rules.ids import CharacterId


class SessionAnswers(Answers, frozen=True):
    attendees: tuple[CharacterId, ...] = ()


def end_session_form(checklist: Checklist) -> Form:
    party = sorted(checklist.party, key=lambda character: character.id not in checklist.played)
    hint = "Those who rolled here are ticked."
    if len(party) > MOST_OPTIONS:
        hint = f"Only {MOST_OPTIONS} fit here. For more, use the attendees option."
    labels = {str(character.id): character.name for character in party}
    ticked = set(map(str, checklist.played))
    return Form(
        f"End session {checklist.session}",
        EndSessionForm(checklist.session),
        SessionAnswers,
        pick_any(Question("attendees", "Who played?", hint), labels, ticked, required=True),
    )
