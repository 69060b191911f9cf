"""Keeping a roll under a name, and forgetting it."""

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.transactions import Action, steps, write_for
from bot.actions.dice import DiceRoll
from rules import limits
from rules.dice import parser
from rules.refusal import Refusal
from rules.text.cleaning import clean_name, fold
from rules.text.matching import find
from storage.engine.threads import Connection
from storage.records.saved_rolls import SavedRoll, drop_roll, rolls_of, save_roll


@steps(Right.ANYWHERE)
async def roll_and_save(
    caller: Caller, rolling: Action[DiceRoll] | None, name: str
) -> tuple[DiceRoll, SavedRoll, SavedRoll | None]:
    """The roll, what was saved, and what it replaced."""
    if rolling is None:
        raise Refusal("Only plain dice can be saved. Leave out save, or the ability and items.")
    name = clean_name(name)
    if _reads_as_dice(name):
        raise Refusal(f"“{name}” reads as dice itself. Choose a name such as Fireball.")
    rolled = await rolling.run(caller)
    saved = SavedRoll(name, str(rolled.expression), rolled.expression.note)

    def save(connection: Connection) -> SavedRoll | None:
        kept = rolls_of(caller.user_id, connection)
        old = next((each for each in kept if fold(each.name) == fold(name)), None)
        if old is None and len(kept) >= limits.SAVED_ROLLS:
            raise Refusal(
                f"You can keep up to {limits.SAVED_ROLLS} rolls. Make room with /roll forget."
            )
        save_roll(caller.user_id, saved, connection)
        return old

    return rolled, saved, await write_for(caller, save)


@steps(Right.ANYWHERE)
async def forget(caller: Caller, name: str, *, with_options: bool) -> SavedRoll:
    def drop(connection: Connection) -> SavedRoll:
        if not (kept := rolls_of(caller.user_id, connection)):
            raise Refusal("You have no saved rolls. Keep one with the save option.")
        found = find(name, kept, "saved roll")
        drop_roll(caller.user_id, found.name, connection)
        return found

    if with_options:
        raise Refusal("Forgetting a roll rolls nothing. Leave the other options out.")
    return await write_for(caller, drop)


def _reads_as_dice(name: str) -> bool:
    try:
        return bool(parser.read(name))
    except Refusal:
        return False
