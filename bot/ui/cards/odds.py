"""Chances, as bars and exact figures."""

from bot.actions.odds import FightOdds, RollOdds
from bot.ui.cards.parts import vitals
from bot.ui.kit.card import Card
from bot.ui.kit.markdown import lines, plain, small
from bot.ui.narration.rolls import bonus_terms

_BAR_CELLS = 10


def odds_card(result: RollOdds | FightOdds) -> Card:
    if isinstance(result, FightOdds):
        text = lines(
            f"### Odds against {plain(result.foe.name)}",
            f"{chance_bar(float(result.hit))} this roll succeeds",
            f"{chance_bar(result.victory)} wins the fight alone",
            small(f"2d6 {bonus_terms(result.bonus, result.game)} vs {result.foe.state.health}"),
            small(vitals(result.sheet)),
        )
        return Card([text], private=True)
    rows = [
        lines(
            f"**2d6 {bonus_terms(bonus, result.game)}**",
            *(f"{chance_bar(float(chance))} vs {score}" for score, chance in chances.items()),
        )
        for bonus, chances in result.chances
    ]
    return Card([f"### Odds for {plain(result.sheet.name)}", *rows], private=True)


def chance_bar(chance: float) -> str:
    """Only a sure thing reads as empty or full, or as 0% or 100%."""
    cells, percent = round(chance * _BAR_CELLS), f"{chance:.0%}"
    if 0 < chance < 1:
        cells, percent = max(1, min(cells, _BAR_CELLS - 1)), f"{chance:.2%}"
        percent = {"0.00%": "under 0.01%", "100.00%": "over 99.99%"}.get(percent, percent)
    return f"{'■' * cells}{'□' * (_BAR_CELLS - cells)} **{percent}**"
