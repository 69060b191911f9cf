"""Making a new character: a build, then gear."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import limits
from rules.chance import Die, draw
from rules.play.tables import Find, found
from rules.refusal import Refusal
from rules.rulesets.schema import ItemKind, Ruleset
from rules.sheets.builds import RANDOM, settled
from rules.sheets.items import Item, counts_by_default, item_of, stacked
from rules.sheets.sheet import Sheet, blank_sheet
from rules.sheets.typed_items import gear_names, new_item
from rules.text.cleaning import clean_name, fold
from rules.text.english import counted, series
from rules.text.lists import split_list
from rules.text.matching import is_word


def chosen_gear(game: Ruleset, names: Sequence[str]) -> list[Item]:
    """The named gear so far, which may be fewer items than the game allows."""
    names = [name for name in names if not is_word(name, RANDOM)]
    if names and not game.gear.choose:
        raise Refusal(f"Gear is not chosen in {game.name}. Leave items out.")
    if len(names) > game.gear.choose:
        most = counted(game.gear.choose, "item")
        raise Refusal(f"A new character chooses {most}, not {len(names)}. Leave some out.")
    items = [new_item(game, name) for name in names]
    return [it if it.count > 1 else replace(it, count=_starting_count(game, it)) for it in items]


def described_gear(
    game: Ruleset, ticked: Sequence[str], descriptions: str, others: str
) -> list[str]:
    """The names from a form. Each description goes to one ticked choice that takes one."""
    typed = gear_names(game, others)
    retyped = [kind for each in typed if "(" in each and (kind := game.item_kind(each))]
    gear = [each for each in ticked if game.item_kind(each) not in retyped]
    details = split_list(descriptions)
    open_choices = [each for each in gear if (kind := game.item_kind(each)) and kind.specify]
    if details and len(details) != len(open_choices):
        ticks = series(open_choices) if open_choices else "nothing that takes one"
        raise Refusal(
            f"You gave {counted(len(details), 'description')}, and ticked {ticks}. Give one for "
            "each, in that order, with - to skip one."
        )
    detail = {
        name: text
        for name, text in zip(open_choices, details, strict=False)
        if text != "-" and not is_word(text, RANDOM)
    }
    return [f"{name} ({detail[name]})" if name in detail else name for name in gear] + typed


def new_sheet(
    game: Ruleset, die: Die, name: str, answers: Sequence[str | None], gear: Sequence[str]
) -> tuple[Sheet, tuple[Find, ...]]:
    """A sheet and its rolled gear. Any choice that is left open is made by the dice."""
    sheet, chosen = blank_sheet(game, clean_name(name)), chosen_gear(game, gear)
    parts = settled(game, die, answers)
    scores = {
        key: max(-limits.SCORE, min(sum(part.scores[key] for part in parts), limits.SCORE))
        for key in game.ability_names
    }
    origins = [part.origin for part in parts if part.origin]
    finds = [_with_count(game, die, item) for item in chosen]
    finds += _open_choices(game, die, chosen, scores)
    for table in game.gear.rolled:
        throw, kind = draw(die, table.entries)
        finds.append(found(game, die, kind, throw))
    given = [*(kind for origin in origins for kind in origin.items), *game.gear.given]
    finds += [found(game, die, kind) for kind in given]
    health = next((each.health for each in reversed(origins) if each.health), game.health)
    health = max(1, min(health + scores.get(fold(game.health_from or ""), 0), limits.HEALTH))
    sheet = replace(
        sheet,
        abilities=scores,
        health=health,
        max_health=health,
        race=origins.pop(0).name if game.races else None,
        backgrounds=tuple(each.name for each in origins),
        items=stacked(game, (), [each.item for each in finds], sheet.name),
    )
    return sheet, tuple(each for each in finds if each.throws or each.amount)


def _open_choices(
    game: Ruleset, die: Die, chosen: Sequence[Item], scores: dict[str, int]
) -> list[Find]:
    """The dice see to it that one item counts for the best ability, where the game has one."""
    best = max(scores, key=scores.__getitem__)
    taken = {kind.key for item in chosen if (kind := game.item_kind(item.name))}
    left = [kind for kind in game.gear.choices if kind.key not in taken]
    is_armed = any(counts_by_default(game, item, best) for item in chosen)
    useful = [] if is_armed else [it for it in left if counts_by_default(game, item_of(it), best)]
    finds: list[Find] = []
    for _ in range(game.gear.choose - len(chosen)):
        throw, kind = draw(die, useful if useful and not finds else left)
        left.remove(kind)
        finds.append(found(game, die, kind, throw))
    return finds


def _with_count(game: Ruleset, die: Die, item: Item) -> Find:
    kind = _as_offered(game, item)
    if kind is None or item.count > 1:
        return Find((), item)
    rolled = found(game, die, kind)
    return replace(rolled, item=replace(item, count=rolled.item.count))


def _starting_count(game: Ruleset, item: Item) -> int:
    kind = _as_offered(game, item)
    return item_of(kind).count if kind else 1


def _as_offered(game: Ruleset, item: Item) -> ItemKind | None:
    kind = game.item_kind(item.name)
    return next((each for each in game.gear.choices if kind and each.key == kind.key), None)
