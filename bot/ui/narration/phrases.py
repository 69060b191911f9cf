"""Names, items and dice, as every sentence writes them."""

from collections.abc import Iterable, Sequence

from bot.actions.context.reports import Cast
from bot.ui.kit.markdown import bold, dotted, listed, plain, small, unbroken
from rules.chance import Throw
from rules.dice.amounts import Amount
from rules.ids import CharacterId
from rules.play.tables import Find
from rules.rulesets.schema import Ruleset, Tracker
from rules.sheets.items import Item, slots_of
from rules.text.cleaning import fold

_ROOM_FOR_NAMES = 1200
_ROOM_FOR_FACES = 60


def name_of(character_id: CharacterId, cast: Cast) -> str:
    return cast.names.get(character_id, "Someone")


def who(character_id: CharacterId, cast: Cast) -> str:
    return bold(name_of(character_id, cast))


def everyone(ids: Iterable[CharacterId], cast: Cast, room: int = _ROOM_FOR_NAMES) -> str:
    return listed([plain(name_of(each, cast)) for each in ids], room)


def several(parts: Sequence[str]) -> str:
    return listed(parts, _ROOM_FOR_NAMES)


def ability(key: str, game: Ruleset) -> str:
    return plain(game.ability_name(key))


def stack(game: Ruleset, name: str, count: int) -> str:
    if game.is_money(name):
        return f"{count:,} {plain(name)}"
    return plain(name) if count == 1 else f"{plain(name)} ×{count:,}"


def change(before: int, after: int) -> str:
    return unbroken(f"{before} → {after}")


def table_dice(rolls: Iterable[Sequence[Throw]]) -> str:
    """A small last line for what was rolled on the game's tables."""
    each_roll = (
        " then ".join(unbroken(f"{face} of {sides}") for sides, face in throws if sides > 1)
        for throws in rolls
    )
    told = list(filter(None, each_roll))
    return small(f"Rolled {listed(told, _ROOM_FOR_NAMES, '; ')}") if told else ""


def health_word(game: Ruleset) -> str:
    return plain(game.words.health)


def amount_dice_told(amount: Amount | None) -> str:
    if amount is None:
        return ""
    faces = listed([str(face) for face in amount.faces], _ROOM_FOR_FACES)
    return f" ({plain(amount.dice)}: rolled {faces})"


def absorbed(amount: int) -> str:
    return f" Armour absorbs {amount}." if amount else ""


def item_traits(game: Ruleset, item: Item) -> str:
    is_money, slots = game.is_money(item.name), slots_of(game, item)
    bulk = f"{slots} slots" if slots else "weightless"
    return dotted(
        f"{item.bonus:+}".replace("-", "−") if item.bonus != 1 else "",
        ability(item.ability, game) if item.ability and not is_money else "",
        f"absorbs {item.absorbs}" if item.absorbs else "",
        bulk if slots > 1 or not (slots or is_money) else "",
    )


def tracker_line(tracker: Tracker, game: Ruleset) -> str:
    value = "" if tracker.value is None else f" **{tracker.value:,}**"
    most = "" if tracker.max is None else f"/{tracker.max:,}"
    rolls = f"{ability(fold(tracker.ability), game)} rolls" if tracker.ability else "rolls"
    each = " for each point" * tracker.per_point
    modifier = f"{tracker.modifier:+} to ".replace("-", "−") + rolls + each
    return dotted(
        f"{plain(tracker.name)}{value}{most}",
        modifier if tracker.modifier else "",
        "until a rest" * tracker.until_rest,
    )


def finds_told(finds: Sequence[Find], game: Ruleset) -> str:
    return several(
        [stack(game, it.item.name, it.item.count) + amount_dice_told(it.amount) for it in finds]
    )
