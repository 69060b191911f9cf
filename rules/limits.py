"""Every size limit. Commands, forms and files are all held to these."""

from rules.refusal import Refusal

NAME_LENGTH = 50
NOTE_LENGTH = 300
CHARACTERS_PER_PLAYER = 50
STACKS = 100
STACK_SIZE = 999
MONEY = 1_000_000
STANDING_FOES = 10
LOOT_ROLLS = 10
HEALTH = 999
SCORE = 99
LEVEL = 999
INVENTORY = 999
ITEM_CAP = 10
BACKPACK = 50
FILE_BYTES = 256 * 1024
UPLOADED_RULESETS = 10
ABILITIES = 10
RACES = 24
BACKGROUNDS = 4
TRACKERS = 20
TRACKER_VALUE = 9_999
SLOTS = 99

PICTURE_BYTES = 10 * 1024 * 1024
PICTURE_PIXELS = 16_000_000
JPEG_PIXELS = 50_000_000

DICE_TEXT_LENGTH = 200
DICE_THROWS = 1_000
DICE_NUMBER = 1_000_000
DICE_BRACKETS = 20
DICE_REPEATS = 20

CAMPAIGN_TABLES = 100
CAMPAIGN_GMS = 5
PREPARATIONS = 50
RANDOM_ENTRIES = 100
NUDGE_MINUTES = 10

SAVED_ROLLS = 50
FEWEST_ROOMS, USUAL_ROOMS, MOST_ROOMS = 3, 6, 20
DELVERS = 6
DELVE_IDLE_DAYS = 7

REPLAYED_STEPS = 2_000
UNDO_AT_ONCE_MINUTES = 5
QUESTION_MINUTES = 10
UNDO_DAYS = 30
GRACE_DAYS = 30


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def check_modifier(modifier: int) -> None:
    within(modifier, -SCORE, SCORE, "A modifier")


def check_file_size(size: int, most: int = FILE_BYTES) -> None:
    if size > most:
        limit = f"{most // 1024} KB" if most < 1024**2 else f"{most // 1024**2} MB"
        raise Refusal(f"That file is over the limit of {limit}. Send a smaller one.")
