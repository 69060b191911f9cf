"""Names, items and dice, as every sentence writes them."""

from collections.abc import Iterable, Sequence

from bot.actions.context.reports import Cast
from bot.ui.kit.markdown import bold, listed, plain, small, unbroken
from rules.chance import Throw
from rules.ids import CharacterId
from rules.rulesets.schema import Ruleset

_ROOM_FOR_NAMES = 1200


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
    if count == 1:
        return plain(name)
    return f"{count:,} {plain(name)}" if game.is_money(name) else f"{plain(name)} ×{count:,}"


def change(before: int, after: int) -> str:
    return unbroken(f"{before} → {after}")


def table_dice(rolls: Iterable[Sequence[Throw]]) -> str:
    """A small last line for what was rolled on the game's tables."""
    told = [
        " then ".join(unbroken(f"{face} of {sides}") for sides, face in throws)
        for throws in rolls
        if throws
    ]
    return small(f"Rolled {listed(told, _ROOM_FOR_NAMES, '; ')}") if told else ""
