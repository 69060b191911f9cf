"""Claiming and releasing tables, and a campaign's own game and house rules."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.rulesets import ruleset_named
from rules import limits
from rules.events import (
    Called,
    Claimed,
    CoGmChanged,
    GameChosen,
    HouseRulesChanged,
    Released,
    SettingEvent,
    Spawned,
)
from rules.refusal import Refusal
from rules.rulesets.house import HouseRules, Rules
from rules.rulesets.schema import Ruleset
from storage.records import spaces
from storage.records.campaigns import Campaign, Terms


class CampaignReport(NamedTuple):
    report: Report[SettingEvent]
    gm_ids: Sequence[int]  # empty once the table is released
    channel_ids: Sequence[int]  # of the campaign, even if this table has just left it
    rules: Rules
    shelved: Ruleset | None = None


@writes(Right.ANYONE)
def claim(table: Table, join: int | None = None, co_gm: int | None = None) -> CampaignReport:
    own, user_id = table.campaign, table.caller.user_id
    if own and user_id not in own.gm_ids:
        raise Refusal("This table is someone else's. Its GM or an admin can /gm release it.")
    campaign = _campaign_to_join(table, join) if join else own
    event: SettingEvent = CoGmChanged(added=True)
    if campaign is None or campaign != own:
        campaign, event = _add_table(table, campaign), Claimed(joined=join is not None)
    elif co_gm is None:
        raise Refusal("This table is yours already. To share it, give the co-gm option.")
    if co_gm is not None:
        if co_gm in campaign.gm_ids:
            raise Refusal("They are a GM of this campaign already.")
        limits.within(len(campaign.gm_ids) + 1, 1, limits.CAMPAIGN_GMS, "A campaign's GMs")
        table.campaigns.add_gm(campaign.id, co_gm)
    return _report(table, event)


@writes(Right.GM)
def release(table: Table, co_gm: int | None) -> CampaignReport:
    campaign = _campaign_of(table)
    if co_gm is None:
        table.campaigns.release(campaign, table.caller.channel_id)
        left = table.campaigns.channels(campaign.id)
        return _report(table, Released())._replace(channel_ids=left)
    if co_gm not in campaign.gm_ids:
        raise Refusal("They are no GM of this campaign.")
    table.campaigns.remove_gm(campaign, co_gm)
    return _report(table, CoGmChanged(added=False) if len(campaign.gm_ids) > 1 else Released())


@writes(Right.GM)
def choose_rules(table: Table, game: str | None, house: HouseRules) -> CampaignReport:
    campaign = _campaign_of(table)
    house.check()
    chosen = ruleset_named(table, game) if game else None
    ruleset_id = chosen.id if chosen else campaign.terms.ruleset
    terms = replace(campaign.terms, ruleset=ruleset_id, house=house.over(campaign.terms.house))
    table.campaigns.save(campaign.id, terms)
    return _report(
        table, GameChosen(chosen.name, "campaign") if chosen else HouseRulesChanged("campaign")
    )


@reads(Right.GM)
def show_rules(table: Table) -> Rules:
    _campaign_of(table)
    return table.rules


def offers_claim(table: Table) -> bool:
    """On the first spawn or call at an unclaimed table. Ask before recording it."""
    is_free = table.campaign is None and table.caller.space.kind == "server"
    return is_free and table.journal.newest_of(Spawned, Called) is None


def _campaign_of(table: Table) -> Campaign:
    if table.campaign is None:
        raise Refusal("Nobody has claimed this table. Make it yours with /gm claim.")
    return table.campaign


def _campaign_to_join(table: Table, channel_id: int) -> Campaign:
    campaign = table.campaigns.at(channel_id)
    if campaign is None or table.caller.user_id not in campaign.gm_ids:
        raise Refusal("That channel is in no campaign of yours. Claim it first, or choose another.")
    return campaign


def _add_table(table: Table, campaign: Campaign | None) -> Campaign:
    caller, campaigns = table.caller, table.campaigns
    if table.campaign:
        campaigns.release(table.campaign, caller.channel_id)
    else:
        place = (table.connection, caller.space.id, caller.channel_id, caller.user_id)
        table.rights.require_to_claim(partial(spaces.others_played, *place))
    if campaign is None:
        ended = {table.game.id: table.sessions.in_play(None) - 1}
        terms = Terms(table.game.id, table.rules.house, not table.rights.is_servers_gm, ended)
        campaign = campaigns.found(terms, caller.user_id)
    tables = len(campaigns.channels(campaign.id)) + 1
    limits.within(tables, 1, limits.CAMPAIGN_TABLES, "A campaign's tables")
    campaigns.claim(campaign.id, caller.channel_id)
    return campaign


def _report(before: Table, event: SettingEvent) -> CampaignReport:
    """Recorded at the table as it is now, which may be playing another game."""
    table = Table(before.connection, before.caller, Right.ANYONE, writing=True)
    campaign, shelved = table.campaign, before.game if before.game.id != table.game.id else None
    channel_ids = table.campaigns.channels(campaign.id) if campaign else ()
    return CampaignReport(
        table.record(event), campaign.gm_ids if campaign else (), channel_ids, table.rules, shelved
    )
