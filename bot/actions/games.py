"""The rules in force for a caller, even in a DM."""

from typing import NamedTuple

from bot.actions.caller import Caller
from bot.actions.table import Table
from bot.actions.transactions import reads
from rules.house import HouseRules
from rules.ruleset import Ruleset
from rules.ruleset_file import DEFAULT_ID, bundled


class RulesInForce(NamedTuple):
    game: Ruleset
    house: HouseRules
    in_server: bool


async def rules_in_force(caller: Caller) -> RulesInForce:
    if caller.server_id is None:
        return RulesInForce(bundled(DEFAULT_ID), HouseRules(), in_server=False)
    return await _at_table()(caller)


@reads
def _at_table(table: Table) -> RulesInForce:
    return RulesInForce(table.game, table.house, in_server=True)
