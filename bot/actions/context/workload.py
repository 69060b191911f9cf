"""A bound on each person's and each space's work in flight, so that none holds up the rest."""

import asyncio
import sys
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from rules.refusal import Refusal

MOST_FOR_A_PERSON = 8
_MOST_FOR_A_SPACE = 200
_LONG_JOBS_FOR_A_PERSON = 1
_LONG_JOBS_FOR_A_SPACE = 2
_USUAL_SWITCH_SECONDS, _QUICK_SWITCH_SECONDS = sys.getswitchinterval(), 0.0001


class Workload:
    def __init__(self) -> None:
        self.running = 0
        self.stopping = False
        self.excess: deque[int] = deque(maxlen=100)  # interactions from a flood, to be refused
        self._long_jobs = 0
        self._people = Counter[int]()
        self._spaces = Counter[int]()
        self._turns = WeakValueDictionary[tuple[str, int], asyncio.Semaphore]()

    def running_for(self, person_id: int) -> int:
        return self._people[person_id]

    def admit(self, person_id: int, space_id: int, interaction_id: int) -> None:
        """Pair it with `release`."""
        if self.stopping:
            raise Refusal("The bot is restarting, and nothing changed. Try again in a moment.")
        if self._people[person_id] >= MOST_FOR_A_PERSON or interaction_id in self.excess:
            raise Refusal(
                "You have too much going at once, so this one was not done. Wait a moment."
            )
        if self._spaces[space_id] >= _MOST_FOR_A_SPACE:
            raise Refusal("Too much is going on here at once, so this was not done. Try again.")
        self.running += 1
        self._people[person_id] += 1
        self._spaces[space_id] += 1

    def release(self, person_id: int, space_id: int) -> None:
        self.running -= 1
        for counts, key in ((self._people, person_id), (self._spaces, space_id)):
            counts[key] -= 1
            if not counts[key]:
                del counts[key]

    @asynccontextmanager
    async def long_job(self, person_id: int, space_id: int) -> AsyncIterator[None]:
        """Wait behind one's own logs, exports and files, and no stranger's."""
        own = self._turn("person", person_id, _LONG_JOBS_FOR_A_PERSON)
        shared = self._turn("space", space_id, _LONG_JOBS_FOR_A_SPACE)
        async with own, shared:
            self._count_long_jobs(1)
            try:
                yield
            finally:
                self._count_long_jobs(-1)

    def one_at_a_time(self, person_id: int) -> asyncio.Semaphore:
        """For autocomplete, which shares one reader, and comes with every letter typed."""
        return self._turn("typist", person_id, 1)

    async def finish(self, most_seconds: float) -> None:
        """Turn new work away, and give what is running time to reply."""
        self.stopping = True
        for _ in range(int(most_seconds * 20)):
            if not self.running:
                return
            await asyncio.sleep(1 / 20)

    def _count_long_jobs(self, more: int) -> None:
        """An action takes the GIL dozens of times, and would wait 5 ms for each behind an export.

        Quicker switches cost throughput, so they last only as long as such a job.
        """
        self._long_jobs += more
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS if self._long_jobs else _USUAL_SWITCH_SECONDS)

    def _turn(self, kind: str, key: int, at_once: int) -> asyncio.Semaphore:
        return self._turns.setdefault((kind, key), asyncio.Semaphore(at_once))
