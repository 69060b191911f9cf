"""An action roll in words: what came of it, then the whole sum."""

from msgspec.structs import astuple

from bot.actions.context.reports import Cast
from bot.ui.kit.markdown import bold, die_face, length, lines, plain, signed, small, unbroken
from bot.ui.narration.phrases import ability, absorbed, change, finds_told, health_word, who
from rules.events import Fixed, Rolled
from rules.play.checks import Bonus, Source
from rules.play.rolls import Roll
from rules.rulesets.schema import Ruleset

_ROOM_FOR_ITEMS = 800
_TERM_NAMES: dict[Source, str] = {
    "item_cap": "item cap",
    "modifier": "modifier",
    "overload": "overload",
}


def tell_roll(event: Rolled | Fixed, cast: Cast, *, whole: bool = False) -> str:
    """`whole` names every item however many there are, which only a file has room for."""
    roll, name = event.roll, who(event.character, cast)
    if isinstance(event, Rolled):
        outcome = (
            f"{_outcome(roll, name, cast.game)}{_cost(roll, name, cast.game)}{_foe_after(roll)}"
        )
        outcome += f" 💥 {plain(event.lost)} is lost." if event.lost else ""
        outcome += f" 💰 Beyond it: {finds_told(event.finds, cast.game)}." if event.finds else ""
    else:
        verdict = _outcome(roll, name, cast.game)
        outcome = (
            f"🛠️ Fixed: {f'🚫 The roll by {name} is cancelled.' if event.cancelled else verdict}"
        )
        outcome += _moved_by_fix(event, name)
    return lines(outcome, small(working(roll, cast.game, whole=whole)))


def working(roll: Roll, game: Ruleset, *, whole: bool = False) -> str:
    thrown, kept = astuple(roll.attempt.dice)
    dice = " +\u00a0".join(unbroken(die_face(face)) for face in kept)
    edge = f" · {roll.bonus.edge} drops a {sum(thrown) - sum(kept)}" if roll.bonus.edge else ""
    against = "" if roll.stakes.difficulty is None else f" vs {roll.stakes.difficulty}"
    total = unbroken(f"= **{roll.verdict.total}**{against}")
    return f"{dice} {bonus_terms(roll.bonus, game, whole=whole)} {total}{edge}"


def bonus_terms(bonus: Bonus, game: Ruleset, *, whole: bool = False) -> str:
    told, room, hidden = [], _ROOM_FOR_ITEMS, list[int]()
    for term in bonus.terms:
        name = plain(term.name) or _TERM_NAMES.get(term.source) or ability(bonus.ability, game)
        room -= length(name) + len("+ 1  ")
        if term.name and room < 0 and not whole:
            hidden.append(term.value)
        else:
            told.append(unbroken(f"{signed(term.value)} {name}"))
    if hidden:
        told.append(unbroken(f"{signed(sum(hidden))} from {len(hidden)} more"))
    return " ".join(told)


def _outcome(roll: Roll, name: str, game: Ruleset) -> str:
    verdict = roll.verdict
    if verdict.success is None:
        return f"🎲 {name} rolls **{verdict.total}** for {ability(roll.bonus.ability, game)}."
    if not roll.stakes.attack:
        return f"✅ {name} succeeds." if verdict.success else f"❌ {name} fails."
    foe = bold(roll.target.name) if roll.target else "the foe"
    if not verdict.success:
        safely = "" if roll.stakes.dangerous else ", from safety"
        return f"❌ {name} misses {foe}{safely}."
    if not verdict.dealt:
        return f"🛡️ {name} ties with {foe}. Nobody is hurt."
    return f"⚔️ {name} hits {foe} for **{verdict.dealt}**."


def _cost(roll: Roll, name: str, game: Ruleset) -> str:
    armour = absorbed(roll.verdict.absorbed)
    if not roll.verdict.suffered:
        return armour
    before, left, _ = astuple(roll.harm)
    death = f" 💀 {name} dies." if roll.harm.fatal else ""
    health = f"{health_word(game)} {change(before, left)}"
    return f"{armour} Takes **{roll.verdict.suffered}**: {health}.{death}"


def _foe_after(roll: Roll) -> str:
    if not roll.verdict.dealt:
        return ""
    left = (
        roll.target.harm.left if roll.target else (roll.stakes.difficulty or 0) - roll.verdict.dealt
    )
    return f" It has {left} left." if left > 0 else " It falls!"


def _moved_by_fix(fix: Fixed, name: str) -> str:
    wounds = (each for each in (fix.roll.target, fix.spared) if each and not each.removed)
    harms = [(name, fix.roll.harm, "💀 dies")]
    harms += [(bold(each.name), each.harm, "falls") for each in wounds]
    moved = [
        f"{whose} {change(harm.before, harm.left)}"
        + (f" ({end})" if harm.fatal else " (stands again)" if harm.revived else "")
        for whose, harm, end in harms
        if harm.before != harm.left
    ]
    damage = f" Takes **{fix.roll.verdict.suffered}**." if fix.roll.verdict.suffered else ""
    paper = "" if fix.roll.target else _foe_after(fix.roll)
    return f"{absorbed(fix.roll.verdict.absorbed)}{damage}{paper}\n" + (
        f"Health: {', '.join(moved)}." if moved else "No health moves."
    )
