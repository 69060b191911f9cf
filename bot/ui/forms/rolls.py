"""The forms of an attack, a called roll and a Fix."""

from typing import Literal

from bot.actions.attacks import AttackPrompt
from bot.actions.calls import CallPrompt
from bot.actions.fixes import FixPrompt
from bot.ui.controls import AnswerForm, AttackForm, FixForm
from bot.ui.forms.fields import (
    MOST_SHORT_ANSWER,
    BonusAnswers,
    ability_field,
    items_field,
    modifier_field,
    target_field,
)
from bot.ui.kit.form import Form, Question, pick_one, tick, type_in
from rules.ids import CardId, FoeId
from rules.play.fixes import Correction, countable_items

FixStakes = Literal["dangerous", "safe", "cancel"]

_FIX_STAKES: dict[str, str] = {
    "dangerous": "Dangerous: failing costs health",
    "safe": "Safe: failing costs nothing",
    "cancel": "Cancel the roll",
}


class AttackAnswers(BonusAnswers, frozen=True):
    target: FoeId | None = None
    ability: str | None = None
    safe: bool = False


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
        tick(Question("safe", "From safety", "A shot from cover, say: a miss costs nothing.")),
    )


def called_roll_form(prompt: CallPrompt) -> Form:
    game, call, character = prompt.game, prompt.call, prompt.character
    return Form(
        f"{character.name}: {game.ability_name(call.ability)} vs {call.difficulty}",
        AnswerForm(prompt.call_id, character.id),
        BonusAnswers,
        items_field(game, character.sheet.items, (), "The table judges what helps."),
        modifier_field(0),
    )


class FixAnswers(BonusAnswers, frozen=True):
    ability: str | None = None
    target: FoeId | None = None
    difficulty: str | None = None
    stakes: FixStakes | None = None

    @property
    def correction(self) -> Correction:
        dangerous = None if self.stakes in (None, "cancel") else self.stakes == "dangerous"
        chosen = self.ability, self.items, self.modifier_value, self.difficulty
        return Correction(*chosen, dangerous, cancel=self.stakes == "cancel")


def fix_form(prompt: FixPrompt) -> Form:
    game, roll, character = prompt.game, prompt.roll, prompt.character
    scores = {key: terms[0].value for key, terms in roll.attempt.innate.items()}
    if roll.target and prompt.targets:
        against = target_field(prompt.targets, roll.target.foe)
    else:
        question = Question("difficulty", game.words.difficulty)
        against = type_in(question, str(roll.stakes.difficulty or ""), MOST_SHORT_ANSWER)
    items = countable_items(game, roll, character.sheet)
    stakes = "dangerous" if roll.stakes.dangerous else "safe"
    return Form(
        f"Fix a roll of {' + '.join(map(str, roll.attempt.dice.kept))}: {character.name}",
        FixForm(prompt.roll_id),
        FixAnswers,
        ability_field(game, scores, roll.bonus.ability),
        items_field(game, items, roll.bonus.items, "Untick one to veto it."),
        modifier_field(roll.bonus.modifier),
        against,
        pick_one(Question("stakes", "Stakes"), _FIX_STAKES, stakes),
    )
