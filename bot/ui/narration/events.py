"""Any event in a sentence or two. A kind of event that has none here fails mypy."""

from bot.actions.context.reports import Cast
from bot.ui.kit.markdown import bold, dotted, listed, plain, prose
from bot.ui.narration.delves import tell_delve
from bot.ui.narration.phrases import (
    ability,
    amount_dice_told,
    change,
    everyone,
    finds_told,
    health_word,
    item_traits,
    several,
    stack,
    table_dice,
    tracker_line,
    who,
)
from bot.ui.narration.rolls import tell_roll
from rules import events
from rules.rulesets.schema import Ruleset
from rules.sheets.edits import Moved, NumberKind
from rules.text.english import counted, series

_NUMBER_NAMES: dict[NumberKind, str] = {
    "health": "{}",
    "max_health": "maximum {}",
    "inventory": "Inventory Score",
    "unspent_levels": "unspent levels",
}
_EASED = " Whatever lasts until a rest is over."
_ROOM_FOR_A_PARTY = 3000


def tell(event: events.Event, cast: Cast) -> str:  # noqa: C901 - one branch for each family
    if isinstance(event, events.RollEvent):
        return _roll(event, cast)
    if isinstance(event, events.SheetEvent):
        return _sheet(event, cast)
    if isinstance(event, events.KeepingEvent):
        return _keeping(event, who(event.character, cast))
    if isinstance(event, events.DelveEvent):
        return tell_delve(event, cast)
    if isinstance(event, events.TrackerEvent):
        return _tracker(event, cast)
    if isinstance(event, events.ItemEvent):
        return _item(event, cast)
    if isinstance(event, events.FoeEvent):
        return _foe(event)
    if isinstance(event, events.PartyEvent):
        return _party(event, cast)
    if isinstance(event, events.StoryEvent):
        return _story(event)
    if isinstance(event, events.GameEvent):
        return _setting(event)
    if isinstance(event, events.CampaignEvent):
        return _campaign(event)
    return _journal(event)


def on_one_line(told: str) -> str:
    return told.replace("\n-# ", " · ").replace("\n", " ")


def table_dice_of(event: events.Event) -> str:
    match event:
        case events.Created(rolled_gear=finds) | events.LootRolled(finds=finds):
            return table_dice(each.throws for each in finds)
        case events.Spawned(arrivals):
            return table_dice(each.throws for each in arrivals)
    return ""


def _roll(event: events.RollEvent, cast: Cast) -> str:
    match event:
        case events.Rolled() | events.Fixed():
            return tell_roll(event, cast)
        case events.RolledInSecret():
            return f"🎲 {who(event.character, cast)} has rolled. Only the GM sees how it went."
        case events.Revealed():
            return "👁️ A hidden call was revealed."
        case events.Called():
            asked = series([who(each, cast) for each in event.party]) or "Everyone"
            against = "" if event.difficulty is None else f" vs **{event.difficulty}**"
            danger = " It is dangerous: failing costs health." if event.dangerous else ""
            return f"📣 {asked}, roll **{ability(event.ability, cast.game)}**{against}.{danger}"


def _story(event: events.StoryEvent) -> str:
    match event:
        case events.StoryNoted():
            return "📖 For the story:"
        case events.RandomRolled(throw=(sides, face)):
            return f"🔮 Rolled {face} of {sides}."
        case events.PreparationChanged(kind="fight", replaced=True):
            return "📋 A fight was prepared, in place of the earlier one of that name."
        case events.PreparationChanged(kind="fight"):
            return (
                "🗑️ A prepared fight was forgotten." if event.removed else "📋 A fight was prepared."
            )
        case events.PreparationChanged():
            return (
                "🗑️ A random table was removed." if event.removed else "📋 A random table was saved."
            )


def _campaign(event: events.CampaignEvent) -> str:
    match event:
        case events.Claimed(joined=True):
            return "🏰 This table joined a campaign."
        case events.Claimed():
            return "🏰 This table was claimed for a campaign."
        case events.Released():
            return "🏰 This table was released. It keeps its log, its party and its settings."
        case events.CoGmChanged():
            return "🏰 A co-GM was added." if event.added else "🏰 A co-GM was removed."
        case events.OpenTablesChosen(enabled=True):
            return "⚙️ Any member can now `/gm claim` a table where nobody else has played."
        case events.OpenTablesChosen():
            return "⚙️ Claiming a table now needs the GM role or Manage Server."


def _sheet(event: events.SheetEvent, cast: Cast) -> str:
    name = who(event.character, cast)
    match event:
        case events.Created(imported=True):
            return f"✨ {name} joins the table, from a file."
        case events.Created(rolled_gear=gear):
            return f"✨ {name} joins the table." + (
                f" Rolled gear: {finds_told(gear, cast.game)}." if gear else ""
            )
        case events.Renamed():
            return f"✏️ {bold(event.before)} is now called {bold(event.after)}."
        case events.Noted():
            return f"✏️ {name} has no note now." if event.cleared else f"✏️ {name} has a new note."
        case events.Deleted():
            return f"🗑️ {name} was deleted."
        case events.HealthChanged():
            return _health(event, cast)
        case events.Levelled():
            raised = f"{ability(event.ability, cast.game)} {event.score}"
            if more := (event.gain == "health") + event.hardier:
                raised += f" and +{more} maximum {health_word(cast.game)}"
            raised += " and +1 Inventory Score" * (event.gain == "inventory")
            return f"⭐ {name} reaches level {event.level}, with {raised}."
        case events.Edited():
            return f"✏️ {name}: {', '.join(_moved(each, cast.game) for each in event.moved)}."


def _moved(number: Moved, game: Ruleset) -> str:
    own_name = _NUMBER_NAMES.get(number.kind, "").format(health_word(game))
    return f"{own_name or ability(number.ability, game)} {change(number.before, number.after)}"


def _health(event: events.HealthChanged, cast: Cast) -> str:
    name, word = who(event.character, cast), health_word(cast.game)
    health, dice = f"{word} {change(event.before, event.after)}", amount_dice_told(event.dice)
    death = "" if event.after else f" 💀 {name} dies."
    eased = _EASED * event.eased
    match event.cause:
        case "hurt":
            return f"🩸 {name} takes {event.amount} damage{dice}: {health}.{death}"
        case "strike":
            foe, blow = bold(event.foe) if event.foe else "A foe", event.amount + event.absorbed
            armour = f", less {event.absorbed} for armour" if event.absorbed else ""
            return f"🩸 {foe} strikes {name} for {blow}{dice}{armour}: {health}.{death}"
        case _ if event.before == event.after and event.amount:
            rests = f"🏕️ {name} rests, and was" if event.cause == "rest" else f"💚 {name} is"
            return f"{rests} at full {word} already.{eased}"
        case "rest":
            return f"🏕️ {name} rests{dice}: {health}.{eased}"
        case "heal" if event.after and not event.before:
            return f"💚 {name} lives again{dice}: {health}."
        case "heal":
            return f"💚 {name} heals {event.after - event.before}{dice}: {health}."


def _keeping(event: events.KeepingEvent, name: str) -> str:
    match event:
        case events.PortraitChanged():
            return f"🖼️ {name} has {'no portrait now' if event.cleared else 'a new portrait'}."
        case events.Offered():
            return f"🤝 {name} is on offer to whoever takes them first."
        case events.Adopted():
            return f"🤝 {name} has a new player."


def _tracker(event: events.TrackerEvent, cast: Cast) -> str:
    holder = who(event.character, cast) if isinstance(event, events.Tracked) else "**Table**"
    before, after = event.before, event.after
    if after is None:
        return f"📍 {holder}: {plain(before.name if before else '')} is over."
    was = f" (was {before.value:,})" if before and before.value is not None else ""
    return f"📍 {holder}: {tracker_line(after, cast.game)}{was}"


def _item(event: events.ItemEvent, cast: Cast) -> str:
    match event:
        case events.ItemMoved():
            name, item = who(event.character, cast), stack(cast.game, event.item, event.count)
            healed = f"\n{_health(event.healed, cast)}" if event.healed else ""
            return {
                "add": f"🎒 {name} gains {item}.",
                "use": f"🎒 {name} uses {item}.{healed}",
                "drop": f"🎒 {name} drops {item} on the pile.",
                "take": f"🎒 {name} takes {item}.",
            }[event.move]
        case events.ItemEdited(item=edited):
            traits = dotted(item_traits(cast.game, edited), prose(edited.about)) or "ordinary"
            return f"🏷️ {who(event.character, cast)}: {plain(edited.name)} is now {traits}."
        case events.ItemGiven():
            item = stack(cast.game, event.item, event.count)
            return f"🎒 {who(event.character, cast)} gives {item} to {who(event.recipient, cast)}."
        case events.ItemTagged(ability=str(key)):
            tag = ability(key, cast.game)
            return f"🏷️ {who(event.character, cast)}: {plain(event.item)} is tagged {tag} now."
        case events.ItemTagged():
            return f"🏷️ {who(event.character, cast)}: {plain(event.item)} has no tag now."
        case events.LootRolled():
            return f"💰 **Loot:** {finds_told(event.finds, cast.game)}."
        case events.PileCleared():
            return f"🧹 The pile was cleared of {counted(event.count, 'item')}."


def _foe(event: events.FoeEvent) -> str:
    match event:
        case events.Spawned(arrivals=(only,)):
            return f"☠️ {bold(only.name)} appears!"
        case events.Spawned():
            return f"☠️ {several([bold(each.name) for each in event.arrivals])} appear!"
        case events.FoeEdited(after=0):
            return f"✏️ {bold(event.name)} is out of the fight."
        case events.FoeEdited():
            return f"✏️ {bold(event.name)}: health {change(event.before, event.after)}."
        case events.EncounterEnded():
            left = several([plain(foe) for foe in event.foes])
            return f"🏳️ **The encounter ends.** Left standing: {left}."


def _party(event: events.PartyEvent, cast: Cast) -> str:
    match event:
        case events.Nudged():
            return f"🔔 Waiting for {everyone(event.party, cast)}."
        case events.Seated(moved_home=True):
            return f"🪑 {who(event.character, cast)} makes this campaign their home."
        case events.Seated():
            return f"🪑 {who(event.character, cast)} takes a seat at this table."
        case events.Dismissed():
            return f"👋 {who(event.character, cast)} leaves this table's party."
        case events.PartyRested():
            full = f"At full {health_word(cast.game)}: {everyone(event.party, cast)}."
            return f"🏕️ **The party rests.** {full}{_EASED * event.eased}"
        case events.PartyHealthChanged():
            each = [_health(change, cast) for change in event.changes]
            return listed(each, _ROOM_FOR_A_PARTY, "\n") + _EASED * event.eased
        case events.SessionEnded():
            played = f" Played: {everyone(event.party, cast)}." if event.party else ""
            return f"📜 **Session {event.number} ends.**{played}"


def _setting(event: events.GameEvent) -> str:
    match event:
        case events.GameChosen():
            return {
                "table": f"⚙️ This table now plays {bold(event.name)}.",
                "campaign": f"⚙️ This campaign now plays {bold(event.name)}.",
                "server": f"⚙️ This server now plays {bold(event.name)}.",
            }[event.reach]
        case events.GameUploaded(replaced=""):
            return f"⚙️ {bold(event.name)} was added."
        case events.GameUploaded():
            return f"⚙️ {bold(event.replaced)} was replaced by the new file of {bold(event.name)}."
        case events.GameRemoved():
            return f"⚙️ {bold(event.name)} was removed."
        case events.GmRoleChosen():
            return "⚙️ The GM role was cleared." if event.cleared else "⚙️ The GM role was set."
        case events.HouseRulesChanged():
            return {
                "table": "⚙️ This table has new house rules.",
                "campaign": "⚙️ This campaign has new house rules.",
                "server": "⚙️ This server has new house rules.",
            }[event.reach]


def _journal(event: events.JournalEvent) -> str:
    match event:
        case events.Undid():
            return "↩️ A change was taken back."
        case events.Redid():
            return "↪️ A change was put back."
        case events.Erased():
            return "Erased at someone's request."
