"""Ways to bring a table to the point of one interaction, which is then timed."""

from collections.abc import Awaitable, Callable

from benchmarks.rig import Rig
from tests.support.stand_in import Exchange, Who, walk

Prepare = Callable[[Rig, Who], Awaitable[Exchange]]


def command(name: str, /, **options: object) -> Prepare:
    async def prepare(rig: Rig, who: Who) -> Exchange:
        return rig.discord.command(who, name, **options)

    return prepare


def after(*steps: Prepare) -> Prepare:
    """The last step, once the others have been played."""

    async def prepare(rig: Rig, who: Who) -> Exchange:
        for step in steps[:-1]:
            await rig.ask(await step(rig, who))
        return await steps[-1](rig, who)

    return prepare


def by_another(step: Prepare, **changes: int) -> Prepare:
    """By the table's other player, or else with these changes of place."""
    return lambda rig, who: step(rig, who._replace(**changes or {"user": who.user + 1}))


def button(source: Prepare, label: str) -> Prepare:
    async def prepare(rig: Rig, who: Who) -> Exchange:
        card = await rig.ask(await source(rig, who))
        return rig.discord.click(who, card, card.address(label))

    return prepare


def addressed(source: Prepare, address: str, *values: str) -> Prepare:
    """The card's first control whose address starts so, or else just that address."""

    async def prepare(rig: Rig, who: Who) -> Exchange:
        card = await rig.ask(await source(rig, who))
        addresses = (each.get("custom_id", "") for each in walk(card.body["components"]))
        found = next((each for each in addresses if each.startswith(address)), address)
        return rig.discord.click(who, card, found, values or None)

    return prepare


def form(source: Prepare, **answers: list[str]) -> Prepare:
    """Submitted as it opens, but for the given answers."""

    async def prepare(rig: Rig, who: Who) -> Exchange:
        opened = (await rig.ask(await source(rig, who))).body
        ticked = {
            field["custom_id"]: [each["value"] for each in field["options"] if each.get("default")]
            for field in walk(opened["components"])
            if "options" in field
        }
        return rig.discord.submit(who, opened["custom_id"], **ticked | answers)

    return prepare
