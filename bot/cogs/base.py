"""What the cogs share."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from discord import app_commands

from bot.ui.kit.controls import Verb

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

HEAVY_USES_A_MINUTE = 10

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)


def described(**descriptions: str) -> Callable[[H], H]:
    """`app_commands.describe` for several commands: the original uses up what it is given."""

    def describe(command: H) -> H:
        return app_commands.describe(**descriptions)(command)

    return describe


whose = described(character="Another of your characters, or anyone's as GM")


def control(verb: Verb) -> Callable[[H], H]:
    """Make a cog's method answer a button, menu or form. The address's ids are its arguments."""

    def mark(handler: H) -> H:
        handler.__dict__["verb"] = verb
        return handler

    return mark


def controls_of(cog: object) -> dict[str, Handler]:
    marked = {name: getattr(each, "verb", None) for name, each in vars(type(cog)).items()}
    return {verb: getattr(cog, name) for name, verb in marked.items() if verb}


def rate_limit() -> Callable[[Any], Any]:
    """A per-user allowance, shared by the commands that one call's result decorates."""
    return app_commands.checks.cooldown(
        HEAVY_USES_A_MINUTE, 60, key=lambda interaction: (interaction.client, interaction.user.id)
    )
