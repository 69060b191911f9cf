"""What a game is made of. These classes are the schema of a ruleset file."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules import limits
from rules.rulesets.money import names_money
from rules.text.cleaning import clean_name, fold, whole_number
from rules.text.english import singulars
from rules.text.matching import exactly, find, without_label

Health = Annotated[int, Meta(ge=1, le=limits.HEALTH)]
Score = Annotated[int, Meta(ge=-limits.SCORE, le=limits.SCORE)]
Count = Annotated[int, Meta(ge=1, le=limits.MONEY)]
Word = Annotated[str, Meta(pattern=r"\S", max_length=20, description="a word of up to 20 letters")]
GameId = Annotated[
    str,
    Meta(
        pattern=r"^[a-z0-9][a-z0-9-]*\Z",
        max_length=40,
        description="up to 40 lower-case letters, digits and hyphens, in quotes",
    ),
]
Sentence = Annotated[str, Meta(max_length=limits.NOTE_LENGTH)]
DiceText = Annotated[str, Meta(max_length=limits.NAME_LENGTH, description="dice, such as 2d6")]
Slots = Annotated[int, Meta(ge=0, le=limits.SLOTS)]
Armour = Annotated[int, Meta(ge=0, le=limits.SCORE)]
Tally = Annotated[int, Meta(ge=0, le=limits.TRACKER_VALUE)]
Gain = Literal["health", "inventory"]

_USUAL_MONEY = ("coin", "gold", "silver", "copper", "gp", "sp", "cp")


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt key is refused, never ignored."""


class NamedPart(Section, frozen=True):
    name: str

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))

    @property
    def key(self) -> str:
        return fold(self.name)


class Ability(NamedPart, frozen=True):
    about: Sentence = ""
    id: Word | None = None  # what sheets and buttons know it by, so that its name can change

    @property
    def key(self) -> str:
        return fold(self.id or self.name)


class Difficulty(NamedPart, frozen=True):
    score: Health


class ItemKind(NamedPart, frozen=True):
    ability: str | None = None
    count: Count | DiceText = 1
    used_up: bool = False
    weightless: bool = False
    specify: bool = False  # a choice that its new owner describes: Cloak (green)
    bonus: Score = 1
    slots: Slots | None = None
    absorbs: Armour = 0
    about: Sentence = ""


class Origin(NamedPart, frozen=True):
    """A race or a background, and what it adds to a new character."""

    scores: dict[str, Score] = {}
    health: Health | None = None  # in place of the game's
    items: Annotated[tuple[ItemKind, ...], Meta(max_length=10)] = ()


class OriginTable(NamedPart, frozen=True):
    entries: Annotated[tuple[Origin, ...], Meta(min_length=1, max_length=limits.RANDOM_ENTRIES)]


class Tracker(NamedPart, frozen=True):
    """A counter if it has a value, a condition if it has a modifier, or both."""

    value: Tally | None = None
    max: Tally | None = None
    modifier: Score = 0
    ability: str | None = None  # the only rolls that the modifier counts in
    per_point: bool = False  # the modifier counts once for each point of the value
    until_rest: bool = False


class ItemTable(NamedPart, frozen=True):
    entries: Annotated[tuple[ItemKind, ...], Meta(min_length=1)]


class Monster(NamedPart, frozen=True):
    health: Health
    attack: Health | None = None
    about: Sentence = ""


class MonsterGroup(NamedPart, frozen=True):
    entries: Annotated[tuple[Monster, ...], Meta(min_length=1)]
    undead: bool = False


class RandomTable(NamedPart, frozen=True):
    entries: Annotated[tuple[Sentence, ...], Meta(min_length=1, max_length=limits.RANDOM_ENTRIES)]


Hint = Annotated[str, Meta(pattern=r"\S", max_length=30, description="up to 30 letters")]
RoomKind = Literal["fight", "find", "rest", "boss", "trap", "obstacle"]


class Means(Section, frozen=True):
    """One way to meet a trap or an obstacle."""

    ability: str
    action: Hint
    difficulty: Health


class Room(Section, frozen=True):
    kind: RoomKind
    hint: Hint
    text: Sentence
    foe: Hint | None = None  # a boss's name
    means: Annotated[tuple[Means, ...], Meta(max_length=3)] = ()


class Words(Section, frozen=True):
    ability: Word = "ability"
    abilities: Word = "abilities"
    race: Word = "race"
    difficulty: Word = "Difficulty"
    defense: Word = "Difficulty"
    health: Word = "health"


class Gear(Section, frozen=True):
    choose: Annotated[int, Meta(ge=0, le=10)] = 0
    choices: tuple[ItemKind, ...] = ()
    rolled: Annotated[tuple[ItemTable, ...], Meta(max_length=20)] = ()
    given: Annotated[tuple[ItemKind, ...], Meta(max_length=20)] = ()


class Load(Section, frozen=True):
    counts: Literal["units", "stacks"] = "stacks"
    inventory: Annotated[int, Meta(ge=0, le=limits.INVENTORY)] = 0
    hinders: tuple[str, ...] = ()


class Levels(Section, frozen=True):
    every: Annotated[int, Meta(ge=1, le=99)] = 1
    gains: tuple[Gain, ...] = ("health",)


class Ruleset(Section, frozen=True, dict=True):
    id: GameId
    name: str
    abilities: Annotated[tuple[Ability, ...], Meta(min_length=1, max_length=limits.ABILITIES)]
    credit: Sentence = ""
    health: Health = 10
    points: Annotated[int, Meta(ge=0, le=limits.SCORE)] = 0
    health_from: str | None = None  # an ability whose score is added to health
    rest: DiceText | None = None  # what a rest heals, if not everything
    races: Annotated[tuple[Origin, ...], Meta(max_length=limits.RACES)] = ()
    backgrounds: Annotated[tuple[OriginTable, ...], Meta(max_length=limits.BACKGROUNDS)] = ()
    trackers: Annotated[tuple[Tracker, ...], Meta(max_length=limits.TRACKERS)] = ()
    difficulties: Annotated[tuple[Difficulty, ...], Meta(max_length=10)] = ()
    money: Annotated[tuple[Word, ...], Meta(max_length=20)] = _USUAL_MONEY
    words: Words = Words()
    gear: Gear = Gear()
    load: Load = Load()
    levels: Levels = Levels()
    monsters: tuple[MonsterGroup, ...] = ()
    loot: tuple[ItemTable, ...] = ()
    rooms: Annotated[tuple[Room, ...], Meta(max_length=500)] = ()
    random: Annotated[tuple[RandomTable, ...], Meta(max_length=limits.PREPARATIONS)] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))

    @cached_property
    def ability_names(self) -> dict[str, str]:
        """Each ability's name by its key, in the game's order."""
        return {ability.key: ability.name for ability in self.abilities}

    @cached_property
    def item_kinds(self) -> dict[str, ItemKind]:
        kinds = [*self.gear.choices, *self.gear.given]
        kinds += [kind for table in (*self.gear.rolled, *self.loot) for kind in table.entries]
        origins = [*self.races, *(each for table in self.backgrounds for each in table.entries)]
        kinds += [kind for origin in origins for kind in origin.items]
        return {kind.key: kind for kind in kinds}

    @cached_property
    def monster_kinds(self) -> dict[str, Monster]:
        return {each.key: each for group in self.monsters for each in group.entries}

    @cached_property
    def money_words(self) -> frozenset[str]:
        return frozenset(map(fold, self.money))

    def is_money(self, name: str) -> bool:
        return names_money(fold(name), self.money_words)

    def stack_limit(self, name: str) -> int:
        return limits.MONEY if self.is_money(name) else limits.STACK_SIZE

    def ability_name(self, key: str) -> str:
        """The key itself, for an ability that a replaced ruleset no longer has."""
        return self.ability_names.get(key) or key.title()

    def item_kind(self, name: str) -> ItemKind | None:
        """The game's own item of that name; `Melee Weapon (rusty sword)` is a Melee Weapon."""
        key = fold(name)
        if key in self.item_kinds or "(" not in key:
            return self.item_kinds.get(key)
        bare = key.partition("(")[0].strip()
        return next(filter(None, map(self.item_kinds.get, (bare, *singulars(bare)))), None)

    def ability(self, text: str) -> Ability:
        return find(text, self.abilities, self.words.ability)

    def difficulty(self, text: str) -> int:
        """A typed score, or one of the game's names for one."""
        if named := exactly(text, self.difficulties):
            return named.score
        if self.difficulties and text.strip()[:1].isalpha():
            return find(text, self.difficulties, "difficulty").score
        score = whole_number(without_label(text), "A difficulty")
        return limits.within(score, 1, limits.HEALTH, "A difficulty")
