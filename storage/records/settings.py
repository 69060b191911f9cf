"""One server's settings, and those that its tables have of their own."""

from typing import NamedTuple

from rules.rulesets.house import HouseRules, MissDamage
from storage.engine.database import Connection

WHOLE_SERVER = 0

_COLUMNS = "ruleset, gm_role, miss_damage, item_cap, backpack"


class Settings(NamedTuple):
    """None means not set here."""

    ruleset: str | None = None
    gm_role: int | None = None
    miss_damage: MissDamage | None = None
    item_cap: int | None = None
    backpack: int | None = None

    @property
    def house(self) -> HouseRules:
        return HouseRules(self.miss_damage or "margin", self.item_cap or 0, self.backpack or 0)


class ServerSettings:
    def __init__(self, connection: Connection, server_id: int) -> None:
        self._connection, self._server_id = connection, server_id

    def in_force(self, channel_id: int, parent_id: int | None) -> Settings:
        """Each setting from the table, or else its parent channel, or else the server."""
        rows = self._connection.execute(
            f"""SELECT {_COLUMNS} FROM settings WHERE server = ? AND channel IN (?, ?, ?)
                ORDER BY channel = ? DESC, channel DESC""",
            (self._server_id, channel_id, parent_id, WHOLE_SERVER, channel_id),
        ).fetchall()
        if len(rows) == 1:
            return Settings(*rows[0])
        columns = zip(*rows, strict=True)
        return Settings(*(next((v for v in column if v is not None), None) for column in columns))

    def by_channel(self) -> dict[int, Settings]:
        rows = self._connection.execute(
            f"SELECT channel, {_COLUMNS} FROM settings WHERE server = ?", (self._server_id,)
        )
        return {channel_id: Settings(*values) for channel_id, *values in rows}

    def own(self, channel_id: int) -> Settings:
        return self.by_channel().get(channel_id, Settings())

    def save(self, channel_id: int, settings: Settings) -> None:
        self._connection.execute(
            f"REPLACE INTO settings (server, channel, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self._server_id, channel_id, *settings),
        )
