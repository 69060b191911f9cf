"""The bot's forms."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from bot.actions.attacks import AttackPrompt
from bot.actions.characters import Draft
from bot.actions.fixes import FixPrompt
from bot.actions.rolls import CallPrompt
from bot.actions.sessions import Checklist
from bot.ui.kit.controls import Verb
from bot.ui.kit.form import MOST_TICKS, Field, Form, Question, pick_any, pick_one, tick, type_in
from rules import limits
from rules.rulesets.schema import Ruleset
from rules.sheets import creation
from rules.sheets.creation import RANDOM
from rules.sheets.items import Item
from rules.text.cleaning import fold
from rules.text.english import counted
from storage.records.foes import StoredFoe

GEAR_KEYS = ("gear", "more-gear")
DANGEROUS, SAFE, CANCEL = "dangerous", "safe", "cancel"

_SHORT_ANSWER = limits.NAME_LENGTH
_OWN_WORDS = 600


def new_character(draft: Draft) -> Form:
    name = type_in(Question("name", "Name"), draft.name, limits.NAME_LENGTH, required=True)
    title = f"New {draft.game.name} character"
    return Form(title, Verb.CREATE_FORM.at(), name, _build(draft), *_gear(draft))


def attack(prompt: AttackPrompt) -> Form:
    game, sheet, options = prompt.game, prompt.character.sheet, prompt.options
    target_id = options.target if isinstance(options.target, int) else prompt.standing[0].id
    several = len(prompt.standing) > 1
    return Form(
        f"{sheet.name} attacks{'' if several else ' ' + prompt.standing[0].name}",
        Verb.ATTACK_FORM.at(prompt.character.id, target_id, options.card_id or 0),
        _target(prompt.standing, target_id) if several else None,
        _ability(game, sheet.abilities, prompt.approach.ability.key),
        _items(game, sheet.items, prompt.approach.items, "Remembered for your next attacks."),
        _modifier(0),
        tick(Question("safe", "From safety", "A shot from cover, say: a miss costs nothing.")),
    )


def called_roll(prompt: CallPrompt) -> Form:
    game, call, character = prompt.game, prompt.call, prompt.character
    return Form(
        f"{character.name}: {call.ability} vs {call.difficulty}",
        Verb.ANSWER_FORM.at(prompt.call_id, character.id),
        _items(game, character.sheet.items, (), "The table judges what helps."),
        _modifier(0),
    )


def fix(prompt: FixPrompt) -> Form:
    game, roll = prompt.game, prompt.roll
    scores = {key: aptitude.score for key, aptitude in roll.attempt.aptitudes.items()}
    if roll.target and prompt.targets:
        against = _target(prompt.targets, roll.target.foe)
    else:
        question = Question("difficulty", game.words.difficulty)
        against = type_in(question, str(roll.stakes.difficulty or ""), _SHORT_ANSWER)
    outcomes = {
        DANGEROUS: "Dangerous: failing costs health",
        SAFE: "Safe: failing costs nothing",
        CANCEL: "Cancel the roll",
    }
    first, second = roll.attempt.dice
    return Form(
        f"Fix a roll of {first} + {second}: {prompt.character.name}",
        Verb.FIX_FORM.at(prompt.roll_id),
        _ability(game, scores, fold(roll.bonus.ability)),
        _items(game, prompt.items, roll.bonus.items, "Untick one to veto it."),
        _modifier(roll.bonus.modifier),
        against,
        pick_one(
            Question("stakes", "Stakes"), outcomes, DANGEROUS if roll.stakes.dangerous else SAFE
        ),
    )


def end_session(checklist: Checklist) -> Form:
    party = sorted(checklist.party, key=lambda character: character.id not in checklist.rolled)
    hint = "Those who rolled here are ticked."
    if len(party) > limits.MENU_ENTRIES:
        hint = f"Only {limits.MENU_ENTRIES} fit here. For more, use the attendees option."
    labels = {str(character.id): character.name for character in party}
    ticked = {str(character_id) for character_id in checklist.rolled}
    return Form(
        f"End session {checklist.session}",
        Verb.END_SESSION_FORM.at(checklist.session),
        pick_any(Question("attendees", "Who played?", hint), labels, ticked, required=True),
    )


def _build(draft: Draft) -> Field | None:
    game = draft.game
    if not creation.offers_builds(game):
        return None
    label = game.words.race.capitalize() if game.races else f"Points in {game.words.abilities}"
    builds = list(islice(creation.builds(game), limits.MENU_ENTRIES + 1))
    if len(builds) > limits.MENU_ENTRIES:
        hint = f"Such as {builds[0].name}, for {'/'.join(game.ability_names.values())}."
        return type_in(Question("build", label, hint), draft.build or RANDOM, _SHORT_ANSWER)
    labels = {
        build.name: (f"{build.name}: " if game.races else "") + creation.describe(game, build)
        for build in builds
    }
    question = Question("build", label, "Skip it to let the dice choose.")
    return pick_one(question, labels, draft.build if draft.build in labels else None)


def _gear(draft: Draft) -> list[Field | None]:
    """Two short lists rather than one menu, since a tick is one tap and a menu costs two more."""
    gear = draft.game.gear
    if not gear.choose:
        return []
    names = [choice.name for choice in gear.choices[: 2 * limits.MENU_ENTRIES]]
    split = len(names) if len(names) <= MOST_TICKS else (len(names) + 1) // 2
    title = f"Choose {counted(gear.choose, 'item')} in all"
    first = Question(GEAR_KEYS[0], title, "The dice choose any that you leave open.")
    second = Question(GEAR_KEYS[1], "More to choose from")
    ticked = [name for name in dict.fromkeys(draft.gear) if name in names]
    own = [name for name in draft.gear if name not in names or draft.gear.count(name) > 1]
    hint = f"Separate them with commas. To describe a choice: {names[0]} (old and trusty)"
    return [
        pick_any(first, {name: name for name in names[:split]}, ticked, at_most=gear.choose),
        pick_any(second, {name: name for name in names[split:]}, ticked, at_most=gear.choose),
        type_in(Question("own", "Items in your own words", hint), ", ".join(own), _OWN_WORDS),
    ]


def _target(foes: Sequence[StoredFoe], chosen_id: int) -> Field:
    labels = {
        str(foe.id): f"{foe.name} ({foe.state.health}/{foe.state.max_health})" for foe in foes
    }
    return pick_one(Question("target", "Target"), labels, str(chosen_id))


def _ability(game: Ruleset, scores: Mapping[str, int], chosen: str) -> Field:
    names = game.ability_names
    labels = {name: f"{name} ({scores.get(key, 0):+})" for key, name in names.items()}
    return pick_one(Question("ability", game.words.ability.capitalize()), labels, names.get(chosen))


def _items(
    game: Ruleset, items: Sequence[Item], chosen: Collection[str], hint: str
) -> Field | None:
    order = {name: index for index, name in enumerate(chosen)}
    likeliest = sorted(items, key=lambda item: (order.get(item.name, len(order)), not item.ability))
    labels = {item.name: item.name + _tag(game, item) for item in likeliest}
    return pick_any(Question("items", "Items that help, +1 each", hint), labels, chosen)


def _tag(game: Ruleset, item: Item) -> str:
    return f" ({game.ability_names[item.ability]})" if item.ability else ""


def _modifier(value: int) -> Field:
    question = Question("modifier", "Modifier", "Any other bonus or penalty, such as 1 or -2.")
    return type_in(question, str(value or ""), most=6)
