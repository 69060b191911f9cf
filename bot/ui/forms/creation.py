"""The form for a new character."""

from itertools import islice

from bot.actions.creation import Draft
from bot.ui.controls import CreateForm
from bot.ui.forms.fields import MOST_SHORT_ANSWER
from bot.ui.kit.form import Answers, Field, Form, Question, pick_any, pick_one, type_in
from bot.ui.kit.sizes import MOST_OPTIONS, MOST_TICKS
from rules import limits
from rules.sheets import creation
from rules.sheets.creation import RANDOM
from rules.sheets.items import item_of
from rules.text.english import counted

_OWN_WORDS = 600


class CreationAnswers(Answers, frozen=True):
    name: str = ""
    build: str | None = None
    gear: tuple[str, ...] = ()
    more_gear: tuple[str, ...] = ()
    descriptions: str = ""
    own: str = ""


def creation_form(draft: Draft) -> Form:
    name = type_in(Question("name", "Name"), draft.name, limits.NAME_LENGTH, required=True)
    title = f"New {draft.game.name} character"
    return Form(title, CreateForm(), CreationAnswers, name, _build(draft), *_gear(draft))


def _build(draft: Draft) -> Field | None:
    game = draft.game
    if not creation.offers_builds(game):
        return None
    label = game.words.race.capitalize() if game.races else f"Points in {game.words.abilities}"
    builds = list(islice(creation.builds(game), MOST_OPTIONS + 1))
    if len(builds) > MOST_OPTIONS:
        hint = f"Such as {builds[0].name}, for {'/'.join(game.ability_names.values())}."
        return type_in(Question("build", label, hint), draft.build or RANDOM, MOST_SHORT_ANSWER)
    labels = {
        build.name: (f"{build.name}: " if game.races else "") + creation.describe(game, build)
        for build in builds
    }
    question = Question("build", label, "Skip it to let the dice choose.")
    return pick_one(question, labels, draft.build if draft.build in labels else None)


def _gear(draft: Draft) -> list[Field | None]:
    """A form holds five questions: room for a second list, or else for descriptions."""
    gear = draft.game.gear
    if not gear.choose:
        return []
    described = [choice.name for choice in gear.choices[:MOST_OPTIONS] if choice.specify]
    choices = gear.choices[: MOST_OPTIONS if described else 2 * MOST_OPTIONS]
    labels = {each.name: each.name + (" (describe below)" * each.specify) for each in choices}
    split = len(labels) if described or len(labels) <= MOST_TICKS else (len(labels) + 1) // 2
    as_offered = set(map(item_of, choices))
    plain_picks = [it for it in draft.gear if it in as_offered and draft.gear.count(it) == 1]
    ticked = [item.name for item in plain_picks]
    own = [
        item.name + (f" ×{item.count}" if item.count > 1 else "")
        for item in draft.gear
        if item not in plain_picks
    ]
    title = f"Choose {counted(gear.choose, 'item')} in all"
    first = Question("gear", title, "The dice choose any that you leave open.")
    more = Question("more-gear", "More to choose from")
    describe = Question(
        "descriptions",
        "Describe what you chose",
        "Such as: rusty sword. For several, use commas, in the order of the list.",
    )
    others = Question("own", "Other items, in place of choices", "Separate them with commas.")
    options = list(labels.items())
    return [
        pick_any(first, dict(options[:split]), ticked, at_most=gear.choose),
        pick_any(more, dict(options[split:]), ticked, at_most=gear.choose),
        type_in(describe, "", _OWN_WORDS) if described else None,
        type_in(others, ", ".join(own), _OWN_WORDS),
    ]
