"""The only ways to make an Action. Each takes the right that the action needs."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from storage.engine.threads import Connection
from storage.records.journal import entry_of

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Dropped(Exception):
    """The interaction came twice, or has expired. There is nobody to answer."""


@dataclass(frozen=True, slots=True)
class Action(Generic[T_co]):
    """An action with its options filled in, waiting for a caller."""

    right: Right
    run: Callable[[Caller], Awaitable[T_co]]


class _AtTable:
    """Decorates a plain function of a Table, which then runs in one transaction."""

    def __init__(self, right: Right) -> None:
        self._right = right

    def __call__(self, function: Callable[Concatenate[Table, P], T]) -> Callable[P, Action[T]]:
        def with_options(*args: P.args, **kwargs: P.kwargs) -> Action[T]:
            def step(table: Table) -> T:
                return function(table, *args, **kwargs)

            return Action(self._right, lambda caller: self._run(step, caller))

        return with_options

    def _run(self, step: Callable[[Table], T], caller: Caller) -> Awaitable[T]:
        return caller.database.read(lambda db: step(Table(db, caller, self._right)))


class reads(_AtTable):  # noqa: N801
    pass


class reads_at_length(_AtTable):  # noqa: N801
    """For reads that grow with a space's history, so that quick ones need not wait."""

    def _run(self, step: Callable[[Table], T], caller: Caller) -> Awaitable[T]:
        return at_length(caller, lambda db: step(Table(db, caller, self._right)))


class writes(_AtTable):  # noqa: N801
    """All or nothing, and on disk before the result comes back."""

    def _run(self, step: Callable[[Table], T], caller: Caller) -> Awaitable[T]:
        return write_for(caller, lambda db: step(Table(db, caller, self._right, writing=True)))


def steps(
    right: Right,
) -> Callable[[Callable[Concatenate[Caller, P], Awaitable[T]]], Callable[P, Action[T]]]:
    """For an action of several transactions, or of none. A GM's or admin's right comes first."""
    check = reads(right)(lambda _table: None)()

    def decorate(
        function: Callable[Concatenate[Caller, P], Awaitable[T]],
    ) -> Callable[P, Action[T]]:
        def with_options(*args: P.args, **kwargs: P.kwargs) -> Action[T]:
            async def run(caller: Caller) -> T:
                if right in (Right.GM, Right.GM_KEEP, Right.ADMIN):
                    await check.run(caller)
                return await function(caller, *args, **kwargs)

            return Action(right, run)

        return with_options

    return decorate


def write_for(caller: Caller, work: Callable[[Connection], T]) -> Awaitable[T]:
    def if_awaited(connection: Connection) -> T:
        if caller.expired or entry_of(connection, caller.interaction_id):
            raise Dropped
        return work(connection)

    return caller.database.write(if_awaited)


async def at_length(caller: Caller, work: Callable[[Connection], T]) -> T:
    async with caller.workload.long_job(caller.user_id, caller.space.id):
        return await caller.database.read_at_length(work)


async def parse_file(
    caller: Caller, fetch: Callable[[], Awaitable[bytes]], parse: Callable[[bytes], T]
) -> T:
    """Away from the event loop and the writer."""
    async with caller.workload.long_job(caller.user_id, caller.space.id):
        return await asyncio.to_thread(parse, await fetch())
