"""The card that ends a session."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.actions.context.reports import Cast
from bot.actions.sessions import SessionRecap
from bot.ui.controls import LevelUp
from bot.ui.kit.card import Button, Card, Tone
from bot.ui.kit.markdown import lines, listed, plain, prose, small
from bot.ui.narration.events import tell
from bot.ui.narration.phrases import ability, everyone, name_of, stack
from rules.play.recap import Notable, Recap
from rules.text.english import counted, series

_ROOM_FOR_A_LIST = 500


LEVEL_UP = Button("Level up", LevelUp(), ButtonStyle.success)


def recap_card(result: SessionRecap) -> Card:
    story, cast, event = result.recap, result.cast, result.report.event
    notes = listed([f"📖 {prose(note)}" for note in story.notes], 2 * _ROOM_FOR_A_LIST, "\n")
    earned = everyone(event.earned_level, cast, _ROOM_FOR_A_LIST)
    summary = lines(summary_of(story, cast), _totals(result.elsewhere))
    levels = (
        f"⭐ Earned a level: {earned}." if earned else small("Nobody earned a level this time.")
    )
    return Card(
        [tell(event, cast), notes, summary, levels, [LEVEL_UP] if earned else []], Tone.GOOD
    )


def summary_of(story: Recap, cast: Cast) -> str:
    felled = [plain(name) for name in story.felled.values()]
    felled += [f"{len(story.paper_foes)} kept on paper"] if story.paper_foes else []
    loot = [stack(cast.game, name, count) for name, count in story.loot.items()]
    return lines(
        f"⚔️ Foes felled: {listed(felled, _ROOM_FOR_A_LIST) or 'none'}",
        f"💰 Loot found: {listed(loot, _ROOM_FOR_A_LIST) or 'none'}",
        f"💀 Deaths: {everyone(sorted(story.deaths), cast, _ROOM_FOR_A_LIST) or 'none'}",
        _notable("🎲 Best roll", story.best, cast),
        _notable("🎲 Worst roll", story.worst, cast),
    )


def _notable(title: str, roll: Notable | None, cast: Cast) -> str:
    if roll is None:
        return ""
    how = f"{ability(roll.ability, cast.game)}, dice {series(list(map(str, roll.dice)))}"
    return f"{title}: {plain(name_of(roll.character, cast))}, **{roll.total}** ({how})"


def _totals(recaps: Sequence[Recap]) -> str:
    """No names, since another table may be a private channel."""
    totals = [
        counted(sum(len(each.rolls) for each in recaps), "roll"),
        counted(sum(each.foes_felled for each in recaps), "foe") + " felled",
        counted(sum(len(each.loot) for each in recaps), "find"),
        counted(sum(len(each.deaths) for each in recaps), "death"),
    ]
    return small(f"At the campaign's other tables: {', '.join(totals)}.") if recaps else ""
