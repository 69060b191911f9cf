"""One person doing the worst that the limits allow, and what that costs everyone else."""

import asyncio
import itertools
import os
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from benchmarks.measures import Row
from benchmarks.paths import ATTACK
from benchmarks.prepare import Prepare, after, button, by_another, command, form
from benchmarks.rig import SERVERS, Rig, player, running
from rules import limits
from tests.support.bot_process import BotProcess
from tests.support.history import version_1_database
from tests.support.odd_text import odd_exchanges
from tests.support.party import sheet_file
from tests.support.pictures import picture
from tests.support.stand_in import Exchange, StandIn, Who

_ITEMS = [{"name": f"Item {number:03} " + "x" * 41, "ability": "brute"} for number in range(100)]
_HERO = sheet_file("Atlas", items=_ITEMS, abilities={"brute": 99, "skulker": 0, "erudite": 0})
_HUGE_GAME = b'id="big"\nname="Big"\nextends="tunnel-goons"\n[[monsters]]\nname="All"\nentries=[\n'
_HUGE_GAME += b"".join(f'{{name="Мертвец {n}",health=9}},'.encode() for n in range(6800)) + b"]"
_BIG_ATTACK = command("attack", target="Titan A", safe=True)
_SIZING = command("encounter spawn", count=9, danger="deadly")
_LONG_TABLE = "\n".join(f"[2d6] and [3d8] of kind {number}, and more" for number in range(100))
_MANY_TRACKERS = after(*(command("track add", name=f"Clock {n}", max=9) for n in range(20)))
_LARGE_PARTY = after(
    *(
        command("char import", file=sheet_file(f"Giant {n}", health=999, max_health=999))
        for n in range(5)
    ),
)
_ALLOWED_AT_ONCE = 8


async def _fix_of_an_old_roll(rig: Rig, who: Who) -> Exchange:
    ((roll_id,),) = rig.bot.query(
        """SELECT entry FROM health_steps JOIN characters ON id = record
           WHERE kind = 'character' AND owner = ? ORDER BY entry DESC LIMIT ?, 1""",
        *(who.user, limits.REPLAYED_STEPS - 20),
    )
    return rig.discord.submit(who, f"fix-form:{roll_id}", stakes=[])


# Each with how many are sent at once, in an order in which each finds what it needs.
_HEAVY: dict[str, tuple[Prepare, int]] = {
    "Fix of a roll, at the limit of steps since": (_fix_of_an_old_roll, _ALLOWED_AT_ONCE),
    "/char import, 100 items": (command("char import", file=_HERO), 1),
    "Sizing 9 foes": (after(_LARGE_PARTY, _SIZING), 1),
    "/undo of that": (command("undo"), 1),
    "/encounter spawn, to 10 foes": (
        command("encounter spawn", count=9, monster="Titan", difficulty="210"),
        1,
    ),
    "/odds party, the largest fight": (command("odds", party=True), _ALLOWED_AT_ONCE),
    "/odds, the largest fight": (command("odds", target="Titan A", modifier=4), _ALLOWED_AT_ONCE),
    "/attack, 100 items, 10 foes": (_BIG_ATTACK, _ALLOWED_AT_ONCE),
    "Fix form, the same": (form(button(_BIG_ATTACK, "Fix")), _ALLOWED_AT_ONCE),
    "Autocomplete, 100 items": (command("attack", typing="items", items="x"), _ALLOWED_AT_ONCE),
    "/char show, 100 items, 20 trackers": (after(_MANY_TRACKERS, command("char show")), 1),
    "/track show, the same": (command("track show"), _ALLOWED_AT_ONCE),
    "/random add form, 100 entries": (
        form(command("random add", name="Long"), name=["Long"], entries=[_LONG_TABLE]),
        _ALLOWED_AT_ONCE,
    ),
    "/random roll, the same": (command("random roll", name="Long"), _ALLOWED_AT_ONCE),
    "/char portrait, 16 megapixels": (command("char portrait", file=picture((4000, 4000))), 4),
    "/roll 1000d1000": (command("roll", dice="1000d1000"), _ALLOWED_AT_ONCE),
    "/setup upload, 256 KB": (command("setup upload", file=_HUGE_GAME), _ALLOWED_AT_ONCE),
    "Autocomplete, 6,800 monsters": (
        by_another(
            after(
                command("setup ruleset", name="big", here=True),
                command("encounter spawn", typing="monster", monster="мертвец 6"),
            ),
            table=2,
        ),
        _ALLOWED_AT_ONCE,
    ),
    "/encounter prepare, in that game": (
        by_another(
            command("encounter prepare", name="Two", foes="мертвец 6799, мертвец 6798"), table=2
        ),
        _ALLOWED_AT_ONCE,
    ),
    "A delve of 20 rooms, in that game": (
        by_another(button(command("delve", rooms=20), "⚔️ Left"), table=2),
        1,
    ),
    "/log, 100,000 entries": (command("log"), _ALLOWED_AT_ONCE),
    "/gm end-session, the same": (command("gm end-session", attendees="all"), 1),
    "/setup export, the same": (command("setup export"), 2),
    "/privacy export, the same": (command("privacy export"), 2),
    "/privacy delete, the same": (button(command("privacy delete"), "Erase my data"), 1),
    "/setup erase, the same": (button(command("setup erase"), "Erase everything"), 1),
}
_BYSTANDERS = {
    "/attack": ATTACK,
    "autocomplete": command("attack", typing="target", target=""),
    "/odds": command("odds"),
    "/log": command("log"),
}


class _Onlookers:
    """Other servers, which play without pause while something heavy goes on."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._people = rig, itertools.cycle(map(player, SERVERS[1:]))

    async def during(self, is_over: Callable[[], object]) -> str:
        rig, start = self._rig, time.perf_counter()
        waits, megabytes = dict.fromkeys(_BYSTANDERS, 0.0), 0.0
        while not (megabytes and is_over()):
            for name, prepare in _BYSTANDERS.items():
                wait = await rig.latency(await prepare(rig, next(self._people)))
                waits[name] = max(waits[name], wait)
            megabytes = max(megabytes, rig.megabytes)
        worst = max(waits, key=waits.__getitem__)
        took = time.perf_counter() - start
        waited = f"others wait up to {waits[worst] * 1000:.0f} ms ({worst})"
        return f"{took:.2f} s; {waited}; {megabytes:.0f} MB"


async def at_the_limits(aged: Path) -> AsyncIterator[Row]:
    yield "The database", f"{(await asyncio.to_thread(aged.stat)).st_size / 1e6:.0f} MB"
    gm = player(SERVERS[0])
    async with running(aged) as rig:
        onlookers = _Onlookers(rig)
        await rig.do(player(SERVERS[1]), "roll", dice="d6")  # the first roll builds the grammar
        yield "Undisturbed", await onlookers.during(asyncio.create_task(asyncio.sleep(1)).done)
        for name, (prepare, at_once) in _HEAVY.items():
            exchanges = [await prepare(rig, gm) for _ in range(at_once)]
            actions = asyncio.gather(*map(rig.ask, exchanges))
            yield f"{name}, {at_once} at once", await onlookers.during(actions.done)
            await actions
        await rig.bot.stop()
        await rig.bot.start()
        await rig.bot.says("Ready")
        swept = await onlookers.during(lambda: not rig.bot.query("SELECT 1 FROM traces"))
        yield "Sweeping the file after that erasure", swept
        for _ in range(4000):
            await rig.discord.send(
                rig.discord.command(player(SERVERS[1], 1), "char note", text="x")
            )
        yield (
            "4,000 writes in one instant",
            await onlookers.during(asyncio.create_task(asyncio.sleep(3)).done),
        )


async def odd_text(ordinary: Path) -> AsyncIterator[Row]:
    """Files are parsed on threads of their own, which are left out. Linux only."""
    async with running(ordinary) as rig:
        tasks = Path(f"/proc/{rig.bot.process.pid}/task")
        await rig.do(player(SERVERS[1]), "roll", dice="d6")
        await rig.discord.do(player(SERVERS[1]), "item use", name="a slip")
        threads = sorted(await asyncio.to_thread(os.listdir, tasks), key=int)

        def cpu_milliseconds() -> list[float]:
            return [
                int((tasks / each / "schedstat").read_text().split()[0]) / 1e6 for each in threads
            ]

        costs = {}
        for seed in range(8):
            for name, exchange in await odd_exchanges(rig.discord, seed):
                before = cpu_milliseconds()
                await rig.discord.ask(exchange)
                spent = [now - then for now, then in zip(cpu_milliseconds(), before, strict=True)]
                # The second thread is the one that opened the file, and parses uploads.
                costs[name, seed] = max(spent[:1] + spent[2:])
    for name, seed in sorted(costs, key=costs.__getitem__)[-3:]:
        yield name, f"{costs[name, seed]:.0f} ms on one thread, of {len(costs):,} inputs"


async def migration(folder: Path) -> AsyncIterator[Row]:
    for entries in (100_000, 1_000_000):
        path = folder / f"version-1-{entries}.db"
        version_1_database(path, entries)
        async with StandIn().serving() as discord:
            bot, start, most = (
                BotProcess(discord, folder, DATABASE_PATH=str(path)),
                time.perf_counter(),
                0.0,
            )
            await bot.spawn()
            while not discord.connected.is_set():
                most = max(most, bot.megabytes)
                await asyncio.sleep(0.05)
            await bot.stop()
        lines = bot.output.count("Converted")
        yield (
            f"{entries:,} entries",
            f"{time.perf_counter() - start:.0f} s, {most:.0f} MB, {lines} lines of progress",
        )
