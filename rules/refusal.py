"""The one way to say no."""

from enum import Enum, auto
from typing import NamedTuple


class Remedy(Enum):
    """A next step that a refusal can offer as a button."""

    NEW_CHARACTER = auto()


class Place(NamedTuple):
    """Where in some typed text the trouble starts."""

    text: str
    position: int


class Refusal(ValueError):
    """Why something was not done and what to do instead, in plain text for the player.

    It is a ValueError so that msgspec adds the key's path when a file's value is refused.
    """

    def __init__(
        self, message: str, *, remedy: Remedy | None = None, place: Place | None = None
    ) -> None:
        super().__init__(message)
        self.remedy = remedy
        self.place = place
