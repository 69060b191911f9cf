"""An admin's choices for the server or for one table."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context.questions import answer_once
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads, writes
from bot.actions.rulesets import ruleset_named
from rules.events import GameChosen, GmRoleChosen, HouseRulesChanged, OpenTablesChosen, Reach
from rules.refusal import Refusal
from rules.rulesets.file import DEFAULT_ID, DEFAULT_WORD, bundled
from rules.rulesets.house import HouseRules, Rules
from rules.rulesets.schema import Ruleset
from rules.text.matching import is_word
from storage.records.campaigns import Campaign
from storage.records.rulesets import RulesetListing
from storage.records.settings import SpaceSettings, TableSettings


class Switch(NamedTuple):
    report: Report[GameChosen]
    before: Ruleset
    after: Ruleset
    shelved: int
    restored: int
    overridden: dict[int, str]  # the game that each table had of its own, by channel
    apart: Sequence[int]  # the tables that still have one


class ResetQuestion(NamedTuple):
    now: Ruleset
    default: Ruleset
    everywhere: bool


class Overview(NamedTuple):
    rules: Rules  # in force at this table
    server: SpaceSettings
    tables: dict[int, TableSettings]
    rulesets: list[RulesetListing]
    campaigns: Sequence[tuple[Campaign, Sequence[int]]]  # each with its channels


class HouseReport(NamedTuple):
    report: Report[HouseRulesChanged]
    overview: Overview


@writes(Right.ADMIN)
def choose_ruleset(table: Table, name: str, here: bool, everywhere: bool) -> Switch | ResetQuestion:
    if here and everywhere:
        raise Refusal("Choose here or everywhere, but not both.")
    if not is_word(name, DEFAULT_WORD):
        return _switch(table, ruleset_named(table, name).id, here=here, everywhere=everywhere)
    if here:
        return _switch(table, None, here=True, everywhere=False)
    return ResetQuestion(_game_of(table, here=False), bundled(DEFAULT_ID), everywhere)


@writes(Right.ADMIN)
def reset_ruleset(table: Table, everywhere: bool) -> Switch:
    answer_once(table.connection, table.caller)
    return _switch(table, None, here=False, everywhere=everywhere)


@writes(Right.ADMIN)
def choose_gm_role(table: Table, role_id: int) -> int | None:
    return _set_gm_role(table, role_id)


@reads(Right.ADMIN)
def ask_to_clear_gm_role(table: Table) -> int:
    if (role_id := table.settings.of_space().gm_role) is None:
        raise Refusal("This server has no GM role. To name one, give the role option.")
    return role_id


@writes(Right.ADMIN)
def clear_gm_role(table: Table) -> int | None:
    answer_once(table.connection, table.caller)
    return _set_gm_role(table, None)


@writes(Right.ADMIN)
def choose_house_rules(table: Table, chosen: HouseRules, here: bool, reset: bool) -> HouseReport:
    chosen.check()
    own = _own(table, here=here)
    _save(table, replace(own, house=chosen if reset else chosen.over(own.house)))
    return HouseReport(table.record(HouseRulesChanged(_reach(here))), _overview(table))


@writes(Right.ADMIN)
def choose_open_tables(table: Table, enabled: bool) -> Report[OpenTablesChosen]:
    table.settings.save_space(replace(table.settings.of_space(), open_tables=enabled))
    return table.record(OpenTablesChosen(enabled))


@reads(Right.ADMIN)
def show(table: Table) -> Overview:
    return _overview(table)


def _switch(table: Table, ruleset_id: str | None, *, here: bool, everywhere: bool) -> Switch:
    before, overridden = _game_of(table, here=here), {}
    own_games = {at: own for at, own in table.settings.of_tables().items() if own.ruleset}
    for channel_id, own in own_games.items() if everywhere else ():
        overridden[channel_id] = table.rulesets.get(own.ruleset or DEFAULT_ID).name
        table.settings.save_table(channel_id, replace(own, ruleset=None))
    _save(table, replace(_own(table, here=here), ruleset=ruleset_id))
    after = _game_of(table, here=here)
    report = table.record(GameChosen(after.name, _reach(here)))
    shelved, restored = (table.rulesets.character_count(game.id) for game in (before, after))
    apart = [at for at, own in own_games.items() if own.ruleset != after.id and not everywhere]
    for campaign in table.campaigns.all():
        apart += table.campaigns.channels(campaign.id) if campaign.terms.ruleset != after.id else ()
    return Switch(report, before, after, shelved, restored, overridden, [] if here else apart)


def _set_gm_role(table: Table, role_id: int | None) -> int | None:
    table.settings.save_space(replace(table.settings.of_space(), gm_role=role_id))
    table.record(GmRoleChosen(cleared=role_id is None))
    return role_id


def _overview(table: Table) -> Overview:
    settings, rules = table.settings, Table(table.connection, table.caller, Right.ADMIN).rules
    campaigns = [(each, table.campaigns.channels(each.id)) for each in table.campaigns.all()]
    return Overview(
        rules, settings.of_space(), settings.of_tables(), table.rulesets.available(), campaigns
    )


def _own(table: Table, *, here: bool) -> TableSettings:
    if here and table.campaign:
        raise Refusal("This table follows its campaign. Change that with /gm rules.")
    if here:
        return table.settings.of_tables().get(table.caller.channel_id, TableSettings())
    return table.settings.of_space()


def _save(table: Table, settings: TableSettings) -> None:
    if isinstance(settings, SpaceSettings):
        table.settings.save_space(settings)
    else:
        table.settings.save_table(table.caller.channel_id, settings)


def _game_of(table: Table, *, here: bool) -> Ruleset:
    settings, caller = table.settings, table.caller
    in_force = (
        settings.in_force(caller.channel_id, caller.parent_id) if here else settings.of_space()
    )
    return table.rulesets.get(in_force.ruleset or DEFAULT_ID)


def _reach(here: bool) -> Reach:
    return "table" if here else "server"
