"""Working out a character's chances."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import reads_at_length
from bot.actions.encounters import foe_named, require_foes, require_one_aim
from bot.actions.health import living_party
from rules.play.checks import Bonus, Edge, Intent, Stakes
from rules.play.odds import success_chance, victory_chance
from rules.play.risk import Risk, fighter, risk
from rules.play.rolls import attack_stakes, intended_bonus
from rules.play.stance import approach
from rules.refusal import Refusal
from rules.rulesets.schema import Ability, Ruleset
from rules.sheets.items import Items
from rules.sheets.sheet import Sheet, require_alive
from storage.records.characters import Character
from storage.records.foes import StoredFoe

_USUAL_DIFFICULTIES = (8, 10, 12)


class RollOdds(NamedTuple):
    game: Ruleset
    sheet: Sheet
    chances: Sequence[tuple[Bonus, dict[int, Fraction]]]


class FightOdds(NamedTuple):
    game: Ruleset
    sheet: Sheet
    foe: StoredFoe
    bonus: Bonus
    hit: Fraction
    victory: float


@reads_at_length(Right.ANYONE)
def odds(
    table: Table,
    ability: str | None,
    difficulty: str | None,
    target: str | None,
    items: str | None,
    modifier: int,
    who: str | None,
    edge: Edge | None,
) -> RollOdds | FightOdds:
    (game, house, _), sheet = table.rules, table.look_up(who).sheet
    require_alive(sheet, "roll")

    def bonus_with(chosen: Ability, counted: Items) -> Bonus:
        return intended_bonus(table.rules, sheet, Intent(chosen.key, counted, modifier, edge))

    require_one_aim(target, difficulty)
    if target:
        foe = foe_named(table, table.foes.standing(), target)
        plan = approach(game, sheet, ability, items)
        bonus = bonus_with(plan.ability, plan.items)
        stakes = attack_stakes(foe.state.health, foe.state, safe=False)
        victory = victory_chance(house, bonus, [stakes], sheet.health)
        return FightOdds(game, sheet, foe, bonus, success_chance(house, bonus, stakes), victory)

    named = [each.score for each in game.difficulties]
    scores = [game.difficulty(difficulty)] if difficulty else named or _USUAL_DIFFICULTIES
    chances = []
    for each in [game.ability(ability)] if ability else game.abilities:
        bonus = bonus_with(each, approach(game, sheet, each.name, items or ()).items)
        by_score = {score: success_chance(house, bonus, Stakes(score)) for score in scores}
        chances.append((bonus, by_score))
    return RollOdds(game, sheet, chances)


class PartyOdds(NamedTuple):
    party: Sequence[Character]
    foes: Sequence[StoredFoe]
    risk: Risk


@reads_at_length(Right.ANYONE)
def party_odds(table: Table, *, with_options: bool) -> PartyOdds:
    if with_options:
        raise Refusal("The party's risk uses everyone's usual attack. Leave the other options out.")
    standing, party = table.foes.standing(), living_party(table)
    require_foes(table, standing)
    fighters = [fighter(table.rules, each.sheet) for each in party]
    return PartyOdds(
        party, standing, risk(table.rules.house, fighters, [foe.state for foe in standing])
    )
