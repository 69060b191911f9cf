"""Setting and clearing a character's portrait."""

from collections.abc import Awaitable, Callable

from bot.actions.characters import view_of
from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.table import Table, Who
from bot.actions.context.transactions import parse_file, reads, steps, writes
from bot.actions.creation import NewCharacter
from rules.events import PortraitChanged
from rules.ids import CharacterId
from rules.refusal import Refusal
from rules.sheets.portrait import thumbnail
from storage.records.portraits import Portrait


@steps(Right.KEEP)
async def choose(
    caller: Caller, fetch: Callable[[], Awaitable[bytes]] | None, who: Who
) -> NewCharacter:
    character_id = await _whose(who).run(caller)
    picture = await parse_file(caller, fetch, thumbnail) if fetch else None
    return await _save(character_id, picture).run(caller)


@reads(Right.KEEP)
def _whose(table: Table, who: Who) -> CharacterId:
    return table.subject(who).id


@writes(Right.KEEP)
def _save(table: Table, who: CharacterId, picture: bytes | None) -> NewCharacter:
    character = table.subject(who)
    if not (picture or table.portraits.of(who)):
        raise Refusal(f"{character.name} has no portrait. Attach a picture as the file option.")
    table.portraits.save(who, Portrait(picture) if picture else None)
    table.characters.touch(who, character.sheet)
    report = table.record_seated(PortraitChanged(who, cleared=not picture), character)
    return NewCharacter(report, view_of(table, character)._replace(portrait=picture))
