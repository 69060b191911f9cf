"""The kinds of option that commands take: their bounds, and where autocomplete looks."""

from collections.abc import Callable
from typing import Annotated

from discord import app_commands
from discord.app_commands import Range

from bot.actions import suggestions
from bot.actions.context.transactions import Action
from bot.actions.suggestions import Suggestions, Typing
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


Ability = Annotated[str, Suggested(suggestions.abilities)]
AnyCharacter = Annotated[str, Suggested(suggestions.any_characters)]
Attendees = Annotated[str, Suggested(suggestions.attendees, _LONGEST_LIST)]
AttackItems = Annotated[str, Suggested(suggestions.attack_items, _LONGEST_LIST)]
Build = Annotated[str, Suggested(suggestions.starts)]
Actor = Annotated[str, Suggested(suggestions.actors)]
CharacterOrParty = Annotated[str, Suggested(suggestions.characters_or_party)]
Tracker = Annotated[str, Suggested(suggestions.trackers)]
CarriedItem = Annotated[str, Suggested(suggestions.carried_items)]
Character = Annotated[str, Suggested(suggestions.playable_characters)]
CountedItems = Annotated[str, Suggested(suggestions.counted_items, _LONGEST_LIST)]
Dice = Annotated[str, Suggested(suggestions.dice)]
Difficulty = Annotated[str, Suggested(suggestions.difficulties)]
FixedItems = Annotated[str, Suggested(suggestions.items_of_latest_roll, _LONGEST_LIST)]
FixedTarget = Annotated[str, Suggested(suggestions.targets_of_latest_roll)]
Foe = Annotated[str, Suggested(suggestions.foes)]
KnownItem = Annotated[str, Suggested(suggestions.known_items)]
LootCategory = Annotated[str, Suggested(suggestions.loot_categories)]
Monster = Annotated[str, Suggested(suggestions.monsters, _LONGEST_LINE_UP)]
PileItem = Annotated[str, Suggested(suggestions.pile_items)]
Ruleset = Annotated[str, Suggested(suggestions.rulesets)]
LineUp = Annotated[str, Suggested(suggestions.listed_monsters, _LONGEST_LINE_UP)]
ListedItems = Annotated[str, Suggested(suggestions.listed_items, _LONGEST_LINE_UP)]
OwnRandomTable = Annotated[str, Suggested(suggestions.own_random_tables)]
PreparedFight = Annotated[str, Suggested(suggestions.prepared_fights)]
RandomTable = Annotated[str, Suggested(suggestions.any_random_tables)]
RulesetOrDefault = Annotated[str, Suggested(suggestions.rulesets_or_default)]
SavedRoll = Annotated[str, Suggested(suggestions.saved_rolls)]
SheetField = Annotated[str, Suggested(suggestions.sheet_fields)]
StartingGear = Annotated[str, Suggested(suggestions.starting_gear, _LONGEST_LIST)]
UploadedRuleset = Annotated[str, Suggested(suggestions.uploaded_rulesets)]

Name = Range[str, 1, limits.NAME_LENGTH]
Note = Range[str, 1, limits.NOTE_LENGTH]
Amount = Range[str, 1, limits.NAME_LENGTH]
Tally = Range[int, 0, limits.TRACKER_VALUE]
Count = Range[int, 1, limits.MONEY]
Modifier = Range[int, -limits.SCORE, limits.SCORE]


ItemCap = Range[int, 0, limits.ITEM_CAP]
Backpack = Range[int, 0, limits.BACKPACK]
