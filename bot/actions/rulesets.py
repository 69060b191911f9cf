"""A server's own games: download, upload and remove."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.actions.context.caller import Action, Caller
from bot.actions.context.table import Report, Table
from bot.actions.context.transactions import reads, writes
from rules import limits
from rules.events import SettingChanged
from rules.ids import name_id
from rules.refusal import Refusal
from rules.rulesets.file import BUNDLED_IDS, read_upload
from rules.rulesets.schema import Ruleset
from rules.sheets.items import unknown_tags
from rules.sheets.sheet import Sheet, misfit
from rules.text.cleaning import fold
from rules.text.english import counted
from rules.text.matching import find, some_names, without_label
from storage.records.rulesets import RulesetListing
from storage.records.settings import WHOLE_SERVER
from storage.retention import traces


class Removal(NamedTuple):
    ruleset: RulesetListing
    sheets: Sequence[Sheet]

    @property
    def seal(self) -> int:
        """Changes when what would be lost changes, so an old confirmation cannot take more."""
        return name_id("\n".join([self.ruleset.id, *(sheet.name for sheet in self.sheets)]))


def ruleset_named(table: Table, text: str) -> RulesetListing:
    """By id or by name. Two games may share a name, as a copy and its original do."""
    available = table.rulesets.available()
    by_id = (each for each in available if each.id == fold(without_label(text)))
    return next(by_id, None) or find(text, available, "ruleset")


@reads
def download(table: Table, name: str | None) -> tuple[str, str]:
    table.require_admin()
    ruleset_id = ruleset_named(table, name).id if name else table.game.id
    return ruleset_id, table.rulesets.source(ruleset_id)


def upload(fetch: Callable[[], Awaitable[bytes]]) -> Action[tuple[Report[SettingChanged], Ruleset]]:
    async def action(caller: Caller) -> tuple[Report[SettingChanged], Ruleset]:
        await reads(Table.require_admin)()(caller)
        game, source = await asyncio.to_thread(read_upload, await fetch())
        return await _store(game, source)(caller), game

    return action


@writes
def _store(table: Table, game: Ruleset, source: str) -> Report[SettingChanged]:
    uploaded = table.rulesets.uploaded()
    replacing = any(each.id == game.id for each in uploaded)
    if replacing:
        _require_fit(table, game)
    elif len(uploaded) >= limits.UPLOADED_RULESETS:
        raise Refusal(
            f"A server can keep up to {limits.UPLOADED_RULESETS} rulesets of its own. "
            "Make room with /setup remove."
        )
    table.rulesets.save(game, source)
    return table.record(SettingChanged(f"{game.name} was {'replaced' if replacing else 'added'}."))


def _require_fit(table: Table, game: Ruleset) -> None:
    """Foes carry all their own numbers, so only sheets and piles can be broken."""
    way_out = "The old ruleset stays. Keep those parts as they were, or upload it under a new id."
    if broken := [sheet for sheet in table.rulesets.sheets(game.id) if misfit(game, sheet)]:
        raise Refusal(
            f"That would break {some_names(broken)}. For {broken[0].name}, "
            f"{misfit(game, broken[0])}. {way_out}"
        )
    if strays := [
        item for pile in table.rulesets.piles(game.id) for item in unknown_tags(game, pile)
    ]:
        raise Refusal(f"That would break the tag of {some_names(strays)} on a loot pile. {way_out}")


@reads
def ask_to_remove(table: Table, name: str) -> Removal:
    table.require_admin()
    return _removal(table, ruleset_named(table, name))


@writes
def remove(table: Table, ruleset_id: int, seal: int) -> Report[SettingChanged]:
    table.require_admin()
    ruleset = next(
        (each for each in table.rulesets.uploaded() if name_id(each.id) == ruleset_id), None
    )
    if ruleset is None:
        raise Refusal("That ruleset is gone already. See the rest with /setup show.")
    if _removal(table, ruleset).seal != seal:
        raise Refusal("Its characters have changed since you were asked. Run /setup remove again.")
    table.rulesets.remove(ruleset.id)
    traces.note(table.connection, table.caller.now)
    return table.record(SettingChanged(f"{ruleset.name} was removed."))


def _removal(table: Table, ruleset: RulesetListing) -> Removal:
    if ruleset.id in BUNDLED_IDS:
        raise Refusal(f"{ruleset.name} comes with the bot and stays. Choose an uploaded ruleset.")
    settings = table.settings.by_channel()
    playing = [channel for channel, each in settings.items() if each.ruleset == ruleset.id]
    if WHOLE_SERVER in playing:
        raise Refusal(f"This server plays {ruleset.name}. Switch with /setup ruleset first.")
    if playing:
        raise Refusal(
            f"{ruleset.name} is played at {counted(len(playing), 'table')}; /setup show says "
            "where. Switch there, or use /setup ruleset with everywhere:True."
        )
    return Removal(ruleset, table.rulesets.sheets(ruleset.id))
