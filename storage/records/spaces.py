"""A space's own rows: its tables, and for a server, whether the bot is still there."""

from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from msgspec import json

from rules.events import SettingEvent
from rules.ids import CampaignId
from storage.engine.threads import Connection
from storage.records.scope import Scope

NO_TABLE = 0

_SETTING_KINDS = json.encode([kind.__name__ for kind in get_args(SettingEvent)]).decode()


class Space(NamedTuple):
    id: int
    # `away` is wherever only a person's own install reaches. No table is ever stored for it.
    kind: Literal["server", "dm", "away"]
    bot: int | None = None  # the application, if its bot user is a member
    person: int | None = None  # whose DM it is


def scope_of(
    connection: Connection,
    space_id: int,
    channel_id: int,
    ruleset_id: str,
    campaign_id: CampaignId | None,
) -> Scope:
    """Its table is NO_TABLE, which matches no row, until something has been stored there."""
    row = connection.execute(
        """SELECT id, iif(delves.table_id, '', 'delves'),
                  iif(table_trackers.table_id, '', 'table_trackers')
           FROM tables LEFT JOIN delves ON delves.table_id = id
           LEFT JOIN table_trackers ON table_trackers.table_id = id
           WHERE space = ? AND channel = ? AND ruleset = ?""",
        (space_id, channel_id, ruleset_id),
    ).fetchone()
    table_id, *empty = row or [NO_TABLE]
    return Scope(connection, space_id, ruleset_id, table_id, campaign_id, set(empty))


def scope_beside(scope: Scope, channel_id: int) -> Scope:
    """Another channel's table, under the same game."""
    place = scope.space_id, channel_id, scope.ruleset_id
    return scope_of(scope.connection, *place, scope.campaign_id)


def is_used(connection: Connection, space_id: int, channel_id: int) -> bool:
    query = "SELECT 1 FROM tables WHERE space = ? AND channel = ?"
    return connection.execute(query, (space_id, channel_id)).fetchone() is not None


def others_played(connection: Connection, space_id: int, channel_id: int, person_id: int) -> bool:
    """In any game. An admin's changes of settings are not play."""
    row = connection.execute(
        """SELECT 1 FROM tables
           CROSS JOIN journal INDEXED BY journal_by_table ON table_id = tables.id
           WHERE space = ? AND channel = ? AND actor IS NOT ?
             AND kind NOT IN (SELECT value FROM json_each(?))""",
        (space_id, channel_id, person_id, _SETTING_KINDS),
    ).fetchone()
    return row is not None


def add_table(connection: Connection, space: Space, channel_id: int, ruleset_id: str) -> int:
    connection.execute(
        "INSERT OR IGNORE INTO spaces (id, kind, bot, person) VALUES (?, ?, ?, ?)", space
    )
    query = "INSERT INTO tables (space, channel, ruleset) VALUES (?, ?, ?)"
    return connection.execute(query, (space.id, channel_id, ruleset_id)).lastrowid or NO_TABLE


def mark_present(bot: int, server_ids: Collection[int], connection: Connection) -> None:
    connection.executemany(
        """UPDATE spaces SET bot = :bot, left_at = NULL
           WHERE id = :id AND (bot IS NOT :bot OR left_at IS NOT NULL)""",
        [{"bot": bot, "id": server_id} for server_id in server_ids],
    )


def mark_playing(server_id: int, time: int, connection: Connection) -> bool:
    """With no bot user. A command that was on its way as the bot left is no sign of that."""
    query = "UPDATE spaces SET bot = NULL, left_at = NULL WHERE id = ? AND abs(? - left_at) > 10"
    return bool(connection.execute(query, (server_id, time)).rowcount)


def mark_left(server_ids: Collection[int], now: int, connection: Connection) -> None:
    """A host clock that is behind must not shorten the days of grace."""
    connection.executemany(
        """UPDATE spaces SET left_at = (SELECT max(?, clock) FROM run)
           WHERE id = ? AND left_at IS NULL""",
        [(now, server_id) for server_id in server_ids],
    )


def left_before(time: int, connection: Connection) -> list[int]:
    rows = connection.execute("SELECT id FROM spaces WHERE left_at <= ?", (time,))
    return [server_id for (server_id,) in rows]


def joined_by(bot: int, connection: Connection) -> set[int]:
    rows = connection.execute("SELECT id FROM spaces WHERE bot = ?", (bot,))
    return {server_id for (server_id,) in rows}


def dms_of(person_id: int, connection: Connection) -> list[int]:
    rows = connection.execute("SELECT id FROM spaces WHERE person = ?", (person_id,))
    return [space_id for (space_id,) in rows]
