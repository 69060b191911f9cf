"""Setting one person's flood aside before it is even parsed.

All interactions share one connection, and even refusing thousands would hold up those behind them.
"""

import asyncio
from collections import Counter, deque
from typing import Any

from bot.actions.context.workload import MOST_FOR_A_PERSON, Workload
from bot.exchange.private_api import Parser

_SECONDS_BETWEEN_REFUSALS = 0.002
_MOST_WAITING = 1000  # any more would expire before their refusal


class FloodGate:
    def __init__(self, workload: Workload) -> None:
        self._workload = workload
        self._burst = Counter[int]()  # since the event loop last had a turn
        self._waiting = deque[tuple[Parser, dict[str, Any]]]()

    def __call__(self, parse: Parser, data: dict[str, Any]) -> None:
        person_id = int(data.get("member", data).get("user", {}).get("id", 0))
        if not self._burst:
            asyncio.get_running_loop().call_soon(self._burst.clear)
        self._burst[person_id] += 1
        if self._burst[person_id] + self._workload.running_for(person_id) <= MOST_FOR_A_PERSON + 1:
            parse(data)
        elif len(self._waiting) < _MOST_WAITING:
            self._waiting.append((parse, data))
            if len(self._waiting) == 1:
                self._refuse_soon()

    def _refuse_soon(self) -> None:
        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_REFUSALS, self._refuse_next)

    def _refuse_next(self) -> None:
        parse, data = self._waiting.popleft()
        self._workload.excess.append(int(data["id"]))
        parse(data)
        if self._waiting:
            self._refuse_soon()
