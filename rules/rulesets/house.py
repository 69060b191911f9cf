"""The house rules that an admin can switch on."""

from typing import Literal

from msgspec import Struct

MissDamage = Literal["margin", "fixed", "capped"]


class HouseRules(Struct, frozen=True):
    """A cap or a backpack of 0 means none."""

    miss_damage: MissDamage = "margin"
    item_cap: int = 0
    backpack: int = 0
