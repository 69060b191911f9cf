"""The rules in force for a caller, wherever they are."""

from typing import Literal, NamedTuple

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads
from rules.rulesets.house import Rules
from rules.rulesets.schema import Ruleset


class RulesInForce(NamedTuple):
    rules: Rules
    where: Literal["server", "dm", "away"]


@reads(Right.ANYWHERE)
def rules_in_force(table: Table) -> RulesInForce:
    return RulesInForce(table.rules, table.caller.space.kind)


async def game_for(caller: Caller) -> Ruleset:
    return (await rules_in_force().run(caller)).rules.game
