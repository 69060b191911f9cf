"""The form for a new character."""

from itertools import islice

from bot.actions.creation import BUILDS_ON_THE_FIRST_FORM, Choices, Draft, has_two_forms
from bot.ui.controls import CreateForm, CreateNextForm
from bot.ui.forms.fields import MOST_SHORT_ANSWER
from bot.ui.kit.form import Answers, Field, Form, Question, pick_any, pick_one, type_in
from bot.ui.kit.sizes import MOST_OPTIONS, MOST_TICKS
from rules import limits
from rules.ids import name_id
from rules.rulesets.schema import Ruleset
from rules.sheets.builds import RANDOM, Choice, builds, choices, describe, is_open
from rules.sheets.items import item_of
from rules.text.english import counted

_OWN_WORDS = 600


_BUILD_KEYS = ("build", "build-2", "build-3", "build-4", "build-5", "build-6")


class CreationAnswers(Answers, frozen=True):
    name: str = ""
    build: str | None = None
    build_2: str | None = None
    build_3: str | None = None
    build_4: str | None = None
    build_5: str | None = None
    build_6: str | None = None
    gear: tuple[str, ...] = ()
    more_gear: tuple[str, ...] = ()
    descriptions: str = ""
    own: str = ""

    def chosen(self, *, ally: bool = False) -> Choices:
        answers = tuple(getattr(self, key.replace("-", "_")) for key in _BUILD_KEYS)
        ticked = self.gear + self.more_gear
        return Choices(self.name, answers, ticked, self.descriptions, self.own, ally)


def creation_form(draft: Draft) -> Form:
    chosen = draft.choices
    return Form(
        f"New {draft.game.name} {'ally' if chosen.ally else 'character'}",
        CreateForm(1 if chosen.ally else None),
        CreationAnswers,
        type_in(Question("name", "Name"), chosen.name, limits.NAME_LENGTH, required=True),
        *_builds(draft)[:BUILDS_ON_THE_FIRST_FORM],
        *([] if has_two_forms(draft.game) else _gear(draft)),
    )


def second_creation_form(draft: Draft) -> Form:
    rest = [*_builds(draft)[BUILDS_ON_THE_FIRST_FORM:], *_gear(draft)]
    return Form(
        f"More about {draft.choices.name}",
        CreateNextForm(name_id(draft.choices.name)),
        CreationAnswers,
        *rest,
    )


def _builds(draft: Draft) -> list[Field | None]:
    answers = dict(enumerate(draft.choices.builds))
    return [
        _build(draft.game, choice, _BUILD_KEYS[place], answers.get(place))
        for place, choice in enumerate(choices(draft.game))
    ]


def _build(game: Ruleset, choice: Choice, key: str, answer: str | None) -> Field | None:
    if not is_open(game, choice):
        return None
    label = choice.name[0].upper() + choice.name[1:]
    options = list(islice(builds(game, choice), MOST_OPTIONS + 1))
    if len(options) > MOST_OPTIONS:
        order = "" if choice.origins else f", for {'/'.join(game.ability_names.values())}"
        question = Question(key, label, f"Such as {options[0].name}{order}.")
        return type_in(question, answer or RANDOM, MOST_SHORT_ANSWER)
    labels = {
        each.name: ": ".join(filter(None, (each.name * bool(each.origin), describe(game, each))))
        for each in options
    }
    question = Question(key, label, "Skip it to let the dice choose.")
    return pick_one(question, labels, answer if answer in labels else None)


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
