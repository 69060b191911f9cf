"""Action rolls, calls for them, and their odds."""

from fractions import Fraction

from discord import ButtonStyle

from bot.actions.context.table import Report
from bot.actions.odds import FightOdds, RollOdds
from bot.actions.rolls import PrivateRoll
from bot.ui.cards.parts import footer, next_steps, tone_of, vitals
from bot.ui.kit.card import Button, Card, Tone
from bot.ui.kit.controls import Verb
from bot.ui.kit.markdown import lines, plain, quoted, small
from bot.ui.narration.events import tell
from bot.ui.narration.rolls import bonus_terms, tell_roll
from rules.events import Called, Rolled


def roll_text(report: Report[Rolled], *footnotes: str) -> str:
    story = tell(report.event, report.names)
    return lines(quoted(report.event.attempt.note), story, footer(report, *footnotes))


def action_roll(report: Report[Rolled]) -> Card:
    return Card([roll_text(report), next_steps(report)], tone_of(report.event))


def private_roll(roll: PrivateRoll) -> Card:
    text = lines(quoted(roll.event.attempt.note), tell_roll(roll.event, roll.character.name))
    return Card([text], tone_of(roll.event), private=True)


def call(report: Report[Called]) -> Card:
    buttons = [
        Button("Roll", Verb.ANSWER.at(report.entry_id), ButtonStyle.primary),
        Button("Roll with items…", Verb.ANSWER_WITH.at(report.entry_id)),
    ]
    return Card([lines(quoted(report.event.note), tell(report.event, {})), buttons], Tone.FIGHT)


def odds(result: RollOdds | FightOdds) -> Card:
    if isinstance(result, FightOdds):
        text = lines(
            f"### Odds against {plain(result.foe.name)}",
            f"2d6 {bonus_terms(result.bonus)} vs {result.foe.state.health}",
            f"This roll succeeds: {_chance(result.hit)}",
            f"Wins the fight alone: **{_percent(result.victory)}**",
            small(vitals(result.sheet)),
        )
        return Card([text], private=True)
    rows = [
        lines(
            f"**2d6 {bonus_terms(bonus)}**",
            *(f"- vs {score}: {_chance(chance)}" for score, chance in chances.items()),
        )
        for bonus, chances in result.chances
    ]
    return Card([f"### Odds for {plain(result.sheet.name)}", *rows], private=True)


def _chance(chance: Fraction) -> str:
    return f"**{_percent(float(chance))}** ({chance * 36} in 36)"


def _percent(chance: float) -> str:
    """Only a sure thing reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    text = f"{chance:.2%}"
    return {"0.00%": "under 0.01%", "100.00%": "over 99.99%"}.get(text, text)
