"""Sessions earn levels, and levels raise scores."""

from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.rulesets.schema import Gain, Ruleset
from rules.sheets.sheet import Sheet, require_alive
from rules.text.cleaning import fold
from rules.text.english import counted


def after_session(game: Ruleset, sheet: Sheet, *, delved: bool = False) -> Sheet:
    sessions = sheet.sessions + 1
    earned = sessions % game.levels.every == 0 and not sheet.ally
    unspent = min(sheet.unspent_levels + earned, limits.LEVEL)
    return replace(sheet, sessions=sessions, delves=sheet.delves + delved, unspent_levels=unspent)


def require_earned_level(game: Ruleset, sheet: Sheet) -> None:
    require_alive(sheet, "level up")
    if sheet.ally:
        raise Refusal(f"{sheet.name} is an ally, and allies do not level up.")
    if not sheet.unspent_levels:
        to_go = counted(game.levels.every - sheet.sessions % game.levels.every, "more session")
        raise Refusal(
            f"{sheet.name} has no level to spend. The next comes after {to_go}, "
            "which a GM counts with /gm end-session."
        )


def levelled(game: Ruleset, sheet: Sheet, ability: str, gain: Gain | None) -> Sheet:
    require_earned_level(game, sheet)
    if gain is not None and gain not in game.levels.gains:
        raise Refusal(f"A level in {game.name} cannot raise {gain}. Leave gain out.")
    score = limits.within(sheet.abilities[ability] + 1, -limits.SCORE, limits.SCORE, "A score")
    sheet = replace(
        sheet,
        abilities=sheet.abilities | {ability: score},
        level=limits.within(sheet.level + 1, 1, limits.LEVEL, "A level"),
        unspent_levels=sheet.unspent_levels - 1,
    )
    if more := (gain == "health") + (ability == fold(game.health_from or "")):
        most = limits.within(sheet.max_health + more, 1, limits.HEALTH, "Maximum health")
        sheet = replace(sheet, max_health=most, health=sheet.health + more)
    if gain == "inventory":
        room = limits.within((sheet.inventory or 0) + 1, 0, limits.INVENTORY, "Inventory Score")
        return replace(sheet, inventory=room)
    return sheet
