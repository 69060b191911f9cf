"""First steps, and the rules in force, written from the ruleset's own data."""

from collections.abc import Callable
from typing import Literal, get_args

from discord import ButtonStyle

from bot.actions.games import RulesInForce
from bot.ui.cards.parts import NEW_CHARACTER
from bot.ui.cards.settings import MISS_COSTS
from bot.ui.controls import HelpPage, StartDelve
from bot.ui.kit.card import Block, Button, Card, in_rows
from bot.ui.kit.markdown import bold, lines, listed, paragraphs, plain, small
from bot.ui.narration.phrases import ability, health_word
from rules import limits
from rules.rulesets.house import HouseRules
from rules.rulesets.schema import Ruleset
from rules.sheets.builds import Choice, builds, choices, describe
from rules.text.cleaning import fold
from rules.text.english import counted, series

# A button holds its topic as a place in this list, so new topics go at the end.
Topic = Literal["start", "rules", "fights", "characters", "dice", "gm", "admin", "privacy"]
TOPICS: tuple[Topic, ...] = get_args(Topic)

START_DELVE = Button("Start a delve", StartDelve(), ButtonStyle.primary)
_ROOM_FOR_A_LIST = 900
_WHERE = {
    "server": "",
    "dm": "This DM is a table of your own, and you are its GM and admin.",
    "away": "Here you can `/roll` any dice, and your saved rolls. "
    "Games are played in a DM with this bot, or in a server that has added it.",
}


def help_card(in_force: RulesInForce, topic: Topic, policy_url: str | None) -> Card:
    label, page = _PAGES[topic]
    others = [
        Button(_PAGES[each][0], HelpPage(TOPICS.index(each))) for each in TOPICS if each != topic
    ]
    at_table = in_force.where != "away"
    text = page(in_force.rules.game, in_force.rules.house)
    if topic == "start":
        text = paragraphs(_WHERE[in_force.where], text if at_table else "")
    blocks: list[Block] = [
        lines(f"### {label}", text),
        f"The operator's own policy: <{policy_url}>" if policy_url and topic == "privacy" else "",
        [NEW_CHARACTER, START_DELVE] if at_table and topic in ("start", "characters") else [],
        *in_rows(others),
    ]
    return Card(blocks, private=True, replaces=True)


def _start(game: Ruleset, _house: HouseRules) -> str:
    steps = lines(
        f"This table plays {bold(game.name)}.",
        "1. Tap **New character**, or use `/char create`.",
        f"2. Tap **Roll {plain(game.abilities[0].name)}** on your sheet (`/char show`). "
        "**Roll with…** adds items and a number to beat, as does `/roll` with `ability`.",
        "3. When the GM spawns a foe, tap its name, or use `/attack`.",
        "4. When it falls, tap **Loot**, then **Take**." if game.loot else "",
    )
    steps = paragraphs(steps, "No GM? `/delve` is a dungeon that you play by buttons alone.")
    slips = "Slipped? `/undo` takes back your last change, and a GM can **Fix** any roll."
    return paragraphs(steps, lines(slips, small(plain(game.credit))))


def _rules(game: Ruleset, house: HouseRules) -> str:
    words, by_dice = game.words, f" by {plain(game.rest)}" if game.rest else ""
    cap = f" House rule: items add at most +{house.item_cap}." if house.item_cap else ""
    roll = lines(
        f"Roll **2d6 + {plain(words.ability)} + 1 for each item that helps**, with `/roll`. "
        f"You succeed if you reach the {plain(words.difficulty)}. "
        f"The gap between the two is the **margin**.{cap}",
        small(", ".join(f"{plain(each.name)} {each.score}" for each in game.difficulties)),
    )
    abilities = lines(
        f"**{plain(words.abilities.capitalize())}**",
        *(
            f"- {bold(each.name)}{each.about and ': '}{plain(each.about)}"
            for each in game.abilities
        ),
    )
    rest = lines(
        f"**Danger:** failing a dangerous roll costs the margin in {health_word(game)}. "
        f"At 0 you die. `/char rest` heals the living{by_dice}.",
        f"**Fights:** a missed attack costs {MISS_COSTS[house.miss_damage]}.",
        f"**Load:** {_load(game, house)}",
        f"**Levels:** {_levels(game)}",
        small("`/odds` gives your exact chances."),
    )
    return paragraphs(roll, abilities, rest)


def _fights(game: Ruleset, house: HouseRules) -> str:
    house_rule = "" if house.miss_damage in (None, "margin") else " (house rule)"
    return lines(
        f"A foe's health is its {plain(game.words.defense)}, so a wounded foe is easier to hit. "
        "The margin is the gap between it and your total. Only players roll, in any order.",
        "- **Hit:** the foe loses the margin. A tie hurts nobody.",
        f"- **Miss:** you lose {MISS_COSTS[house.miss_damage]}{house_rule}. "
        "A safe attack, such as a shot from cover, costs nothing.",
        f"- An attack is one tap on the foe, with your last {plain(game.words.ability)} and items. "
        "**Attack with…** changes them.",
        "- Until you name items, those tagged for the roll count. "
        "Things that get used up count only when named.",
        "- A foe deals its attack score when the GM has it strike, as in an ambush.",
    )


def _characters(game: Ruleset, _house: HouseRules) -> str:
    gear = game.gear
    hardy = f" + {ability(fold(game.health_from), game)}" if game.health_from else ""
    given = listed([plain(each.name) for each in gear.given], _ROOM_FOR_A_LIST)
    start = lines(
        f"You start with {game.health}{hardy} {health_word(game)}.",
        f"You choose {counted(gear.choose, 'item')}." if gear.choose else "",
        f"The dice give you {counted(len(gear.rolled), 'item')}." if gear.rolled else "",
        f"Everyone has: {given}." if given else "",
    )
    build = lines(*(_choice(game, each) for each in choices(game)))
    commands = lines(
        "**Commands**",
        "- `/char`: create, show, list, use, rename, note, portrait, hurt, heal, rest, levelup, "
        "offer, export, import, delete",
        "- `/item`: add, tag, edit, use, give, drop, take",
        "- `/track`: add, change, clear, show",
        "- `/note` adds to the story, and `/log` tells it. `/help` is this.",
        "- `/privacy`: show, export, delete",
    )
    return paragraphs(start, build, commands)


def _choice(game: Ruleset, choice: Choice) -> str:
    if not choice.origins:
        return f"Share {counted(game.points, 'point')} among the {plain(game.words.abilities)}."
    options = [f"- {bold(it.name)}: {plain(describe(game, it))}" for it in builds(game, choice)]
    room = 2 * _ROOM_FOR_A_LIST // (len(choices(game)) + 1)
    return lines(f"Choose your {plain(choice.name)}:", listed(options, room, "\n"))


def _dice(_game: Ruleset, _house: HouseRules) -> str:
    return lines(
        "Type these in the `dice` option of `/roll`:",
        "- `2d6+1`, `d20`, `d%`, `d66`, `4dF`",
        "- `(2d6+1)*2`; `/` rounds down",
        "- `4d6kh3` keep highest, `kl` lowest; `dl`, `dh` drop",
        "- `3d6!` or `3d6!>=5` explode",
        "- `2d6ro1` reroll once, `2d6rr<3` until clear",
        "- `6d6cs>=5` count successes",
        "- `2d6 vs 10` judge the total",
        f"- `6#4d6kh3` repeat, up to {limits.DICE_REPEATS} times",
        "- `2d6 # kick the door` add a note",
        "\nThe `save` option keeps a roll under a name, which you can then type as the dice.",
        small("Every die comes from the operating system's secure random source, and is fair."),
    )


def _privacy(_game: Ruleset, _house: HouseRules) -> str:
    return lines(
        "**Stored:** your Discord user id, your characters with any portraits, your saved rolls, "
        "and each game action with its time, "
        "channel, dice and note. The answers of a refused form stay for a day. The bot cannot read "
        "messages, and keeps no usernames, private rolls or unsaved dice.",
        "**Used** only to run the game. It is in one file on the operator's machine, and goes "
        "nowhere but into replies here. A server's admins can export that server's data.",
        "**Yours:** `/privacy show`, `/privacy export` and `/privacy delete` cover every server, "
        "and your DM. "
        f"A server that removes the bot is erased after {limits.GRACE_DAYS} days. Erasure does not "
        "reach posted messages, downloaded files or the operator's backups.",
    )


def _gm(game: Ruleset, _house: HouseRules) -> str:
    return lines(
        "Each channel or thread is its own table.",
        "- **Fights**, `/encounter`: spawn, show, strike, edit, end; prepare, forget",
        "- **Play**, `/gm`: call for a roll, nudge, party, rest, end-session",
        "- **Mistakes**, `/gm`: fix, edit, dismiss, clear-loot. **Fix** judges the same dice "
        "again, and `/undo` takes back the newest change.",
        "- **Your own campaign**, `/gm`: claim, rules, release",
        "- **Your own tables**, `/random`: roll, add, remove",
        "- `/loot` puts treasure on the pile" if game.loot else "",
        "- The `character` option acts for an absent player",
    )


def _admin(_game: Ruleset, _house: HouseRules) -> str:
    return lines(
        "In a server, these need Manage Server.",
        "- **The game**, `/setup`: ruleset, house-rules, show",
        "- **Who is GM**, `/setup`: gm-role, open-tables",
        "- **A game of your own**, `/setup`: download, upload, remove",
        "- **All the data**, `/setup`: export, erase",
    )


def _load(game: Ruleset, house: HouseRules) -> str:
    unit = "item" if game.load.counts == "units" else "stack"
    if game.load.inventory and game.load.hinders:
        hindered = series([plain(game.ability_name(fold(name))) for name in game.load.hinders])
        return (
            f"−1 to {hindered} rolls for each {unit} over your Inventory Score, "
            f"which starts at {game.load.inventory}."
        )
    if house.backpack and not game.load.inventory:
        first = plain(game.abilities[0].name)
        return (
            f"−1 to {first} rolls for each {unit} over a backpack of {house.backpack} (house rule)."
        )
    return "carry as much as you like."


def _levels(game: Ruleset) -> str:
    every = "session" if game.levels.every == 1 else f"{game.levels.every} sessions"
    gains = series([health_word(game) if it == "health" else it for it in game.levels.gains], "or")
    return f"every {every}, +1 to one {plain(game.words.ability)}{gains and f' and +1 {gains}'}."


_PAGES: dict[Topic, tuple[str, Callable[[Ruleset, HouseRules], str]]] = {
    "start": ("First steps", _start),
    "rules": ("Rules", _rules),
    "fights": ("Fights", _fights),
    "characters": ("Characters", _characters),
    "dice": ("Dice", _dice),
    "gm": ("For GMs", _gm),
    "admin": ("For admins", _admin),
    "privacy": ("Privacy", _privacy),
}
