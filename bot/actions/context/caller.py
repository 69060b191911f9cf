"""Who is asking, where, and with what."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from bot.actions.context.workload import Workload
from rules.chance import Die
from rules.ids import CardId, EntryId
from storage.engine.database import Database
from storage.records.pending import DraftKey
from storage.records.spaces import Space
from storage.retention.parts import Spool


class Tapped(NamedTuple):
    """The message whose button was tapped."""

    id: CardId
    posted_at: int


@dataclass(slots=True)
class Caller:
    database: Database
    workload: Workload
    die: Die
    interaction_id: int
    now: int  # by Discord's clock
    user_id: int
    space: Space
    channel_id: int
    parent_id: int | None  # a thread's channel
    in_public_thread: bool
    role_ids: Collection[int]
    is_admin: bool
    card: Tapped | None
    most_file_bytes: int
    expired: bool = False  # Discord has told them that it failed, so nothing may be committed
    recorded: EntryId | None = None

    @property
    def card_id(self) -> CardId | None:
        return self.card.id if self.card else None

    @property
    def spool(self) -> Spool:
        return Spool(self.database.path.parent, self.most_file_bytes)

    def draft_key(self, purpose: str) -> DraftKey:
        return DraftKey(self.user_id, self.space.id, purpose)
