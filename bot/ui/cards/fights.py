"""The cards of a fight."""

from collections.abc import Sequence

from bot.actions.attacks import AttackPrompt, AttackResult, Hopeless, StaleTap
from bot.actions.encounters import Fight, FightReport
from bot.actions.spawning import SpawnReport
from bot.ui.cards.foe_buttons import foe_buttons, loot_button
from bot.ui.cards.odds import risk_line
from bot.ui.cards.parts import (
    attack_as,
    has_died,
    next_steps,
    question,
    story,
    told,
    tone_of,
    vitals,
    waiting,
)
from bot.ui.cards.way_on import way_on
from bot.ui.controls import AttackAnyway
from bot.ui.forms.rolls import attack_form
from bot.ui.kit.card import DIVIDER, Block, Card, Tone
from bot.ui.kit.form import Form
from bot.ui.kit.markdown import (
    bold,
    dotted,
    health_bar,
    lines,
    listed,
    plain,
    quoted,
    small,
    unbroken,
)
from bot.ui.narration.events import table_dice_of
from rules.events import Event
from rules.rulesets.schema import Ruleset
from storage.records.foes import StoredFoe

_ROOM_FOR_UNCOUNTED = 200
_ROOM_FOR_PARTY = 2000
_NO_FOES = "No foe stands here. A GM starts a fight with `/encounter spawn`."


def attack(result: AttackResult) -> Card | Form:
    if isinstance(result, AttackPrompt):
        return attack_form(result)
    if isinstance(result, StaleTap):
        now = "Here is the fight as it stands." if result.standing else "No foe is left standing."
        text = f"✋ {plain(result.reason)} Nothing was rolled. {now}"
        return Card([text, *foe_buttons(result.standing)], private=True)
    if isinstance(result, Hopeless):
        character, foe = result.character, result.foe
        return question(
            f"{bold(character.name)} cannot reach {bold(foe.name)}: the best roll is "
            f"{result.best_total}, against {foe.state.health}. Nothing was rolled.",
            "Attack anyway",
            AttackAnyway(character.id, foe.id, result.card_id),
            no="Hold back",
        )
    safety = "still from safety; Attack with… changes that" * result.still_safe
    uncounted = listed([plain(name) for name in result.uncounted], _ROOM_FOR_UNCOUNTED)
    return _with_foes(
        story(result.fight.report, safety, uncounted and f"not counted: {uncounted}"), result.fight
    )


def changed(fight: FightReport[Event]) -> Card:
    if fight.report.audience == "gms":
        return told(fight.report)
    return _with_foes(story(fight.report), fight)


def spawned(result: SpawnReport) -> Card:
    report, standing = result.fight.report, result.fight.standing
    described = dict.fromkeys(each.about for each in report.event.arrivals)
    moved = [
        f"{plain(each.name)} {each.off_book:+}" for each in report.event.arrivals if each.off_book
    ]
    text = lines(
        story(report),
        listed([quoted(each) for each in described if each], _ROOM_FOR_PARTY, "\n"),
        _bars(report.game, standing),
        small(f"Health moved off the book's, for this party: {', '.join(moved)}") if moved else "",
        small(risk_line(result.risk)) if result.risk else "",
        table_dice_of(report.event),
    )
    return Card([text, *foe_buttons(standing, next_steps(report))], Tone.FIGHT)


def encounter(fight: Fight) -> Card:
    party = [
        dotted(vitals(character.sheet), f"acted <t:{acted_at}:R>" if acted_at else "has not acted")
        for character, acted_at in fight.party
    ]
    foes = _bars(fight.game, fight.standing) if fight.standing else _NO_FOES
    blocks: list[Block] = [
        lines(
            "### The encounter", listed(party, _ROOM_FOR_PARTY, "\n"), small(waiting(fight.awaited))
        ),
        DIVIDER,
    ]
    return Card([*blocks, foes, *foe_buttons(fight.standing)], Tone.FIGHT)


def _with_foes(text: str, fight: FightReport[Event]) -> Card:
    on = way_on(fight.report.delve, invites=has_died(fight.report))
    buttons = [*on.buttons, *next_steps(fight.report)]
    text = lines(text, small(waiting(fight.awaited)))
    if fight.standing and (actor := fight.report.character) and not actor.sheet.dead:
        buttons[:0] = attack_as(actor)
    if fight.last_fallen:
        text = lines(text, "🏆 **The last foe is down.**")
    if fight.last_fallen and fight.report.game.loot:
        buttons.insert(0, loot_button(fight.last_fallen.id))
    is_lost = fight.report.delve and not fight.report.delve.living
    rows = foe_buttons(() if is_lost else fight.standing, buttons, icon="")  # more fit on a line
    return Card([lines(text, on.text), *rows], tone_of(fight.report.event))


def _bars(game: Ruleset, standing: Sequence[StoredFoe]) -> str:
    rows = (
        f"{unbroken(health_bar(foe.health, foe.max_health))} {bold(foe.name)}"
        + (f" A{foe.attack}" if foe.attack else "")
        for _, foe in standing
    )
    key = f"Tap a foe to attack. Its health is its {plain(game.words.defense)}: the number to beat."
    attack = " A is its attack score." * any(foe.attack for _, foe in standing)
    return lines(*rows, small(key + attack))
