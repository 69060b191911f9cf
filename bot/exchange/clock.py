"""Discord's clock, learnt from the ids of interactions. The host's own may be far off."""

import asyncio
import math

import discord

# How fast the two clocks may drift apart, in seconds a second.
_DRIFT = 0.0002


def made_at(snowflake: int) -> float:
    return ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class DiscordClock:
    def __init__(self) -> None:
        self._least_lag = math.inf
        self._seen_at = 0.0

    def age_of(self, interaction_id: int) -> float:
        """The quickest delivery so far is taken to have been instant."""
        now, made = asyncio.get_running_loop().time(), made_at(interaction_id)
        allowed = self._least_lag + (now - self._seen_at) * _DRIFT
        self._least_lag, self._seen_at = min(allowed, now - made), now
        return now - made - self._least_lag

    def now(self) -> int:
        """0 until an interaction has been seen."""
        return int(max(0, asyncio.get_running_loop().time() - self._least_lag))

    def forget(self) -> None:
        """Discord took an answer that seemed too late, so what was learnt is wrong."""
        self._least_lag = math.inf
