"""Chances, as bars and exact figures."""

from bot.actions.odds import FightOdds, PartyOdds, RollOdds
from bot.ui.cards.parts import vitals
from bot.ui.kit.card import Card
from bot.ui.kit.markdown import lines, listed, plain, small
from bot.ui.narration.phrases import absorbed
from bot.ui.narration.rolls import bonus_terms
from rules.play.checks import Bonus
from rules.play.risk import Risk
from rules.rulesets.schema import Ruleset

_BAR_CELLS = 10
_ROOM_FOR_NAMES = 1500


def odds_card(result: RollOdds | FightOdds) -> Card:
    if isinstance(result, FightOdds):
        text = lines(
            f"### Odds against {plain(result.foe.name)}",
            f"{chance_bar(float(result.hit))} this roll succeeds",
            f"{chance_bar(result.victory)} wins the fight alone",
            small(f"{_sum(result.bonus, result.game)} vs {result.foe.state.health}"),
            small(vitals(result.sheet) + absorbed(result.bonus.armour)),
        )
        return Card([text], private=True)
    rows = [
        lines(
            f"**{_sum(bonus, result.game)}**",
            *(f"{chance_bar(float(chance))} vs {score}" for score, chance in chances.items()),
        )
        for bonus, chances in result.chances
    ]
    return Card([f"### Odds for {plain(result.sheet.name)}", *rows], private=True)


def party_odds_card(odds: PartyOdds) -> Card:
    party = listed([vitals(each.sheet) for each in odds.party], _ROOM_FOR_NAMES, "\n")
    foes = listed([f"{plain(foe.name)} {foe.state.health}" for foe in odds.foes], _ROOM_FOR_NAMES)
    how = "Each takes a turn with their usual attack, at the weakest foe, and nobody flees."
    text = lines("### The party's risk", risk_line(odds.risk), party, f"Against {foes}.")
    return Card([lines(text, small(how))], private=True)


def risk_line(risk: Risk) -> str:
    if not risk.points:
        return f"{chance_bar(risk.chance, 1)} that anyone dies (exact)"
    percent = f"{risk.chance:.0%}"
    percent = {"0%": "under 1%", "100%": "over 99%"}.get(percent, percent)
    how_sure = f"estimated, within {risk.points} points"
    return f"{_bar(risk.chance)} **{percent}** that anyone dies ({how_sure})"


def chance_bar(chance: float, decimals: int = 2) -> str:
    """Only a sure thing reads as 0% or 100%."""
    least = 10 ** -(decimals + 2)
    percent = f"{chance:.{decimals if 0 < chance < 1 else 0}%}"
    if 0 < chance < least / 2:
        percent = f"under {least:.{decimals}%}"
    elif 0 < 1 - chance < least / 2:
        percent = f"over {1 - least:.{decimals}%}"
    return f"{_bar(chance)} **{percent}**"


def _bar(chance: float) -> str:
    cells = round(chance * _BAR_CELLS)
    cells = max(1, min(cells, _BAR_CELLS - 1)) if 0 < chance < 1 else cells
    return "■" * cells + "□" * (_BAR_CELLS - cells)


def _sum(bonus: Bonus, game: Ruleset) -> str:
    edge = f", with {bonus.edge}" if bonus.edge else ""
    return f"2d6 {bonus_terms(bonus, game)}{edge}"
