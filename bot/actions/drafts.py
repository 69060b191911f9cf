"""Keeping a refused form's answers, so that it can be opened again as it was."""

from functools import partial

from bot.actions.context.caller import Caller
from bot.actions.context.rights import Right
from bot.actions.context.transactions import steps
from storage.records.pending import draft_for, save_draft


@steps(Right.ANYWHERE)
async def keep(caller: Caller, purpose: str, content: str) -> None:
    await caller.database.write(partial(save_draft, caller.draft_key(purpose), caller.now, content))


@steps(Right.ANYWHERE)
async def fetch(caller: Caller, purpose: str) -> str | None:
    return await caller.database.read(partial(draft_for, caller.draft_key(purpose)))
