"""A character's sheet. Its fields are also the keys of a character file."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules import limits
from rules.refusal import Refusal, Remedy
from rules.rulesets.house import Rules
from rules.rulesets.schema import Health, Ruleset, Score, Section, Sentence
from rules.rulesets.trackers import Trackers, with_standard
from rules.sheets.items import Items, load_of, unknown_tags
from rules.text.cleaning import excerpt, fold
from rules.text.english import series


class Stance(Section, frozen=True):
    """How a character attacks. None means not chosen: the best ability, or its tagged items."""

    ability: str | None = None
    items: Annotated[tuple[str, ...], Meta(max_length=limits.STACKS)] | None = None


class Sheet(Section, frozen=True):
    name: str
    abilities: Annotated[dict[str, Score], Meta(max_length=limits.ABILITIES)]  # by each one's key
    health: Annotated[int, Meta(ge=0, le=limits.HEALTH)]
    max_health: Health
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)] = 1
    unspent_levels: Annotated[int, Meta(ge=0, le=limits.LEVEL)] = 0
    sessions: Annotated[int, Meta(ge=0)] = 0
    race: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None
    inventory: Annotated[int, Meta(ge=0, le=limits.INVENTORY)] | None = None
    items: Annotated[Items, Meta(max_length=limits.STACKS)] = ()
    note: Sentence = ""
    stance: Stance | None = None  # None until the very first attack
    backgrounds: Annotated[tuple[str, ...], Meta(max_length=limits.BACKGROUNDS)] = ()
    trackers: Annotated[Trackers, Meta(max_length=2 * limits.TRACKERS)] = ()
    ally: bool = False
    delves: Annotated[int, Meta(ge=0)] = 0  # how many of its sessions had no GM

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


def require_alive(sheet: Sheet, to: str) -> None:
    if sheet.dead:
        raise Refusal(
            f"{sheet.name} is dead and cannot {to}. A player goes on with /char create or "
            "/char use; a GM revives with /char heal.",
            remedy=Remedy.NEW_CHARACTER,
        )


def burden(rules: Rules, sheet: Sheet) -> Burden:
    game, house, _ = rules
    load = load_of(game, sheet.items)
    if sheet.inventory is not None:
        return Burden(load, sheet.inventory, tuple(map(fold, game.load.hinders)))
    return Burden(load, house.backpack or None, (game.abilities[0].key,))


def trackers_of(game: Ruleset, sheet: Sheet) -> Trackers:
    return with_standard(game.trackers, sheet.trackers)


def blank_sheet(game: Ruleset, name: str) -> Sheet:
    scores = dict.fromkeys(game.ability_names, 0)
    return Sheet(name, scores, game.health, game.health, inventory=game.load.inventory or None)


def misfit(game: Ruleset, sheet: Sheet) -> str | None:
    """Why the game cannot play this sheet, or None if it can."""
    if sheet.abilities.keys() != game.ability_names.keys():
        has = series([excerpt(key) for key in sheet.abilities]) or "none"
        needs = series(list(game.ability_names))
        return f"its abilities are {has}, but the game's are {needs}"
    if sheet.inventory is None and game.load.inventory:
        return "it has no Inventory Score, but the game needs one"
    if sheet.inventory is not None and not game.load.inventory:
        return "it has an Inventory Score, but the game has none"
    if strays := unknown_tags(game, sheet.items):
        return f"its {strays[0].name} is tagged {strays[0].ability}, which the game lacks"
    for tracker in sheet.trackers:
        if tracker.ability and fold(tracker.ability) not in game.ability_names:
            return f"its {tracker.name} counts for {excerpt(tracker.ability)}, which the game lacks"
    if sheet.stance and sheet.stance.ability not in (None, *game.ability_names):
        return f"it attacks with {sheet.stance.ability}, which the game lacks"
    return None
