"""A server's settings and its rulesets."""

from collections.abc import Mapping

from bot.actions.context.table import Report
from bot.actions.rulesets import Removal
from bot.actions.setup import Overview, Switch
from bot.ui.cards import parts
from bot.ui.kit.card import Card, File
from bot.ui.kit.controls import Verb
from bot.ui.kit.markdown import bold, lines, listed, plain, small
from bot.ui.narration.events import tell
from rules.events import SettingChanged
from rules.ids import name_id
from rules.rulesets.file import DEFAULT_ID
from rules.rulesets.house import HouseRules
from rules.rulesets.schema import Ruleset
from rules.text.english import counted
from storage.records.settings import Settings

_ROOM_FOR_A_LIST = 1500

MISS_COSTS = {
    "margin": "the margin",
    "fixed": "the foe's attack score, or the margin if it has none",
    "capped": "the margin, but at most the foe's attack score",
}


def switched(switch: Switch) -> Card:
    before, after = switch.before, switch.after
    text = [tell(switch.report.event, {})]
    if before.id != after.id:
        text.append(
            f"Wherever this applies, {plain(before.name)} is shelved, with its "
            f"{counted(switch.shelved, 'character')} and any open encounters and piles. "
            "Switching back finds them all."
        )
    if before.id != after.id and switch.restored:
        text.append(f"Back in play: {counted(switch.restored, 'character')}.")
    if switch.played_here.id != after.id:
        text.append(small(f"This table keeps its own ruleset, {plain(switch.played_here.name)}."))
    return Card([lines(*text), [parts.NEW_CHARACTER]])


def gm_role(role_id: int | None) -> Card:
    who = f"<@&{role_id}> and anyone with" if role_id else "only those with"
    return Card([f"⚙️ GMs are now {who} Manage Server."])


def house_rules(overview: Overview) -> Card:
    heading = "⚙️ **House rules changed.** At this table:"
    return Card([lines(heading, *_house_lines(overview.game, overview.house))])


def overview(view: Overview) -> Card:
    names = dict(view.rulesets)
    role = f"<@&{view.server.gm_role}> and " if view.server.gm_role else ""
    server = lines(
        "### Settings",
        f"Server ruleset: {bold(names[view.server.ruleset or DEFAULT_ID])}",
        f"GMs: {role}anyone with Manage Server",
        f"This table plays {bold(view.game.name)}:",
        *_house_lines(view.game, view.house),
    )
    own = [f"- <#{channel}>: {_own(each, names)}" for channel, each in view.tables.items()]
    tables = lines("**Tables with their own settings**", listed(own, _ROOM_FOR_A_LIST, "\n"))
    games = lines("**Rulesets**", *(f"- {plain(name)} (`{key}`)" for key, name in names.items()))
    return Card([server, tables if own else "", games], private=True)


def download(file: tuple[str, str]) -> Card:
    ruleset_id, source = file
    text = "📄 Change its `id` and `name`, edit the rest, and send it to `/setup upload`."
    return Card([text], private=True, file=File(f"{ruleset_id}.toml", source.encode()))


def uploaded(result: tuple[Report[SettingChanged], Ruleset]) -> Card:
    report, game = result
    return Card([lines(tell(report.event, {}), f"Play it with `/setup ruleset name:{game.id}`.")])


def confirm_removal(removal: Removal) -> Card:
    names = listed([plain(sheet.name) for sheet in removal.sheets], _ROOM_FOR_A_LIST)
    lost = f"These shelved characters go with it: {names}." if names else "It has no characters."
    question = f"Remove {bold(removal.ruleset.name)} and its logs for good? {lost}"
    address = Verb.REMOVE_RULESET.at(name_id(removal.ruleset.id), removal.seal)
    return parts.confirmation(question, "Remove", address)


def _house_lines(game: Ruleset, house: HouseRules) -> list[str]:
    backpack = counted(house.backpack, "slot") if house.backpack else "no limit"
    if house.backpack and game.load.inventory:
        backpack += ", unused here, as this game has an Inventory Score"
    return [
        f"- Miss damage: {house.miss_damage} (a miss costs {MISS_COSTS[house.miss_damage]})",
        f"- Item cap: {f'+{house.item_cap}' if house.item_cap else 'none'}",
        f"- Backpack: {backpack}",
    ]


def _own(settings: Settings, names: Mapping[str, str]) -> str:
    house = {
        "miss damage": settings.miss_damage,
        "item cap": settings.item_cap,
        "backpack": settings.backpack,
    }
    game = [plain(names[settings.ruleset])] if settings.ruleset else []
    return ", ".join(
        game + [f"{name} {value}" for name, value in house.items() if value is not None]
    )
