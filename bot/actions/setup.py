"""An admin's choices for the server or for one table."""

from typing import NamedTuple

from bot.actions.context.table import Report, Table
from bot.actions.context.transactions import reads, writes
from bot.actions.rulesets import ruleset_named
from rules import limits
from rules.events import SettingChanged
from rules.refusal import Refusal
from rules.rulesets.file import DEFAULT_ID, DEFAULT_WORD
from rules.rulesets.house import HouseRules, MissDamage
from rules.rulesets.schema import Ruleset
from rules.text.matching import is_word
from storage.records.rulesets import RulesetListing
from storage.records.settings import WHOLE_SERVER, Settings


class Switch(NamedTuple):
    report: Report[SettingChanged]
    before: Ruleset
    after: Ruleset
    shelved: int
    restored: int
    played_here: Ruleset


class Overview(NamedTuple):
    game: Ruleset
    house: HouseRules
    server: Settings
    tables: dict[int, Settings]
    rulesets: list[RulesetListing]


@writes
def choose_ruleset(table: Table, name: str, here: bool, everywhere: bool) -> Switch:
    table.require_admin()
    if here and everywhere:
        raise Refusal("Choose here or everywhere, but not both.")
    channel_id = table.caller.channel_id if here else WHOLE_SERVER
    chosen = None if is_word(name, DEFAULT_WORD) else ruleset_named(table, name).id
    before = _game_at(table, channel_id)
    if everywhere:
        for other_id, settings in table.settings.by_channel().items():
            table.settings.save(other_id, settings._replace(ruleset=None))
    table.settings.save(channel_id, table.settings.own(channel_id)._replace(ruleset=chosen))
    after = _game_at(table, channel_id)
    report = table.record(SettingChanged(f"{_place(here)} now plays {after.name}."))
    shelved, restored = (len(table.rulesets.sheets(game.id)) for game in (before, after))
    return Switch(
        report, before, after, shelved, restored, _game_at(table, table.caller.channel_id)
    )


@writes
def choose_gm_role(table: Table, role_id: int | None) -> int | None:
    table.require_admin()
    table.settings.save(WHOLE_SERVER, table.settings.own(WHOLE_SERVER)._replace(gm_role=role_id))
    table.record(SettingChanged(f"The GM role was {'set' if role_id else 'cleared'}."))
    return role_id


@writes
def choose_house_rules(
    table: Table,
    miss_damage: MissDamage | None,
    item_cap: int | None,
    backpack: int | None,
    here: bool,
    reset: bool,
) -> Overview:
    table.require_admin()
    limits.within(item_cap or 0, 0, limits.ITEM_CAP, "The item cap")
    limits.within(backpack or 0, 0, limits.BACKPACK, "The backpack")
    channel_id = table.caller.channel_id if here else WHOLE_SERVER
    own = table.settings.own(channel_id)
    if reset:
        own = Settings(own.ruleset, own.gm_role)
    own = own._replace(
        miss_damage=miss_damage or own.miss_damage,
        item_cap=own.item_cap if item_cap is None else item_cap,
        backpack=own.backpack if backpack is None else backpack,
    )
    table.settings.save(channel_id, own)
    table.record(SettingChanged(f"{_place(here)} has new house rules."))
    return _overview(table)


@reads
def show(table: Table) -> Overview:
    table.require_admin()
    return _overview(table)


def _overview(table: Table) -> Overview:
    tables = table.settings.by_channel()
    server = tables.pop(WHOLE_SERVER, Settings())
    house = table.settings.in_force(table.caller.channel_id, table.caller.parent_id).house
    own = {channel_id: each for channel_id, each in tables.items() if each != Settings()}
    return Overview(table.game, house, server, own, table.rulesets.available())


def _game_at(table: Table, channel_id: int) -> Ruleset:
    parent_id = None if channel_id == WHOLE_SERVER else table.caller.parent_id
    return table.rulesets.get(table.settings.in_force(channel_id, parent_id).ruleset or DEFAULT_ID)


def _place(here: bool) -> str:
    return "This table" if here else "This server"
