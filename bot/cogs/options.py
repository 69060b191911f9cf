"""The kinds of option that commands take: their bounds, and where autocomplete looks."""

from collections.abc import Callable
from typing import Annotated

from discord import app_commands
from discord.app_commands import Range

from bot.actions.context.transactions import Action
from bot.actions.suggestions import characters, dice, games, items, scenes
from bot.actions.suggestions.narrowing import Suggestions, Typing
from bot.exchange.game_client import GameClient, Interaction
from bot.exchange.replies import suggest
from bot.ui.kit.sizes import MOST_OPTIONS
from rules import limits

# Room for a pasted label or a slip, so that the bot's own refusal can name the real limit.
_LONGEST_TEXT = 400
_LONGEST_LINE_UP = 700
_LONGEST_LIST = 6000


class Suggested(app_commands.Transformer[GameClient]):
    """Any text, with autocomplete."""

    def __init__(
        self, source: Callable[[Typing], Action[Suggestions]], longest: int = _LONGEST_TEXT
    ) -> None:
        self._source, self._longest = source, longest

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, _interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        typing = Typing(str(value), MOST_OPTIONS, interaction.namespace.character)
        await suggest(interaction, self._source(typing))
        return []


Actor = Annotated[str, Suggested(characters.actors)]
AnyCharacter = Annotated[str, Suggested(characters.any_characters)]
Attendees = Annotated[str, Suggested(characters.attendees, _LONGEST_LIST)]
Character = Annotated[str, Suggested(characters.playable_characters)]
CharacterOrParty = Annotated[str, Suggested(characters.characters_or_party)]
Tracker = Annotated[str, Suggested(characters.trackers)]

Dice = Annotated[str, Suggested(dice.dice)]
SavedRoll = Annotated[str, Suggested(dice.saved_rolls)]

Ability = Annotated[str, Suggested(games.abilities)]
Build = Annotated[str, Suggested(games.starts)]
Difficulty = Annotated[str, Suggested(games.difficulties)]
LootCategory = Annotated[str, Suggested(games.loot_categories)]
Ruleset = Annotated[str, Suggested(games.rulesets)]
RulesetOrDefault = Annotated[str, Suggested(games.rulesets_or_default)]
SheetField = Annotated[str, Suggested(games.sheet_fields)]
StartingGear = Annotated[str, Suggested(games.starting_gear, _LONGEST_LIST)]
UploadedRuleset = Annotated[str, Suggested(games.uploaded_rulesets)]

AttackItems = Annotated[str, Suggested(items.attack_items, _LONGEST_LIST)]
CarriedItem = Annotated[str, Suggested(items.carried_items)]
CountedItems = Annotated[str, Suggested(items.counted_items, _LONGEST_LIST)]
FixedItems = Annotated[str, Suggested(items.items_of_latest_roll, _LONGEST_LIST)]
KnownItem = Annotated[str, Suggested(items.known_items)]
ListedItems = Annotated[str, Suggested(items.listed_items, _LONGEST_LINE_UP)]
PileItem = Annotated[str, Suggested(items.pile_items)]

FixedTarget = Annotated[str, Suggested(scenes.targets_of_latest_roll)]
Foe = Annotated[str, Suggested(scenes.foes)]
LineUp = Annotated[str, Suggested(scenes.listed_monsters, _LONGEST_LINE_UP)]
Monster = Annotated[str, Suggested(scenes.monsters, _LONGEST_LINE_UP)]
OwnRandomTable = Annotated[str, Suggested(scenes.own_random_tables)]
PreparedFight = Annotated[str, Suggested(scenes.prepared_fights)]
RandomTable = Annotated[str, Suggested(scenes.any_random_tables)]

Name = Range[str, 1, limits.NAME_LENGTH]
Note = Range[str, 1, limits.NOTE_LENGTH]
Amount = Range[str, 1, limits.NAME_LENGTH]
Tally = Range[int, 0, limits.TRACKER_VALUE]
Count = Range[int, 1, limits.MONEY]
Modifier = Range[int, -limits.SCORE, limits.SCORE]


ItemCap = Range[int, 0, limits.ITEM_CAP]
Backpack = Range[int, 0, limits.BACKPACK]
