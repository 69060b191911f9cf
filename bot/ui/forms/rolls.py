"""The forms of an attack, a called roll and a Fix."""

from bot.actions.attacks import AttackPrompt
from bot.actions.calls import CallPrompt
from bot.actions.fixes import FixPrompt
from bot.ui.controls import AnswerForm, AttackForm, FixForm, RollForm
from bot.ui.forms.fields import (
    EDGES,
    MOST_SHORT_ANSWER,
    BonusAnswers,
    ability_field,
    items_field,
    modifier_field,
    stakes_field,
    target_field,
)
from bot.ui.kit.form import Form, Question, type_in
from rules.ids import CardId, FoeId
from rules.play.fixes import Correction, countable_items
from rules.rulesets.schema import Ruleset
from storage.records.characters import Character


class RollAnswers(BonusAnswers, frozen=True):
    ability: str | None = None
    difficulty: str | None = None


def roll_form(prompt: tuple[Ruleset, Character]) -> Form:
    game, character = prompt
    scores = character.sheet.abilities
    hint = ", ".join(f"{each.name} {each.score}" for each in game.difficulties)
    return Form(
        f"{character.name} rolls",
        RollForm(character.id),
        RollAnswers,
        ability_field(game, scores, max(scores, key=scores.__getitem__)),
        items_field(game, character.sheet.items, (), "The table judges what helps."),
        type_in(Question("difficulty", game.words.difficulty, hint), "", MOST_SHORT_ANSWER),
        modifier_field(0),
        stakes_field(("dangerous", *EDGES)),
    )


class AttackAnswers(BonusAnswers, frozen=True):
    target: FoeId | None = None
    ability: str | None = None


def attack_form(prompt: AttackPrompt) -> Form:
    game, sheet, options = prompt.game, prompt.character.sheet, prompt.options
    target_id = options.target if isinstance(options.target, int) else prompt.standing[0].id
    several = len(prompt.standing) > 1
    usual = [item.name for item in prompt.approach.items]
    return Form(
        f"{sheet.name} attacks{'' if several else ' ' + prompt.standing[0].name}",
        AttackForm(prompt.character.id, target_id, options.card_id or CardId(0)),
        AttackAnswers,
        target_field(prompt.standing, target_id) if several else None,
        ability_field(game, sheet.abilities, prompt.approach.ability.key),
        items_field(game, sheet.items, usual, "Remembered for your next attacks."),
        modifier_field(0),
        None if prompt.on_delve else stakes_field(("safe", *EDGES), ["safe"] * options.safe),
    )


def called_roll_form(prompt: CallPrompt) -> Form:
    game, call, character = prompt.game, prompt.call, prompt.character
    return Form(
        f"{character.name}: {game.ability_name(call.ability)}"
        + (f" vs {call.difficulty}" if call.difficulty else ""),
        AnswerForm(prompt.call_id, character.id),
        BonusAnswers,
        items_field(game, character.sheet.items, (), "The table judges what helps."),
        modifier_field(0),
        stakes_field(EDGES),
    )


class FixAnswers(RollAnswers, frozen=True):
    target: FoeId | None = None

    @property
    def correction(self) -> Correction:
        chosen = self.ability, self.items, self.modifier_value, self.difficulty
        return Correction(
            *chosen, "dangerous" in self.stakes, "cancel" in self.stakes, self.edge or "none"
        )


def fix_form(prompt: FixPrompt) -> Form:
    game, roll, character = prompt.game, prompt.roll, prompt.character
    scores = {key: terms[0].value for key, terms in roll.attempt.innate.items()}
    if roll.target and prompt.targets:
        against = target_field(prompt.targets, roll.target.foe)
    else:
        question = Question("difficulty", game.words.difficulty)
        against = type_in(question, str(roll.stakes.difficulty or ""), MOST_SHORT_ANSWER)
    items = countable_items(game, roll, character.sheet)
    stakes = ["dangerous" * roll.stakes.dangerous, roll.bonus.edge]
    return Form(
        f"Fix a roll of {' + '.join(map(str, roll.attempt.dice.kept))}: {character.name}",
        FixForm(prompt.roll_id),
        FixAnswers,
        ability_field(game, scores, roll.bonus.ability),
        items_field(game, items, roll.bonus.items, "Untick one to veto it."),
        modifier_field(roll.bonus.modifier),
        against,
        stakes_field(("dangerous", *EDGES, "cancel"), stakes),
    )
