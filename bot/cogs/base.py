"""What the cogs share."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from discord import app_commands

H = TypeVar("H", bound=Callable[..., Awaitable[None]])

HEAVY_USES_A_MINUTE = 10

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)


def described(**descriptions: str) -> Callable[[H], H]:
    """`app_commands.describe` for several commands: the original uses up what it is given."""

    def describe(command: H) -> H:
        return app_commands.describe(**descriptions)(command)

    return describe


whose = described(character="Another of your characters, or anyone's as GM")


whose_or_all = described(character="Another of your characters; as GM anyone's, or all")
with_edge = described(edge="Throw one more die, and drop the worst or the best")


def house_rule_options(command: H) -> H:
    describe = described(
        miss_damage="A miss costs the margin, the foe's attack (fixed), or the lesser (capped)",
        item_cap="The most that items add to one roll; 0 for no cap",
        backpack="Slots before rolls suffer, in games with no Inventory Score; 0 for no limit",
    )
    return app_commands.rename(miss_damage="miss-damage", item_cap="item-cap")(describe(command))


def rate_limit() -> Callable[[Any], Any]:
    """A per-user allowance, shared by the commands that one call's result decorates."""
    return app_commands.checks.cooldown(
        HEAVY_USES_A_MINUTE, 60, key=lambda interaction: (interaction.client, interaction.user.id)
    )
