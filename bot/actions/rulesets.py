"""A server's own games: download, upload and remove."""

import zlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from bot.actions.context.caller import Caller
from bot.actions.context.questions import answer_once
from bot.actions.context.reports import Report
from bot.actions.context.rights import Right
from bot.actions.context.table import Table
from bot.actions.context.transactions import parse_file, reads, steps, writes
from bot.actions.data import finish_erasing
from rules import limits
from rules.events import GameRemoved, GameUploaded
from rules.ids import NameId, name_id
from rules.refusal import Refusal
from rules.rulesets.file import BUNDLED_IDS, read_upload
from rules.rulesets.schema import Ruleset
from rules.sheets.items import unknown_tags
from rules.sheets.sheet import misfit
from rules.text.cleaning import fold
from rules.text.english import counted
from rules.text.matching import find, some_names, without_label
from storage.records.pending import draft_for, save_draft
from storage.records.rulesets import RulesetListing
from storage.retention import erasure
from storage.retention.erasure import Subject

_UPLOAD_DRAFT = "upload"


class RulesetFile(NamedTuple):
    id: str
    source: str


class Uploaded(NamedTuple):
    report: Report[GameUploaded]
    game: Ruleset
    replaced: RulesetFile | None


class Replacement(NamedTuple):
    """An upload that awaits a yes."""

    old: RulesetListing
    new: Ruleset
    seal: int


class Removal(NamedTuple):
    ruleset: RulesetListing
    characters: Sequence[str]

    @property
    def seal(self) -> int:
        """Changes when what would be lost changes, so an old confirmation cannot take more."""
        return _seal(fold(name) for name in (self.ruleset.id, *self.characters))


def ruleset_named(table: Table, text: str) -> RulesetListing:
    """By id or by name. Two games may share a name, as a copy and its original do."""
    available = table.rulesets.available()
    by_id = (each for each in available if each.id == fold(without_label(text)))
    return next(by_id, None) or find(text, available, "ruleset")


@reads(Right.ADMIN)
def download(table: Table, name: str | None) -> RulesetFile:
    ruleset_id = ruleset_named(table, name).id if name else table.game.id
    return RulesetFile(ruleset_id, table.rulesets.source(ruleset_id))


@steps(Right.ADMIN)
async def upload(caller: Caller, fetch: Callable[[], Awaitable[bytes]]) -> Uploaded | Replacement:
    return await _store_or_ask(*await parse_file(caller, fetch, read_upload)).run(caller)


@steps(Right.ADMIN)
async def confirm_upload(caller: Caller, seal: int) -> Uploaded:
    async def fetch() -> bytes:
        source = await caller.database.read(partial(draft_for, caller.draft_key(_UPLOAD_DRAFT)))
        if source is None or _seal([source]) != seal:
            raise Refusal("That upload is no longer waiting. Send it to /setup upload again.")
        return source.encode()

    return await _replace(*await parse_file(caller, fetch, read_upload)).run(caller)


@writes(Right.ADMIN)
def _store_or_ask(table: Table, game: Ruleset, source: str) -> Uploaded | Replacement:
    if (old := _earlier_version(table, game)) is None:
        return _store(table, game, source, None)
    save_draft(table.caller.draft_key(_UPLOAD_DRAFT), table.caller.now, source, table.connection)
    return Replacement(old, game, _seal([source]))


@writes(Right.ADMIN)
def _replace(table: Table, game: Ruleset, source: str) -> Uploaded:
    answer_once(table.connection, table.caller)
    return _store(table, game, source, _earlier_version(table, game))


def _store(table: Table, game: Ruleset, source: str, old: RulesetListing | None) -> Uploaded:
    replaced = RulesetFile(old.id, table.rulesets.source(old.id)) if old else None
    table.rulesets.save(game, source)
    return Uploaded(table.record(GameUploaded(game.name, old.name if old else "")), game, replaced)


def _earlier_version(table: Table, game: Ruleset) -> RulesetListing | None:
    """Refuses a game that has no room, or that cannot take the earlier one's place."""
    uploaded = table.rulesets.uploaded()
    old = next((each for each in uploaded if each.id == game.id), None)
    if old:
        _require_fit(table, game)
    elif len(uploaded) >= limits.UPLOADED_RULESETS:
        raise Refusal(
            f"A server can keep up to {limits.UPLOADED_RULESETS} rulesets of its own. "
            "Make room with /setup remove."
        )
    return old


def _require_fit(table: Table, game: Ruleset) -> None:
    """Foes carry all their own numbers, so only sheets and piles can be broken."""
    way_out = (
        "The old ruleset stays. Keep those parts as they were, or upload it under a new id. "
        'To rename an ability, keep its old name as its id: { id = "body", name = "Might" }.'
    )
    if broken := [sheet for sheet in table.rulesets.sheets(game.id) if misfit(game, sheet)]:
        raise Refusal(
            f"That would break {some_names(broken)}. For {broken[0].name}, "
            f"{misfit(game, broken[0])}. {way_out}"
        )
    if strays := [
        item for pile in table.rulesets.piles(game.id) for item in unknown_tags(game, pile)
    ]:
        raise Refusal(f"That would break the tag of {some_names(strays)} on a loot pile. {way_out}")


@reads(Right.ADMIN)
def ask_to_remove(table: Table, name: str) -> Removal:
    own = [each for each in table.rulesets.uploaded() if fold(each.name) == fold(name)]
    return _removal(table, own[0] if len(own) == 1 else ruleset_named(table, name))


@steps(Right.ADMIN)
async def remove(caller: Caller, ruleset_id: NameId, seal: int) -> Report[GameRemoved]:
    report, unfinished = await _begin_removal(ruleset_id, seal).run(caller)
    if unfinished:
        await finish_erasing(caller, unfinished)
    return report


@writes(Right.ADMIN)
def _begin_removal(
    table: Table, ruleset_id: NameId, seal: int
) -> tuple[Report[GameRemoved], Subject | None]:
    uploaded = table.rulesets.uploaded()
    ruleset = next((each for each in uploaded if name_id(each.id) == ruleset_id), None)
    if ruleset is None:
        raise Refusal("That ruleset is gone already. See the rest with /setup show.")
    answer_once(table.connection, table.caller)
    if _removal(table, ruleset).seal != seal:
        raise Refusal("Its characters have changed since you were asked. Run /setup remove again.")
    subject = Subject("space", table.caller.space.id, table.rulesets.remove(ruleset.id))
    finished = erasure.advance(subject, table.connection)
    return table.record(GameRemoved(ruleset.name)), None if finished else subject


def _removal(table: Table, ruleset: RulesetListing) -> Removal:
    if ruleset.id in BUNDLED_IDS:
        raise Refusal(f"{ruleset.name} comes with the bot and stays. Choose an uploaded ruleset.")
    if table.settings.of_space().ruleset == ruleset.id:
        raise Refusal(f"This server plays {ruleset.name}. Switch with /setup ruleset first.")
    if playing := sum(each.ruleset == ruleset.id for each in table.settings.of_tables().values()):
        raise Refusal(
            f"{ruleset.name} is played at {counted(playing, 'table')}; /setup show says "
            "where. Switch there, or use /setup ruleset with everywhere:True."
        )
    if any(each.terms.ruleset == ruleset.id for each in table.campaigns.all()):
        raise Refusal(
            f"A campaign plays {ruleset.name}; /setup show says where. "
            "Switch there with /gm rules, or /gm release its tables."
        )
    return Removal(ruleset, table.rulesets.character_names(ruleset.id))


def _seal(texts: Iterable[str]) -> int:
    return zlib.crc32(" ".join(texts).encode())
