"""The form for meeting a trap or an obstacle with an item."""

from bot.actions.context.delving import DelveView
from bot.ui.controls import MeetForm
from bot.ui.kit.form import Answers, Form, Question, pick_one
from rules.sheets.items import countable
from rules.text.cleaning import fold
from storage.records.characters import Character


class HazardAnswers(Answers, frozen=True):
    means: int = 0
    item: str | None = None


def hazard_form(prompt: tuple[DelveView, Character]) -> Form:
    view, member = prompt
    assert view.delve.hazard
    ways = {}
    for place, each in enumerate(view.delve.hazard.means):
        key = fold(each.ability)
        score = f"{view.game.ability_name(key)} {member.sheet.abilities[key]:+}"
        ways[str(place)] = f"{each.action}: {score} vs {each.difficulty}"
    items = {it.name: f"{it.name} {it.bonus:+}" for it in countable(view.game, member.sheet.items)}
    return Form(
        f"{member.name} tries",
        MeetForm(view.delve.mark),
        HazardAnswers,
        pick_one(Question("means", "How"), ways, "0"),
        pick_one(Question("item", "With what", "If you fail, you lose it."), items, None)
        if items
        else None,
    )
