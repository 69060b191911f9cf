"""A reply after a pause, over TLS with a 50 ms round trip, from the interaction to its arrival."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.measures import Row
from benchmarks.rig import SERVERS, player, running

_ROUND_TRIP = 0.05
_PAUSES = (30, 60, 120)


async def after_a_pause(ordinary: Path) -> AsyncIterator[Row]:
    who = player(SERVERS[0])
    async with running(None, _ROUND_TRIP) as baselines, running(ordinary, _ROUND_TRIP) as rig:
        for pause in (0, *_PAUSES):
            await asyncio.sleep(pause)
            plain = await baselines.latency(baselines.discord.command(who, "plain"))
            ours = await rig.latency(rig.discord.command(who, "attack", target="Ogre"))
            if pause:
                times = f"{ours * 1000:.0f} ms against {plain * 1000:.0f}"
                yield f"After {pause} s", f"{times}: {ours / plain:.2f}× the plain build's time"
