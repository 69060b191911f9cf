"""Who is asking, where, and with what."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import TypeVar

from rules.chance import Die
from storage.engine.database import Database

T = TypeVar("T")


@dataclass(slots=True)
class Caller:
    database: Database
    die: Die
    application_id: int
    interaction_id: int
    now: int
    user_id: int
    server_id: int | None  # None in a DM
    channel_id: int
    parent_id: int | None  # a thread's channel
    role_ids: Collection[int]
    is_admin: bool


# An action with its options filled in, waiting for a caller.
Action = Callable[[Caller], Awaitable[T]]
