"""The rules in force for a caller, even in a DM."""

from typing import NamedTuple

from bot.actions.context.caller import Caller
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads
from rules.rulesets.file import DEFAULT_ID, bundled
from rules.rulesets.house import HouseRules
from rules.rulesets.schema import Ruleset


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
