"""The numbers on a sheet that a GM may set."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from rules.sheets.sheet import Sheet
from rules.text.cleaning import fold
from rules.text.matching import find

# Each is a field of the sheet, apart from `ability`.
NumberKind = Literal["ability", "health", "max_health", "inventory", "unspent_levels"]


class Number(NamedTuple):
    name: str
    kind: NumberKind
    low: int
    high: int
    ability: str = ""

    def on(self, sheet: Sheet) -> int:
        return sheet.abilities[self.ability] if self.ability else int(getattr(sheet, self.kind))


class Moved(Struct, frozen=True, omit_defaults=True):
    kind: NumberKind
    before: int
    after: int
    ability: str = ""


def numbers(game: Ruleset) -> list[Number]:
    found = [
        Number(name, "ability", -limits.SCORE, limits.SCORE, key)
        for key, name in game.ability_names.items()
    ]
    found.append(Number(f"Maximum {game.words.health}", "max_health", 1, limits.HEALTH))
    if game.load.inventory:
        found.append(Number("Inventory Score", "inventory", 0, limits.INVENTORY))
    return [*found, Number("Unspent levels", "unspent_levels", 0, limits.LEVEL)]


def number_named(game: Ruleset, text: str) -> Number:
    options = numbers(game)
    key = fold(text).replace("-", "_").replace(" ", "_")
    if number := next((each for each in options if (each.ability or each.kind) == key), None):
        return number
    if key in ("health", "level"):
        raise Refusal(
            "Choose Maximum health or Unspent levels if you mean those. "
            "Current health changes with /char hurt and /char heal, and levels with /char levelup."
        )
    return find(text, options, "field")


def edited(sheet: Sheet, number: Number, value: int) -> tuple[Sheet, tuple[Moved, ...]]:
    """The sheet, and every number that moved: a lower maximum takes health down with it."""
    limits.within(value, number.low, number.high, number.name)
    moved = Moved(number.kind, number.on(sheet), value, number.ability)
    if number.ability:
        return replace(sheet, abilities=sheet.abilities | {number.ability: value}), (moved,)
    after = replace(sheet, **{number.kind: value})
    if after.health <= after.max_health:
        return after, (moved,)
    return replace(after, health=value), (moved, Moved("health", sheet.health, value))
