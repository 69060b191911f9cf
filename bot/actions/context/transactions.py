"""Decorators that turn a plain function of a Table into an Action in a transaction."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot.actions.context.caller import Action, Caller
from bot.actions.context.table import Table
from storage.engine.database import Connection
from storage.records.journal import was_recorded

P = ParamSpec("P")
T = TypeVar("T")
Step = Callable[[Table], T]


class Redelivered(Exception):
    """Discord sent an interaction again. The first delivery has the reply."""


def writes(function: Callable[Concatenate[Table, P], T]) -> Callable[P, Action[T]]:
    """All or nothing, and on disk before the result comes back."""
    return _action(function, _write)


def reads(function: Callable[Concatenate[Table, P], T]) -> Callable[P, Action[T]]:
    return _action(function, _read)


def reads_at_length(function: Callable[Concatenate[Table, P], T]) -> Callable[P, Action[T]]:
    """For reads that grow with a server's history, so that quick ones need not wait."""
    return _action(function, _read_at_length)


def _action(
    function: Callable[Concatenate[Table, P], T], run: Callable[[Step[T], Caller], Awaitable[T]]
) -> Callable[P, Action[T]]:
    def with_options(*args: P.args, **kwargs: P.kwargs) -> Action[T]:
        return lambda caller: run(lambda table: function(table, *args, **kwargs), caller)

    return with_options


def _write(step: Step[T], caller: Caller) -> Awaitable[T]:
    def work(connection: Connection) -> T:
        if was_recorded(connection, caller.interaction_id):
            raise Redelivered
        return step(Table(connection, caller, writing=True))

    return caller.database.write(work)


def _read(step: Step[T], caller: Caller) -> Awaitable[T]:
    return caller.database.read(lambda connection: step(Table(connection, caller, writing=False)))


def _read_at_length(step: Step[T], caller: Caller) -> Awaitable[T]:
    return caller.database.read_at_length(
        lambda connection: step(Table(connection, caller, writing=False))
    )
