"""The measurements that need the real process. Each yields rows for the report."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from statistics import median

from benchmarks.coverage import left_out, what_it_uses
from benchmarks.paths import ATTACK, AUTOCOMPLETES, PATHS
from benchmarks.prepare import Prepare, command
from benchmarks.rig import IN_FLIGHT, SERVERS, Rig, player, running
from tests.support.stand_in import Exchange, Who

Row = tuple[str, str]

_DICE = ("2d6+3", "d20+5 vs 15", "4d6kh3", "3d6! fireball", "d66", "8d6")
_ROUNDS, _PER_ROUND = 5, 3000
_TABLES_PER_PATH = 400


def _stream(rig: Rig, count: int, name: str, *choices: dict[str, str]) -> Iterator[Exchange]:
    people = itertools.cycle([player(server, seat) for seat in (0, 1) for server in SERVERS])
    options = itertools.cycle(choices or [{}])
    return (rig.discord.command(next(people), name, **next(options)) for _ in range(count))


async def throughput(ordinary: Path) -> AsyncIterator[Row]:
    """Rounds alternate between the bots, so that a noisy moment hurts them all alike."""
    async with running(None) as baselines, running(ordinary) as rig:
        loads = {
            "floor": (baselines, "floor"),
            "plain": (baselines, "plain"),
            "attack": (rig, "attack", {"target": "Ogre"}),
            "roll": (rig, "roll", *({"dice": dice} for dice in _DICE)),
        }
        rates: dict[str, list[float]] = {name: [] for name in loads}
        for _ in range(_ROUNDS):
            for name, (where, *what) in loads.items():
                rates[name].append((await where.load(_stream(where, _PER_ROUND, *what))).per_second)
    floor, plain, attack, roll = map(median, rates.values())
    yield "The floor", f"{floor:,.0f} a second"
    yield "The plain build", f"{plain:,.0f} a second"
    yield (
        "/attack",
        f"{attack:,.0f} a second: {attack / plain:.2f}× plain, {attack / floor:.0%} of floor",
    )
    yield "/roll with dice", f"{roll:,.0f} a second: {roll / floor:.0%} of floor"


async def every_path(ordinary: Path) -> AsyncIterator[Row]:
    """CPU time of each path, against /attack's just before and after it."""
    tables = [player(server) for server in SERVERS[:_TABLES_PER_PATH]]
    others = [player(server) for server in SERVERS[-_TABLES_PER_PATH:]]
    async with running(ordinary) as rig:

        async def cost(prepare: Prepare, people: list[Who]) -> float:
            exchanges = []
            for start in range(0, len(people), IN_FLIGHT):
                batch = people[start : start + IN_FLIGHT]
                exchanges += await asyncio.gather(*(prepare(rig, who) for who in batch))
            timed.add(what_it_uses(exchanges[0]))
            timing = await rig.load(exchanges)
            return timing.cpu_seconds

        costs, timed = {}, set()
        before = await cost(ATTACK, others)
        for name, prepare in (AUTOCOMPLETES | PATHS).items():
            own, after = await cost(prepare, tables), await cost(ATTACK, others)
            costs[name], before = (2 * own / (before + after), own), after
    yield "Left out", ", ".join(await left_out(timed)) or "nothing"
    for name in sorted(costs, key=costs.__getitem__, reverse=True):
        yield name, f"{costs[name][0]:.2f}× /attack's CPU time: {costs[name][1] * 1000:.1f} ms"


async def large_database(ordinary: Path, aged: Path) -> AsyncIterator[Row]:
    paths = {name: PATHS[name] for name in ("/attack", "/char show", "/item add", "/undo", "/log")}
    paths["/char show character, autocomplete"] = command(
        "char show", typing="character", character="tobb"
    )
    async with running(ordinary) as small, running(aged) as large:
        for name, prepare in paths.items():
            seconds: dict[Rig, list[float]] = {small: [], large: []}
            for server, rig in itertools.product(SERVERS[1::4], seconds):
                seconds[rig].append(await rig.latency(await prepare(rig, player(server))))
            quick, slow = map(median, seconds.values())
            yield name, f"{slow * 1000:.2f} ms: {slow / quick:.2f}× that on the small database"


async def memory(ordinary: Path) -> AsyncIterator[Row]:
    async with running(None) as baselines:
        await baselines.load(_stream(baselines, 100_000, "floor"))
        floor = baselines.megabytes
    async with running(ordinary) as rig:
        for done in (25_000, 50_000, 75_000, 100_000):
            await rig.load(_stream(rig, 15_000, "attack", {"target": "Ogre"}))
            await rig.load(_stream(rig, 5_000, "char show"))
            await rig.load(
                _stream(rig, 5_000, "roll", *({"dice": f"2d6+{done + n}"} for n in range(5_000)))
            )
            above = rig.megabytes - floor
            yield f"After {done:,} commands", f"{rig.megabytes:.0f} MB: the floor's {above:+.0f} MB"


async def start(ordinary: Path) -> AsyncIterator[Row]:
    seconds: dict[Path | None, list[float]] = {None: [], ordinary: []}
    for database in [*seconds] * 3:
        async with running(database) as rig:
            seconds[database].append(rig.seconds_to_ready)
    floor, ours = map(median, seconds.values())
    yield "Start to ready", f"{ours:.2f} s: {ours / floor:.2f}× the floor's"
