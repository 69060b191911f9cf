"""Any event in a sentence or two. Cards, the log and undo all tell it the same way."""

from collections.abc import Mapping
from functools import singledispatch

from bot.ui.kit.markdown import bold, listed, plain, stack, thrown
from bot.ui.narration.rolls import death_of, tell_roll
from rules import events
from rules.chance import Throw
from rules.play.tables import Find
from rules.text.english import counted

Names = Mapping[int, str]

_ROOM_FOR_NAMES = 1200
_GAINS = {"health": " and +1 maximum health", "inventory": " and +1 Inventory Score", None: ""}


def name_of(character_id: int, names: Names) -> str:
    return names.get(character_id, "Someone")


@singledispatch
def tell(event: events.Happening, names: Names) -> str:
    raise NotImplementedError(event, names)


@tell.register
def _(event: events.Rolled, names: Names) -> str:
    return tell_roll(event, name_of(event.character, names))


@tell.register
def _(event: events.Created, names: Names) -> str:
    imported = ", from a file" if event.imported else ""
    gear = f" Rolled gear: {_finds(event.rolled_gear)}." if event.rolled_gear else ""
    return f"✨ {_who(event.character, names)} joins the table{imported}.{gear}"


@tell.register
def _(event: events.Renamed, _names: Names) -> str:
    return f"✏️ {bold(event.before)} is now called {bold(event.after)}."


@tell.register
def _(event: events.Noted, names: Names) -> str:
    note = f"has a new note: {plain(event.text)}" if event.text else "has no note now."
    return f"✏️ {_who(event.character, names)} {note}"


@tell.register
def _(event: events.Deleted, names: Names) -> str:
    return f"🗑️ {_who(event.character, names)} was deleted."


@tell.register
def _(event: events.Seated, names: Names) -> str:
    return f"🪑 {_who(event.character, names)} takes a seat at this table."


@tell.register
def _(event: events.Dismissed, names: Names) -> str:
    return f"👋 {_who(event.character, names)} leaves this table's party."


@tell.register
def _(event: events.HealthChanged, names: Names) -> str:
    who = _who(event.character, names)
    what = {
        "hurt": f"🩸 {who} takes {event.amount} damage",
        "strike": f"🩸 {bold(event.foe)} strikes {who} for {event.amount}",
        "heal": f"💚 {who} {'heals' if event.before else 'lives again, healed by'} {event.amount}",
        "rest": f"🏕️ {who} rests",
    }[event.cause]
    death = "" if event.after else " " + death_of(name_of(event.character, names))
    return f"{what}: health {event.before} → {event.after}.{death}"


@tell.register
def _(event: events.Levelled, names: Names) -> str:
    raised = f"{plain(event.ability)} {event.score}{_GAINS[event.gain]}"
    return f"⭐ {_who(event.character, names)} reaches level {event.level}, with {raised}."


@tell.register
def _(event: events.Edited, names: Names) -> str:
    return f"✏️ {_who(event.character, names)}: {plain(event.field)} {event.before} → {event.after}."


@tell.register
def _(event: events.ItemMoved, names: Names) -> str:
    item = stack(event.item, event.count)
    what = {
        "add": f"gains {item}",
        "use": f"uses {item}",
        "drop": f"drops {item} on the pile",
        "take": f"takes {item}",
        "give": f"gives {item} to {_who(event.recipient or 0, names)}",
    }[event.move]
    return f"🎒 {_who(event.character, names)} {what}."


@tell.register
def _(event: events.ItemTagged, names: Names) -> str:
    tag = f"is tagged {plain(event.ability)}" if event.ability else "has no tag"
    return f"🏷️ {_who(event.character, names)}: {plain(event.item)} {tag} now."


@tell.register
def _(event: events.LootRolled, _names: Names) -> str:
    gap = "\n" if len(event.finds) > 1 else " "
    return f"💰 **Loot:**{gap}{_finds(event.finds, gap)}."


@tell.register
def _(event: events.PileCleared, _names: Names) -> str:
    return f"🧹 The pile was cleared of {counted(event.count, 'item')}."


@tell.register
def _(event: events.Spawned, _names: Names) -> str:
    foes = [_with_dice(bold(each.name), each.throws) for each in event.arrivals]
    return f"☠️ {listed(foes, _ROOM_FOR_NAMES)} {'appears' if len(foes) == 1 else 'appear'}!"


@tell.register
def _(event: events.FoeEdited, _names: Names) -> str:
    change = f": health {event.before} → {event.after}" if event.after else " is out of the fight"
    return f"✏️ {bold(event.name)}{change}."


@tell.register
def _(event: events.EncounterEnded, _names: Names) -> str:
    foes = listed([plain(foe) for foe in event.foes], _ROOM_FOR_NAMES)
    return f"🏳️ **The encounter ends.** Left standing: {foes}."


@tell.register
def _(event: events.Called, _names: Names) -> str:
    danger = " It is dangerous: failing costs health." if event.dangerous else ""
    return f"📣 Everyone, roll {bold(event.ability)} vs **{event.difficulty}**.{danger}"


@tell.register
def _(event: events.PartyRested, names: Names) -> str:
    return f"🏕️ **The party rests.** At full health: {everyone(event.characters, names)}."


@tell.register
def _(event: events.SessionEnded, names: Names) -> str:
    played = f"Played: {everyone(event.attendees, names)}" if event.attendees else "Nobody survived"
    return f"📜 **Session {event.number} ends.** {played}."


@tell.register
def _(event: events.SettingChanged, _names: Names) -> str:
    return f"⚙️ {plain(event.summary)}"


@tell.register
def _(_event: events.Undid, _names: Names) -> str:
    return "↩️ A change was taken back."


@tell.register
def _(_event: events.Erased, _names: Names) -> str:
    return "An entry was erased at someone's request."


def everyone(character_ids: tuple[int, ...], names: Names, room: int = _ROOM_FOR_NAMES) -> str:
    return listed([plain(name_of(each, names)) for each in character_ids], room)


def _who(character_id: int, names: Names) -> str:
    return bold(name_of(character_id, names))


def _finds(finds: tuple[Find, ...], gap: str = " ") -> str:
    found = [_with_dice(stack(each.item.name, each.item.count), each.throws) for each in finds]
    return listed(found, _ROOM_FOR_NAMES, f",{gap}")


def _with_dice(text: str, throws: tuple[Throw, ...]) -> str:
    return f"{text} ({thrown(throws)})" if throws else text
