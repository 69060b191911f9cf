"""Which commands, controls and kinds of autocomplete a run has not timed."""

from typing import Any, cast

from bot.client import COGS, TunnelBot
from tests.support.commands import leaf_commands
from tests.support.stand_in import Exchange


def what_it_uses(exchange: Exchange) -> tuple[str, str]:
    """A control's verb or a command's name, and any option that is being typed."""
    data = exchange.payload["data"]
    if "custom_id" in data:
        return data["custom_id"].partition("#")[0].partition(":")[0], ""
    name, options = f"/{data['name']}", data["options"]
    if options and "options" in options[0]:
        name, options = f"{name} {options[0]['name']}", options[0]["options"]
    return name, next((each["name"] for each in options if each["focused"]), "")


async def left_out(timed: set[tuple[str, str]]) -> list[str]:
    bot = TunnelBot(cast("Any", None))
    for cog in (kind() for kind in COGS):
        await bot.add_cog(cog)
        bot.router.add(cog)
    commands = {f"/{name}": command for name, command in leaf_commands(bot).items()}
    sources = {
        (name, each.display_name): each._annotation  # noqa: SLF001
        for name, command in commands.items()
        for each in command._params.values()  # noqa: SLF001
        if each.autocomplete
    }
    tried = [source for option, source in sources.items() if option in timed]
    return [
        *(name for name in (*commands, *bot.router.kinds) if (name, "") not in timed),
        *(" ".join(option) for option, source in sources.items() if source not in tried),
    ]
