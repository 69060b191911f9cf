"""A space's campaigns: their GMs, their tables and their settings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from rules.ids import CampaignId
from storage.engine.threads import Connection
from storage.records.settings import StoredSettings, TableSettings


class Terms(TableSettings, frozen=True):
    by_open_tables: bool = False  # claimed by someone who was no GM of the server's
    sessions_before: Mapping[str, int] = {}  # that its first table had ended, by ruleset


class Campaign(NamedTuple):
    id: CampaignId
    terms: Terms
    gm_ids: Sequence[int]


_decode_terms = json.Decoder(Terms).decode


class Campaigns:
    def __init__(self, connection: Connection, space_id: int) -> None:
        self._connection, self._execute, self._space_id = connection, connection.execute, space_id

    def at(self, channel_id: int) -> Campaign | None:
        query = "SELECT campaign FROM claims WHERE space = ? AND channel = ?"
        row = self._execute(query, (self._space_id, channel_id)).fetchone()
        return self.get(row[0]) if row else None

    def get(self, campaign_id: CampaignId) -> Campaign:
        rows = self._execute(
            "SELECT terms, person FROM campaigns JOIN campaign_gms ON campaign = id WHERE id = ?",
            (campaign_id,),
        ).fetchall()
        return Campaign(campaign_id, _decode_terms(rows[0][0]), [person for _, person in rows])

    def all(self) -> list[Campaign]:
        rows = self._execute("SELECT id FROM campaigns WHERE space = ?", (self._space_id,))
        return [self.get(campaign_id) for (campaign_id,) in rows.fetchall()]

    def channels(self, campaign_id: CampaignId) -> list[int]:
        rows = self._execute("SELECT channel FROM claims WHERE campaign = ?", (campaign_id,))
        return [channel_id for (channel_id,) in rows]

    def found(self, terms: Terms, gm_id: int) -> Campaign:
        query = "INSERT INTO campaigns (space, terms) VALUES (?, ?)"
        campaign_id = CampaignId(
            self._execute(query, (self._space_id, json.encode(terms))).lastrowid or 0
        )
        self.add_gm(campaign_id, gm_id)
        return self.get(campaign_id)

    def save(self, campaign_id: CampaignId, terms: Terms) -> None:
        self._execute(
            "UPDATE campaigns SET terms = ? WHERE id = ?", (json.encode(terms), campaign_id)
        )

    def add_gm(self, campaign_id: CampaignId, person_id: int) -> None:
        self._execute("INSERT INTO campaign_gms VALUES (?, ?)", (campaign_id, person_id))

    def remove_gm(self, campaign: Campaign, person_id: int) -> None:
        """With no GM left, the tables are released."""
        for channel_id in self.channels(campaign.id) if len(campaign.gm_ids) == 1 else ():
            self.release(campaign, channel_id)
        query = "DELETE FROM campaign_gms WHERE campaign = ? AND person = ?"
        self._execute(query, (campaign.id, person_id))

    def claim(self, campaign_id: CampaignId, channel_id: int) -> None:
        """The table's preparations, and the homeless who were played there, come along."""
        place = {"space": self._space_id, "channel": channel_id, "campaign": campaign_id}
        for query in (
            "INSERT INTO claims VALUES (:space, :channel, :campaign)",
            """UPDATE preparations AS own SET holder = :campaign
               WHERE space = :space AND holder = :channel AND NOT EXISTS (
                   SELECT 1 FROM preparations
                   WHERE (space, holder, kind, name) = (:space, :campaign, own.kind, own.name))""",
            """UPDATE characters SET home = :campaign WHERE home IS NULL AND id IN (
                   SELECT character FROM tables JOIN seats ON table_id = tables.id
                   WHERE tables.space = :space AND channel = :channel AND brought)""",
        ):
            self._execute(query, place)

    def release(self, campaign: Campaign, channel_id: int) -> None:
        """The table keeps a copy of the settings. The last one keeps the preparations too."""
        own = TableSettings(campaign.terms.ruleset, campaign.terms.house)
        StoredSettings(self._connection, self._space_id).save_table(channel_id, own)
        self._execute(
            "DELETE FROM claims WHERE space = ? AND channel = ?", (self._space_id, channel_id)
        )
        if not self.channels(campaign.id):
            query = "UPDATE preparations SET holder = ? WHERE space = ? AND holder = ?"
            self._execute(query, (channel_id, self._space_id, campaign.id))
            self._execute("DELETE FROM campaigns WHERE id = ?", (campaign.id,))


def give_up_claims(connection: Connection, person_id: int) -> None:
    query = "SELECT space, id FROM campaign_gms JOIN campaigns ON id = campaign WHERE person = ?"
    for space_id, campaign_id in connection.execute(query, (person_id,)).fetchall():
        campaigns = Campaigns(connection, space_id)
        campaigns.remove_gm(campaigns.get(campaign_id), person_id)
