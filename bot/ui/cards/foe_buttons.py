"""The standing foes as buttons, so that the next attack is always one tap away."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.ui.controls import AttackFoe, AttackWith, LootFallen
from bot.ui.kit.card import Button, in_rows
from bot.ui.kit.markdown import clipped
from bot.ui.kit.sizes import MOST_BUTTONS_IN_A_ROW
from rules.ids import FoeId
from storage.records.foes import StoredFoe

_LONGEST_NAME_ON_A_BUTTON = 30
_ATTACK_WITH = Button("Attack with…", AttackWith())


def foe_buttons(
    standing: Sequence[StoredFoe], others: Sequence[Button] = (), icon: str = "⚔ "
) -> list[list[Button]]:
    foes = [
        Button(f"{icon}{_label(foe)} {foe.state.health}", AttackFoe(foe.id), ButtonStyle.danger)
        for foe in standing
    ]
    if not foes:
        return in_rows(others)
    rest = [_ATTACK_WITH, *others]
    # A phone fits two foes on a line, so an even number to a row leaves no gaps.
    *full, last = in_rows(foes, 4)
    if len(last) + len(rest) <= MOST_BUTTONS_IN_A_ROW:
        return [*full, last + rest]
    return [*full, last, *in_rows(rest)]


def loot_button(fallen: FoeId) -> Button:
    return Button("Loot", LootFallen(fallen), ButtonStyle.success)


def _label(foe: StoredFoe) -> str:
    return f"{clipped(foe.state.kind, _LONGEST_NAME_ON_A_BUTTON)} {foe.state.letter}".rstrip()
