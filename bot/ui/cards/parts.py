"""Pieces that several cards share."""

import re
from collections.abc import Callable, Sequence

from anyascii import anyascii
from discord import ButtonStyle

from bot.actions.context.reports import Report
from bot.ui.cards.way_on import way_on
from bot.ui.controls import AttackAs, Claim, Create, Fix, Keep
from bot.ui.kit.address import Address
from bot.ui.kit.card import Block, Button, Card, Tone
from bot.ui.kit.markdown import bold, dotted, health_bar, lines, listed, plain, prose, quoted, small
from bot.ui.narration.events import tell
from bot.ui.narration.phrases import ability, item_traits, stack
from rules import limits
from rules.events import Event, Fixed, HealthChanged, Rolled, RolledInSecret
from rules.rulesets.schema import Ruleset
from rules.sheets.items import Item
from rules.sheets.sheet import Burden, Sheet
from rules.text.english import series
from storage.records.characters import Character
from storage.retention.parts import Part

NEW_CHARACTER = Button("New character", Create(), ButtonStyle.primary)
_ROOM_FOR_AWAITED = 300
KEPT = Card(["Nothing was changed."], private=True, replaces=True)


def told(report: Report[Event]) -> Card:
    """The card for any event that needs no more than telling."""
    is_secret = report.audience == "gms" and not isinstance(report.event, RolledInSecret)
    on = way_on(None if is_secret else report.delve, invites=has_died(report))
    blocks: list[Block] = [story(report), on.text, *on.rows(next_steps(report))]
    return Card(blocks, tone_of(report.event), private=is_secret)


def story(report: Report[Event], *footnotes: str) -> str:
    role = "" if report.character and report.character.sheet.ally else " as GM"
    by_gm = f"by <@{report.gm_id}>{role}" if report.gm_id else ""
    return lines(
        tell(report.event, report.cast),
        quoted(report.note),
        small(dotted(*footnotes, waiting(report.awaited), by_gm)),
    )


def has_died(report: Report[Event]) -> bool:
    return report.character is not None and report.character.sheet.dead


def waiting(names: Sequence[str]) -> str:
    return (
        f"waiting for {listed([plain(name) for name in names], _ROOM_FOR_AWAITED)}" if names else ""
    )


def next_steps(report: Report[Event]) -> list[Button]:
    event, buttons = report.event, []
    sheet = report.character.sheet if report.character else None
    if sheet and sheet.dead and not (sheet.ally or report.delve):
        buttons.append(NEW_CHARACTER)
    if isinstance(event, Rolled | Fixed):
        buttons.append(
            Button("Fix", Fix(event.roll_id if isinstance(event, Fixed) else report.entry_id))
        )
    if report.offers_claim:
        buttons.append(Button("Claim this table", Claim()))
    return buttons


def attack_as(character: Character) -> list[Button]:
    """An ally's own button, since a foe's button attacks with whom the tapper plays."""
    label = f"Attack as {character.name}…"
    return [Button(label, AttackAs(character.id))] if character.sheet.ally else []


def tone_of(event: Event) -> Tone:
    if isinstance(event, HealthChanged):
        return Tone.BAD if event.after < event.before else Tone.GOOD
    if isinstance(event, Rolled | Fixed) and event.roll.verdict.success is not None:
        return Tone.GOOD if event.roll.verdict.success else Tone.BAD
    return Tone.PLAIN


def scores(game: Ruleset, sheet: Sheet) -> str:
    names = game.ability_names.items()
    return dotted(*(f"{plain(name)} **{sheet.abilities[key]}**" for key, name in names))


def vitals(sheet: Sheet) -> str:
    return f"{bold(sheet.name)} {life(sheet)}"


def life(sheet: Sheet) -> str:
    return health_bar(sheet.health, sheet.max_health) + (" 💀 dead" if sheet.dead else "")


def load(game: Ruleset, burden: Burden) -> str:
    unit = "Load" if game.load.counts == "units" else "Slots used:"
    text = f"{unit} {burden.load}" + ("" if burden.capacity is None else f"/{burden.capacity}")
    if burden.excess and burden.hinders:
        hindered = series([ability(key, game) for key in burden.hinders])
        return f"{text}, overloaded: −{burden.excess} to {hindered}"
    return text


def item_line(game: Ruleset, item: Item) -> str:
    return dotted(stack(game, item.name, item.count), item_traits(game, item), prose(item.about))


def question(text: str, label: str, address: Address, no: str = "Keep") -> Card:
    buttons = [Button(label, address, ButtonStyle.danger), Button(no, Keep())]
    return Card([f"⚠️ {text}", buttons], Tone.BAD, private=True)


def answered(public: Card, files: Sequence[Part] = ()) -> Card:
    """The outcome takes the private question's place, and the channel is told."""
    return Card([public.text], private=True, files=files, replaces=True, announcement=public)


def pager(address: Callable[[int], Address], page: int, pages: int) -> list[Button]:
    nearby = (each for each in (page - 1, page + 1) if 1 <= each <= pages)
    return [Button(f"Page {each} of {pages}", address(each)) for each in nearby]


def file_name(name: str, extension: str) -> str:
    """Discord shows a file in a card only if its name is plain ASCII."""
    stem = re.sub(r"[^a-z0-9]+", "-", anyascii(name).lower())[: limits.NAME_LENGTH].strip("-")
    return f"{stem or 'character'}.{extension}"
