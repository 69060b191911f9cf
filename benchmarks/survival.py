"""How often every member comes out of a delve alive: `python -m benchmarks.survival [delves]`.

The real actions are played, on SQLite in memory and with seeded dice. Nobody flees or leaves early.
"""

import asyncio
import itertools
import random
import sqlite3
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar, cast

from bot.actions import attacks, delvers, delves, loot, setup
from bot.actions.context.caller import Caller
from bot.actions.context.delving import DelveView
from bot.actions.context.rights import Right
from bot.actions.context.transactions import Action, reads
from bot.actions.context.workload import Workload
from rules.play.risk import Danger
from rules.play.stance import approach
from rules.rulesets.file import BUNDLED_IDS
from rules.rulesets.schema import Room
from rules.sheets.items import countable, counts_by_default
from rules.text.cleaning import fold
from storage.migrations.runner import migrate
from storage.records.characters import Character
from storage.records.spaces import Space

T = TypeVar("T")
_PARTIES = (1, 4)
_DANGERS: tuple[Danger, ...] = ("easy", "fair", "deadly")


class Case(NamedTuple):
    game: str
    danger: Danger
    players: int
    sensible: bool
    delves: int


class _InMemory:
    """Takes the database's place, with no threads and no disk."""

    def __init__(self) -> None:
        self.connection = sqlite3.connect(":memory:", isolation_level=None, cached_statements=512)
        migrate(self.connection, lambda _: None)

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return work(self.connection)

    read = read_at_length = write


class Party:
    def __init__(self, case: Case) -> None:
        self._case, self._chance = case, random.Random(repr(case[:4]))
        self._database, self._ids = _InMemory(), itertools.count(1)
        self._workload, self._server, self._turns = Workload(), 0, itertools.count()

    async def survives(self) -> bool:
        self._server += 1
        await self._do(1, setup.choose_ruleset(self._case.game, here=False, everywhere=False))
        await self._do(1, delvers.start(6, self._case.danger))
        for player in range(2, self._case.players + 1):
            await self._do(player, delvers.join((await self._view()).delve.began_by))
        while len((view := await self._view()).living) == self._case.players:
            if view.boss_felled:
                return True
            await self._step(view)
        return False

    async def _step(self, view: DelveView) -> None:
        mark, hurt = view.delve.mark, min(each.sheet.health for each in view.party) <= 6
        if view.standing:
            await self._attack(view)
        elif view.delve.hazard:
            await self._meet(view, view.delve.hazard)
        elif view.delve.offers_rest and self._pick([hurt, not hurt]):
            await self._do(1, delves.rest(mark))
        else:
            await self._take_loot(view)
            liked = ["rest"] * hurt + ["find", "obstacle", "trap", "fight", "boss", "rest"]
            ways = view.delve.ways
            sides = sorted((0, 1), key=lambda it: (liked.index(ways[it].room.kind), ways[it].rich))
            await self._do(1, delves.go(mark, self._pick(sides)))

    async def _attack(self, view: DelveView) -> None:
        """In turns, at the weakest foe. The badly hurt stand back, unless all are."""
        turn = next(self._turns) % len(view.party)
        in_turn = [*view.party[turn:], *view.party[:turn]]
        member = self._pick(sorted(in_turn, key=lambda each: -min(each.sheet.health, 6)))
        foe = self._pick(sorted(view.standing, key=lambda each: each.state.health))
        result = await self._do(member.owner_id, attacks.attack(attacks.AttackOptions(foe.id)))
        if isinstance(result, attacks.AttackReport) and result.fight.last_fallen:
            await self._do(1, loot.search_the_fallen(foe.id))

    async def _meet(self, view: DelveView, room: Room) -> None:
        """With the best chance, and an untagged item, which is no loss."""

        def chance(option: tuple[Character, int]) -> int:
            member, means = option[0], room.means[option[1]]
            return means.difficulty - member.sheet.abilities[fold(means.ability)]

        options = itertools.product(view.party, range(len(room.means)))
        member, place = self._pick(sorted(options, key=chance))
        spare = [it.name for it in countable(view.game, member.sheet.items) if not it.ability]
        item = self._pick([*spare[:1], None])
        await self._do(member.owner_id, delves.meet(view.delve.mark, place, item))

    async def _take_loot(self, view: DelveView) -> None:
        """Each thing goes to someone whose attacks it helps."""
        for item in (await self._do(1, loot.show())).items:
            for member in view.party:
                usual = approach(view.game, member.sheet).ability.key
                is_new = all(each.key != item.key for each in member.sheet.items)
                useful = is_new and counts_by_default(view.game, item, usual)
                if useful and self._pick([True, False]):
                    await self._do(member.owner_id, loot.take(item.name, 1, None))
                    break

    def _pick(self, best_first: list[T]) -> T:
        return best_first[0] if self._case.sensible else self._chance.choice(best_first)

    async def _view(self) -> DelveView:
        view = await self._do(1, reads(Right.ANYONE)(lambda table: table.delve_view())())
        assert view
        return view

    async def _do(self, player: int, action: Action[T]) -> T:
        caller = Caller(
            *(cast("Any", self._database), self._workload),
            lambda sides: self._chance.randint(1, sides),
            *(next(self._ids), 0, player, Space(self._server, "server"), 1, None, False, ()),
            *(True, None, 0),
        )
        return await action.run(caller)


def survival(case: Case) -> float:
    async def play() -> float:
        party = Party(case)
        return sum([await party.survives() for _ in range(case.delves)]) / case.delves

    return asyncio.run(play())


def main(count: int, *, at_random: bool) -> None:
    cases = [
        Case(game, danger, players, not at_random, count)
        for game, players, danger in itertools.product(BUNDLED_IDS, _PARTIES, _DANGERS)
    ]
    with ProcessPoolExecutor() as pool:
        for case, rate in zip(cases, pool.map(survival, cases), strict=True):
            print(f"| {case.game} | {case.players} | {case.danger} | {rate:.1%} |", flush=True)


if __name__ == "__main__":
    numbers = [int(each) for each in sys.argv[1:] if each.isdecimal()]
    main(numbers[0] if numbers else 2000, at_random="random" in sys.argv)
