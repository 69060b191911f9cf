"""A campaign's own cards: its claim, its rules, and the nudge."""

from bot.actions.awaited import Nudge
from bot.actions.campaigns import CampaignReport
from bot.ui.cards.parts import story
from bot.ui.cards.settings import house_lines
from bot.ui.kit.card import Card
from bot.ui.kit.markdown import bold, lines, listed, plain, small
from rules.events import Claimed
from rules.rulesets.house import BY_THE_BOOK, Rules

_ROOM_FOR_CHANNELS = 1200
_MOST_PINGS = 50


def campaign_card(result: CampaignReport) -> Card:
    tables = listed([f"<#{each}>" for each in result.channel_ids], _ROOM_FOR_CHANNELS)
    if not result.gm_ids:
        rest = (
            f"The campaign goes on in {tables}, and keeps the prepared fights and random tables. "
            "The `join` option of `/gm claim` brings this table back into it."
        )
        return Card([lines(story(result.report), rest if tables else "")])
    text = [
        story(result.report),
        f"GMs: {', '.join(f'<@{each}>' for each in result.gm_ids)}",
        f"Tables: {tables}",
        f"Game: {bold(result.rules.game.name)}",
    ]
    if result.rules.house != BY_THE_BOOK:
        text += house_lines(result.rules)
    if result.shelved:
        text.append(
            small(f"{plain(result.shelved.name)} is shelved here. Switching back finds it all.")
        )
    if isinstance(result.report.event, Claimed):
        text.append(
            small("`/gm rules` chooses the game. New public threads here join by themselves.")
        )
    return Card([lines(*text)])


def campaign_rules(rules: Rules) -> Card:
    return Card(
        [lines(f"This campaign plays {bold(rules.game.name)}.", *house_lines(rules))], private=True
    )


def nudge_card(nudge: Nudge) -> Card:
    owners = list(dict.fromkeys(each.owner_id for each in nudge.awaited))[:_MOST_PINGS]
    return Card([story(nudge.report), " ".join(f"<@{each}>" for each in owners)], pings=owners)
