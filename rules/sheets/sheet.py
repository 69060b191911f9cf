"""A character's sheet, and how health, load and levels change it."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal, Remedy
from rules.rulesets.house import HouseRules
from rules.rulesets.schema import Gain, Ruleset
from rules.sheets.items import Items, load_of, unknown_tags
from rules.text.cleaning import fold
from rules.text.english import counted, series
from rules.text.matching import find


class Stance(Struct, frozen=True, forbid_unknown_fields=True):
    """How a character attacks. None means not chosen: the best ability, or its tagged items."""

    ability: str | None = None
    items: tuple[str, ...] | None = None


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    abilities: dict[str, int]
    health: int
    max_health: int
    level: int = 1
    unspent_levels: int = 0
    sessions: int = 0
    race: str | None = None
    inventory: int | None = None
    items: Items = ()
    note: str = ""
    stance: Stance | None = None  # None until the very first attack

    @property
    def dead(self) -> bool:
        return self.health == 0


class Burden(NamedTuple):
    load: int
    capacity: int | None
    hinders: tuple[str, ...]

    @property
    def excess(self) -> int:
        return 0 if self.capacity is None else max(0, self.load - self.capacity)


class Field(NamedTuple):
    """A number on the sheet that a GM may set."""

    name: str
    key: str
    value: int
    low: int
    high: int
    is_ability: bool = False


def require_alive(sheet: Sheet, to: str) -> None:
    if sheet.dead:
        raise Refusal(
            f"{sheet.name} is dead and cannot {to}. A player goes on with /char create or "
            "/char use; a GM revives with /char heal.",
            remedy=Remedy.NEW_CHARACTER,
        )


def with_health(sheet: Sheet, health: int) -> Sheet:
    return replace(sheet, health=max(0, min(health, sheet.max_health)))


def rested(sheet: Sheet) -> Sheet:
    require_alive(sheet, "rest")
    return with_health(sheet, sheet.max_health)


def burden(game: Ruleset, house: HouseRules, sheet: Sheet) -> Burden:
    load = load_of(game, sheet.items)
    if sheet.inventory is not None:
        return Burden(load, sheet.inventory, tuple(map(fold, game.load.hinders)))
    return Burden(load, house.backpack or None, (game.abilities[0].key,))


def after_session(game: Ruleset, sheet: Sheet) -> Sheet:
    require_alive(sheet, "count a session")
    sessions = sheet.sessions + 1
    earned = sessions % game.levels.every == 0
    unspent = min(sheet.unspent_levels + earned, limits.LEVEL)
    return replace(sheet, sessions=sessions, unspent_levels=unspent)


def require_earned_level(game: Ruleset, sheet: Sheet) -> None:
    require_alive(sheet, "level up")
    if not sheet.unspent_levels:
        to_go = counted(game.levels.every - sheet.sessions % game.levels.every, "more session")
        raise Refusal(
            f"{sheet.name} has no level to spend. The next comes after {to_go}, "
            "which a GM counts with /gm end-session."
        )


def levelled(game: Ruleset, sheet: Sheet, ability: str, gain: Gain | None) -> Sheet:
    require_earned_level(game, sheet)
    if gain is not None and gain not in game.levels.gains:
        raise Refusal(f"A level in {game.name} cannot raise {gain}. Leave gain out.")
    score = limits.within(sheet.abilities[ability] + 1, -limits.SCORE, limits.SCORE, "A score")
    sheet = replace(
        sheet,
        abilities=sheet.abilities | {ability: score},
        level=limits.within(sheet.level + 1, 1, limits.LEVEL, "A level"),
        unspent_levels=sheet.unspent_levels - 1,
    )
    if gain == "health":
        most = limits.within(sheet.max_health + 1, 1, limits.HEALTH, "Maximum health")
        return replace(sheet, max_health=most, health=sheet.health + 1)
    if gain == "inventory":
        room = limits.within((sheet.inventory or 0) + 1, 0, limits.INVENTORY, "Inventory Score")
        return replace(sheet, inventory=room)
    return sheet


def fields(game: Ruleset, sheet: Sheet | None = None) -> list[Field]:
    sheet = sheet or blank_sheet(game, "")
    found = [
        Field(name, key, sheet.abilities[key], -limits.SCORE, limits.SCORE, is_ability=True)
        for key, name in game.ability_names.items()
    ]
    found.append(Field("Maximum health", "max_health", sheet.max_health, 1, limits.HEALTH))
    if sheet.inventory is not None:
        found.append(Field("Inventory Score", "inventory", sheet.inventory, 0, limits.INVENTORY))
    found.append(Field("Unspent levels", "unspent_levels", sheet.unspent_levels, 0, limits.LEVEL))
    return found


def field_named(game: Ruleset, sheet: Sheet, text: str) -> Field:
    options = fields(game, sheet)
    key = fold(text).replace("-", "_").replace(" ", "_")
    if field := next((each for each in options if each.key == key), None):
        return field
    if key in ("health", "level"):
        raise Refusal(
            "Choose Maximum health or Unspent levels if you mean those. "
            "Current health changes with /char hurt and /char heal, and levels with /char levelup."
        )
    return find(text, options, "field")


def edited(sheet: Sheet, field: Field, value: int) -> Sheet:
    limits.within(value, field.low, field.high, field.name)
    if field.is_ability:
        return replace(sheet, abilities=sheet.abilities | {field.key: value})
    return with_health(replace(sheet, **{field.key: value}), sheet.health)


def blank_sheet(game: Ruleset, name: str) -> Sheet:
    scores = dict.fromkeys(game.ability_names, 0)
    return Sheet(name, scores, game.health, game.health, inventory=game.load.inventory or None)


def misfit(game: Ruleset, sheet: Sheet) -> str | None:
    """Why the game cannot play this sheet, or None if it can."""
    if sheet.abilities.keys() != game.ability_names.keys():
        has, needs = series(list(sheet.abilities)) or "none", series(list(game.ability_names))
        return f"its abilities are {has}, but the game's are {needs}"
    if sheet.inventory is None and game.load.inventory:
        return "it has no Inventory Score, but the game needs one"
    if sheet.inventory is not None and not game.load.inventory:
        return "it has an Inventory Score, but the game has none"
    if strays := unknown_tags(game, sheet.items):
        return f"its {strays[0].name} is tagged {strays[0].ability}, which the game lacks"
    if sheet.stance and sheet.stance.ability not in (None, *game.ability_names):
        return f"it attacks with {sheet.stance.ability}, which the game lacks"
    return None
