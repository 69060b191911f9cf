"""The house rules that can be switched on, and the rules in force at a table."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules import limits
from rules.rulesets.schema import Ruleset, Tracker

MissDamage = Literal["margin", "fixed", "capped"]


class HouseRules(Struct, frozen=True, omit_defaults=True):
    """None leaves a rule to the wider setting, and at last to the book. 0 means no limit."""

    miss_damage: MissDamage | None = None
    item_cap: int | None = None
    backpack: int | None = None

    def over(self, wider: "HouseRules") -> "HouseRules":
        chosen = {name: value for name, value in asdict(self).items() if value is not None}
        return replace(wider, **chosen)

    def check(self) -> None:
        limits.within(self.item_cap or 0, 0, limits.ITEM_CAP, "The item cap")
        limits.within(self.backpack or 0, 0, limits.BACKPACK, "The backpack")


BY_THE_BOOK = HouseRules()


class Rules(NamedTuple):
    game: Ruleset
    house: HouseRules = BY_THE_BOOK
    trackers: tuple[Tracker, ...] = ()  # the table's own, which count for everyone there
