"""An action roll in words: the whole sum, then what came of it."""

from bot.ui.kit.markdown import bold, die_face, fitting, plain, signed
from rules.events import Rolled, Wound
from rules.play.checks import Bonus
from rules.text.english import counted

_ROOM_FOR_ITEMS = 800


def tell_roll(roll: Rolled, name: str, *, whole: bool = False) -> str:
    """`whole` names every item however many there are, which only a file has room for."""
    who = bold(name) + (f" → {bold(roll.target.name)}" if roll.target else "")
    first, second = map(die_face, roll.attempt.dice)
    against = "" if roll.stakes.difficulty is None else f" vs {roll.stakes.difficulty}"
    terms = bonus_terms(roll.bonus, whole=whole)
    working = f"{who}: {first} + {second} {terms} = **{roll.verdict.total}**{against}"
    outcome = " ".join(filter(None, [_outcome(roll, plain(name)), *_consequences(roll, name)]))
    fixed = "🛠️ Fixed: " if roll.fixes else ""
    return f"{fixed}{working}\n{outcome}".rstrip()


def bonus_terms(bonus: Bonus, *, whole: bool = False) -> str:
    items = [f"+ 1 {plain(item)}" for item in bonus.items]
    shown = len(items) if whole else fitting(items, _ROOM_FOR_ITEMS, " ")
    terms = [f"{signed(bonus.score)} {plain(bonus.ability)}", *items[:shown]]
    if shown < len(items):
        terms.append(f"+ {counted(len(items) - shown, 'more item')}")
    if over_cap := len(items) - bonus.from_items:
        terms.append(f"− {over_cap} item cap")
    if bonus.modifier:
        terms.append(f"{signed(bonus.modifier)} modifier")
    if bonus.overload:
        terms.append(f"− {bonus.overload} overload")
    return " ".join(terms)


def death_of(name: str) -> str:
    return f"💀 {bold(name)} dies."


def _outcome(roll: Rolled, name: str) -> str:
    verdict = roll.verdict
    if roll.cancelled:
        return "🚫 **Cancelled.**"
    if verdict.success is None:
        return ""
    cost = f" {name} loses {roll.harm.taken} health." if verdict.suffered else ""
    if not roll.stakes.attack:
        return "✅ **Success.**" if verdict.success else f"❌ **Failure.**{cost}"
    if not verdict.success:
        return f"❌ **Miss.**{cost or ' It was a safe attack, so it costs nothing.'}"
    if not verdict.dealt:
        return "🛡️ **Tie:** a success that hurts nobody."
    if roll.target:
        return f"⚔️ **Hit for {verdict.dealt}.**"
    left = max(0, (roll.stakes.difficulty or 0) - verdict.dealt)
    return f"⚔️ **Hit for {verdict.dealt}.** The foe {f'is now {left}' if left else 'falls'}."


def _consequences(roll: Rolled, name: str) -> list[str]:
    said = [_foe_now(wound) for wound in (roll.target, roll.spared) if wound]
    if roll.harm.refund:
        said.append(f"{plain(name)} gets back the {roll.harm.refund} health first lost.")
    if roll.harm.revived:
        said.append(f"💚 {bold(name)} lives again.")
    if roll.harm.fatal:
        said.append(death_of(name))
    return said


def _foe_now(wound: Wound) -> str:
    name, harm = plain(wound.name), wound.harm
    if wound.removed or harm.left == harm.before:
        return ""
    if harm.fatal:
        return f"{name} falls."
    return f"{name} is {'now' if harm.taken else 'back at'} {harm.left}."
