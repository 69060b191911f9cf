"""A space's settings, and those that its tables have of their own."""

from msgspec import Struct, json
from msgspec.structs import replace

from rules.rulesets.house import BY_THE_BOOK, HouseRules
from storage.engine.threads import Connection

_WHOLE_SPACE = 0


class TableSettings(Struct, frozen=True, omit_defaults=True):
    """None follows the parent channel, and then the space."""

    ruleset: str | None = None
    house: HouseRules = BY_THE_BOOK


class SpaceSettings(TableSettings, frozen=True):
    gm_role: int | None = None
    open_tables: bool = False


_decode_space = json.Decoder(SpaceSettings).decode
_decode_table = json.Decoder(TableSettings).decode


def merged(wider: SpaceSettings, own: TableSettings) -> SpaceSettings:
    return replace(wider, ruleset=own.ruleset or wider.ruleset, house=own.house.over(wider.house))


class StoredSettings:
    def __init__(self, connection: Connection, space_id: int) -> None:
        self._execute, self._space_id = connection.execute, space_id

    def in_force(
        self, channel_id: int, parent_id: int | None, campaign: TableSettings | None = None
    ) -> SpaceSettings:
        """A campaign's settings take the place of its tables' own."""
        query = "SELECT channel, settings FROM settings WHERE space = ? AND channel IN (?, ?, ?)"
        stored = dict(self._execute(query, (self._space_id, _WHOLE_SPACE, parent_id, channel_id)))
        settings = _decode_space(stored.pop(_WHOLE_SPACE, b"{}"))
        if campaign:
            return merged(settings, campaign)
        for channel in (parent_id, channel_id):
            if channel in stored:
                settings = merged(settings, _decode_table(stored[channel]))
        return settings

    def of_space(self) -> SpaceSettings:
        return self.in_force(_WHOLE_SPACE, None)

    def of_tables(self) -> dict[int, TableSettings]:
        query = "SELECT channel, settings FROM settings WHERE space = ? AND channel != ?"
        rows = self._execute(query, (self._space_id, _WHOLE_SPACE))
        own = {channel_id: _decode_table(settings) for channel_id, settings in rows}
        return {channel_id: each for channel_id, each in own.items() if each != TableSettings()}

    def save_space(self, settings: SpaceSettings) -> None:
        self.save_table(_WHOLE_SPACE, settings)

    def save_table(self, channel_id: int, settings: TableSettings) -> None:
        query = "REPLACE INTO settings (space, channel, settings) VALUES (?, ?, ?)"
        self._execute(query, (self._space_id, channel_id, json.encode(settings)))
