"""What a GM has prepared. These cards are private."""

from bot.actions.context.reports import Report
from bot.actions.preparations import PreparedFight
from bot.ui.cards.odds import risk_line
from bot.ui.cards.parts import story
from bot.ui.kit.card import Card, Tone
from bot.ui.kit.markdown import bold, lines, listed, prose, small
from rules.dice.random_tables import RandomEntry
from rules.events import PreparationChanged

_ROOM_FOR_ENTRIES = 3000


def prepared_fight(fight: PreparedFight) -> Card:
    foes = [
        f"- {bold(foe.name)} H{foe.health}" + (f" A{foe.attack}" if foe.attack else "")
        for foe in fight.foes
    ]
    text = lines(story(fight.report), *foes)
    risk = risk_line(fight.risk) if fight.risk else "Its risk shows once a party has played here."
    sample = (
        "Some are rolled when it is spawned, so this is one way that it could go. "
        * fight.is_sample
    )
    how = small(f"{sample}Spawn it by name, with the `monster` option of `/encounter spawn`.")
    return Card([text, lines(risk, how)], Tone.FIGHT, private=True)


def added_table(result: tuple[Report[PreparationChanged], list[RandomEntry]]) -> Card:
    report, entries = result
    sides = sum(each.weight for each in entries)
    rows = [f"- {each.weight} in {sides}: {prose(each.text)}" for each in entries]
    text = lines(story(report), listed(rows, _ROOM_FOR_ENTRIES, "\n"))
    return Card([text, small("Anyone here can roll on it with `/random roll`.")], private=True)
