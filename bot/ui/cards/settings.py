"""A server's settings and its rulesets."""

from collections.abc import Iterable, Mapping

import msgspec

from bot.actions.rulesets import Removal, Replacement, RulesetFile, Uploaded
from bot.actions.setup import HouseReport, Overview, ResetQuestion, Switch
from bot.ui.cards.parts import NEW_CHARACTER, answered, question, story
from bot.ui.controls import ClearGmRole, RemoveRuleset, ReplaceRuleset, ResetRuleset
from bot.ui.kit.card import Card
from bot.ui.kit.markdown import bold, lines, listed, plain, small
from rules.ids import name_id
from rules.rulesets.file import DEFAULT_ID
from rules.rulesets.house import BY_THE_BOOK, MissDamage, Rules
from rules.text.english import counted
from storage.records.settings import TableSettings
from storage.retention.parts import Part, small_part

_ROOM_FOR_A_LIST = 1200

MISS_COSTS: dict[MissDamage | None, str] = {
    None: "the margin",
    "margin": "the margin",
    "fixed": "the foe's attack score, or the margin if it has none",
    "capped": "the margin, but at most the foe's attack score",
}


def switched(switch: Switch | ResetQuestion) -> Card:
    if isinstance(switch, ResetQuestion):
        return question(
            f"Switch the **whole server** from {bold(switch.now.name)} to the default, "
            f"{bold(switch.default.name)}? To make only this table follow the server, "
            "add `here:True` instead.",
            "Switch the server",
            ResetRuleset(switch.everywhere),
        )
    before, after = switch.before, switch.after
    text = [story(switch.report)]
    if before.id != after.id:
        text.append(
            f"Wherever this applies, {plain(before.name)} is shelved, with its "
            f"{counted(switch.shelved, 'character') if switch.shelved else 'log'} and any open "
            "encounters and piles. Switching back finds them all."
        )
    if before.id != after.id and switch.restored:
        text.append(f"Back in play: {counted(switch.restored, 'character')}.")
    if own := [f"<#{channel}> ({plain(name)})" for channel, name in switch.overridden.items()]:
        text.append(f"These no longer have a game of their own: {listed(own, _ROOM_FOR_A_LIST)}.")
    if switch.apart:
        text.append(small(f"These keep a game of their own: {_channels(switch.apart)}."))
    return Card([lines(*text), [NEW_CHARACTER]])


def gm_role(role_id: int | None) -> Card:
    who = f"<@&{role_id}> and anyone with" if role_id else "only those with"
    return Card([f"⚙️ GMs are now {who} Manage Server."])


def confirm_clearing_role(role_id: int) -> Card:
    text = f"Clear the GM role? Members of <@&{role_id}> would no longer be GMs."
    return question(text, "Clear the role", ClearGmRole())


def house_rules(result: HouseReport) -> Card:
    view = result.overview
    if result.report.event.reach == "table":
        return Card([lines(story(result.report), *house_lines(view.rules))])
    apart = [channel for channel, own in view.tables.items() if own.house != BY_THE_BOOK]
    own = f"Where these have house rules of their own, they keep them: {_channels(apart)}."
    server = house_lines(view.rules._replace(house=view.server.house))
    return Card([lines(story(result.report), *server), small(own) if apart else ""])


def overview(view: Overview) -> Card:
    names = dict(view.rulesets)
    role = f"<@&{view.server.gm_role}> and " if view.server.gm_role else ""
    server = lines(
        "### This server",
        f"Plays {bold(names[view.server.ruleset or DEFAULT_ID])}.",
        f"GMs: {role}anyone with Manage Server.",
        "Any member can claim a free table." if view.server.open_tables else "",
        *house_lines(view.rules._replace(house=view.server.house)),
    )
    here = lines("### This table", f"Plays {bold(view.rules.game.name)}.", *house_lines(view.rules))
    own = [f"- <#{channel}>: {_own(each, names)}" for channel, each in view.tables.items()]
    tables = lines("**Tables with their own settings**", listed(own, _ROOM_FOR_A_LIST, "\n"))
    games = lines("**Rulesets**", *(f"- {plain(name)} (`{key}`)" for key, name in names.items()))
    claimed = [
        f"- {plain(names[each.terms.ruleset or DEFAULT_ID])}, run by "
        f"{', '.join(f'<@{gm}>' for gm in each.gm_ids)}: {_channels(channels[:5])}"
        for each, channels in view.campaigns
    ]
    campaigns = lines("**Campaigns**", listed(claimed, _ROOM_FOR_A_LIST, "\n"))
    blocks = [
        server,
        here if own or claimed else "",
        tables if own else "",
        campaigns if claimed else "",
    ]
    return Card([*blocks, games], private=True)


def downloaded(file: RulesetFile) -> Card:
    text = "📄 Change its `id` and `name`, edit the rest, and send it to `/setup upload`."
    return Card([text], private=True, files=[_part(file)])


def uploaded(result: Uploaded | Replacement) -> Card:
    if isinstance(result, Replacement):
        text = (
            f"The id `{result.old.id}` is taken by {bold(result.old.name)}. "
            f"Replace it with this file of {bold(result.new.name)}? You get the old file back."
        )
        return question(text, "Replace", ReplaceRuleset(result.seal))
    is_in_play = result.report.game.id == result.game.id
    how = "" if is_in_play else f"Play it with `/setup ruleset name:{result.game.id}`."
    card = Card([lines(story(result.report), how)])
    return answered(card, [_part(result.replaced)]) if result.replaced else card


def confirm_removal(removal: Removal) -> Card:
    names = listed([plain(name) for name in removal.characters], _ROOM_FOR_A_LIST)
    lost = f"These shelved characters go with it: {names}." if names else "It has no characters."
    text = f"Remove {bold(removal.ruleset.name)} and its logs for good? {lost}"
    return question(text, "Remove", RemoveRuleset(name_id(removal.ruleset.id), removal.seal))


def _part(file: RulesetFile) -> Part:
    return small_part(f"{file.id}.toml", file.source.encode())


def _channels(channel_ids: Iterable[int]) -> str:
    return listed([f"<#{each}>" for each in channel_ids], _ROOM_FOR_A_LIST)


def house_lines(rules: Rules) -> list[str]:
    game, house, _ = rules
    backpack = counted(house.backpack, "slot") if house.backpack else "no limit"
    if house.backpack and game.load.inventory:
        backpack += f", unused in {plain(game.name)}, which has an Inventory Score"
    miss = house.miss_damage or "margin"
    return [
        f"- Miss damage: {miss} (a miss costs {MISS_COSTS[miss]})",
        f"- Item cap: {f'+{house.item_cap}' if house.item_cap else 'none'}",
        f"- Backpack: {backpack}",
    ]


def _own(settings: TableSettings, names: Mapping[str, str]) -> str:
    house = msgspec.to_builtins(settings.house)
    game = [plain(names[settings.ruleset])] if settings.ruleset else []
    return ", ".join(game + [f"{name.replace('_', ' ')} {value}" for name, value in house.items()])
