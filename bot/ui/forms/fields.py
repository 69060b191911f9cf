"""The questions that several forms ask."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from bot.ui.kit.form import Answers, Field, Question, pick_any, pick_one, type_in
from rules import limits
from rules.ids import FoeId
from rules.play.checks import Edge
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Items, countable
from rules.text.cleaning import whole_number
from storage.records.foes import StoredFoe

MOST_SHORT_ANSWER = limits.NAME_LENGTH


Stake = Literal["safe", "dangerous", "advantage", "disadvantage", "cancel"]
EDGES: tuple[Edge, ...] = ("advantage", "disadvantage")
_STAKES: dict[Stake, str] = {
    "safe": "From safety: a miss costs nothing",
    "dangerous": "Dangerous: failing costs health",
    "advantage": "Advantage: best two of three dice",
    "disadvantage": "Disadvantage: worst two of three dice",
    "cancel": "Cancel the roll",
}


class BonusAnswers(Answers, frozen=True):
    items: tuple[str, ...] = ()
    modifier: str = "0"
    stakes: tuple[Stake, ...] = ()

    @property
    def edge(self) -> Edge | None:
        if "advantage" in self.stakes and "disadvantage" in self.stakes:
            raise Refusal("A roll has advantage or disadvantage, not both. Tick one, or neither.")
        return next((edge for edge in EDGES if edge in self.stakes), None)

    @property
    def modifier_value(self) -> int:
        return whole_number(self.modifier, "The modifier")


def target_field(foes: Sequence[StoredFoe], chosen: FoeId) -> Field:
    labels = {
        str(foe.id): f"{foe.name} ({foe.state.health}/{foe.state.max_health})" for foe in foes
    }
    return pick_one(Question("target", "Target"), labels, str(chosen))


def ability_field(game: Ruleset, scores: Mapping[str, int], chosen: str) -> Field:
    names = game.ability_names
    labels = {name: f"{name} ({scores.get(key, 0):+})" for key, name in names.items()}
    return pick_one(Question("ability", game.words.ability.capitalize()), labels, names.get(chosen))


def items_field(game: Ruleset, items: Items, chosen: Sequence[str], hint: str) -> Field | None:
    order = {name: index for index, name in enumerate(chosen)}
    likeliest = sorted(
        countable(game, items), key=lambda it: (order.get(it.name, len(order)), not it.ability)
    )
    labels = {
        item.name: item.name
        + (f" {item.bonus:+}" if item.bonus != 1 else "")
        + (f" ({game.ability_name(item.ability)})" if item.ability else "")
        for item in likeliest
    }
    return pick_any(Question("items", "Items that help", hint), labels, chosen)


def modifier_field(value: int) -> Field:
    question = Question("modifier", "Modifier", "Any other bonus or penalty, such as 1 or -2.")
    return type_in(question, str(value or ""), most=6)


def stakes_field(offered: Sequence[Stake], ticked: Iterable[str | None] = ()) -> Field | None:
    labels: dict[str, str] = {each: _STAKES[each] for each in offered}
    return pick_any(Question("stakes", "Circumstances"), labels, list(filter(None, ticked)))
