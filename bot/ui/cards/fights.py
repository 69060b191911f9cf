"""Cards that end with the standing foes, so the next attack is always one tap away."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.actions.attacks import AttackPrompt, AttackResult, StaleTap
from bot.actions.encounters import Fight, FightReport
from bot.ui import forms
from bot.ui.cards.parts import footer, next_steps, tone_of, vitals
from bot.ui.cards.rolls import roll_text
from bot.ui.kit.card import DIVIDER, Block, Button, Card, Row, Tone
from bot.ui.kit.controls import Verb
from bot.ui.kit.form import Form
from bot.ui.kit.markdown import bold, dotted, health_bar, lines, listed, plain, small
from bot.ui.narration.events import tell
from rules.events import Event, Rolled, Spawned
from rules.rulesets.schema import Ruleset
from storage.records.foes import StoredFoe

_ROOM_FOR_UNCOUNTED = 200
_ROOM_FOR_PARTY = 2000
_ATTACK_WITH = Button("Attack with…", Verb.ATTACK_WITH.at())
_NO_FOES = "No foe stands here. A GM starts a fight with `/encounter spawn`."


def attack(result: AttackResult) -> Card | Form:
    if isinstance(result, AttackPrompt):
        return forms.attack(result)
    if isinstance(result, StaleTap):
        now = "Here is the fight as it stands." if result.standing else "No foe is left standing."
        text = f"✋ {plain(result.reason)} Nothing was rolled. {now}"
        return Card([text, *foe_blocks(result.standing)], private=True)
    uncounted = listed([plain(name) for name in result.uncounted], _ROOM_FOR_UNCOUNTED)
    text = roll_text(
        result.fight.report, uncounted and f"not counted: {uncounted} (see Attack with…)"
    )
    return _with_foes(text, result.fight)


def fixed(fight: FightReport[Rolled]) -> Card:
    return _with_foes(roll_text(fight.report), fight)


def changed(fight: FightReport[Event]) -> Card:
    report = fight.report
    key = _key(report.game) if isinstance(report.event, Spawned) else footer(report)
    return _with_foes(lines(tell(report.event, report.names), key), fight)


def encounter(fight: Fight) -> Card:
    party = [
        dotted(vitals(character.sheet), f"acted <t:{acted_at}:R>" if acted_at else "has not acted")
        for character, acted_at in fight.party
    ]
    text = lines(
        "### The encounter",
        listed(party, _ROOM_FOR_PARTY, "\n"),
        _key(fight.game) if fight.standing else _NO_FOES,
    )
    return Card([text, *foe_blocks(fight.standing)], Tone.FIGHT)


def foe_blocks(standing: Sequence[StoredFoe], buttons: Sequence[Button] = ()) -> list[Block]:
    if not standing:
        return [list(buttons)]
    return [DIVIDER, *map(_foe_row, standing), [_ATTACK_WITH, *buttons]]


def _with_foes(text: str, fight: FightReport[Event]) -> Card:
    event, buttons = fight.report.event, next_steps(fight.report)
    victory = ""
    if fight.last_fallen:
        victory = "🏆 **The last foe is down.** The encounter is over."
    if fight.last_fallen and fight.report.game.loot:
        buttons.insert(0, Button("Loot", Verb.LOOT.at(fight.last_fallen.id), ButtonStyle.success))
    tone = Tone.FIGHT if isinstance(event, Spawned) else tone_of(event)
    return Card([text, victory, *foe_blocks(fight.standing, buttons)], tone)


def _foe_row(foe: StoredFoe) -> Row:
    state = foe.state
    strikes = f" · attack {state.attack}" if state.attack else ""
    text = f"{bold(foe.name)}\n{health_bar(state.health, state.max_health)}{strikes}"
    return Row(text, Button("Attack", Verb.ATTACK.at(foe.id), ButtonStyle.danger))


def _key(game: Ruleset) -> str:
    return small(f"A foe's health is its {plain(game.words.defense)}: the number to beat.")
