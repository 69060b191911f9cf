"""The one path from an interaction, through an action, to its reply or its error."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot.actions.context.caller import Action
from bot.actions.context.transactions import Redelivered
from bot.actions.suggestions import Suggestion, Suggestions
from bot.exchange.interactions import Interaction, caller_of
from bot.ui.cards import refusals
from bot.ui.kit.card import MOST_OPTION, Card, CardView
from bot.ui.kit.form import Form
from bot.ui.kit.markdown import clipped, length
from rules import limits
from rules.refusal import Refusal
from storage.engine.errors import StorageError

T = TypeVar("T")
Screen = Card | Form

log = logging.getLogger(__name__)

# Discord allows three seconds for a first response.
DEFER_AFTER_SECONDS = 2.0

_ALREADY_ACKNOWLEDGED = 40060


async def reply(
    interaction: Interaction, action: Action[T], show: Callable[[T], Screen | Awaitable[Screen]]
) -> None:
    """Run the action and show its result, in one call to Discord unless it is slow."""
    with interaction.client.working():
        deferral = _Deferral(interaction)
        try:
            if interaction.client.stopping:
                raise Refusal("The bot is restarting, and nothing changed. Try again in a moment.")
            shown = show(await action(caller_of(interaction)))
            screen = shown if isinstance(shown, Card | Form) else await shown
        except Redelivered:
            return
        except Exception as error:  # noqa: BLE001 - the player is always told
            screen = _error_card(error)
        finally:
            await deferral.settle()
        await deliver(interaction, screen)


async def fail(interaction: Interaction, error: Exception) -> None:
    """For an error from before an action could start."""
    await deliver(interaction, _error_card(error))


async def suggest(interaction: Interaction, action: Action[Suggestions]) -> None:
    found: Suggestions = []
    with interaction.client.working():
        try:
            found = await action(caller_of(interaction))
        except Exception as error:  # noqa: BLE001 - autocomplete has nowhere to show it
            _error_card(error)
        choices = [_choice(each) for each in found if length(each.name) <= MOST_OPTION]
        # Typing on makes Discord drop the earlier request, which is no fault.
        with _logging_failure(interaction, logging.DEBUG):
            await interaction.response.autocomplete(choices[: limits.MENU_ENTRIES])


class _Deferral:
    """Defers in private if the action is slow: a public defer would make a refusal public."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._sending: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._start)

    async def settle(self) -> None:
        self._timer.cancel()
        if self._sending:
            await self._sending

    def _start(self) -> None:
        self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        with _logging_failure(self._interaction):
            await self._interaction.response.defer(ephemeral=True, thinking=True)


def _error_card(error: Exception) -> Card:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    match error:
        case Refusal():
            return refusals.refusal(error)
        case app_commands.CommandOnCooldown():
            return refusals.too_often(error.cooldown.rate, error.retry_after)
        case StorageError():
            log.error("The database could not be used: %s", error)
            return refusals.STORAGE_FAILED
    log.error("An interaction failed", exc_info=error)
    return refusals.UNEXPECTED


async def deliver(interaction: Interaction, screen: Screen) -> None:
    response = interaction.response
    with _logging_failure(interaction):
        if isinstance(screen, Form):
            if not response.is_done():
                await response.send_modal(screen)
                return
            screen = refusals.FORM_TOO_LATE
        card = _within_file_limit(screen, interaction.filesize_limit)
        view = CardView(card)
        files = [discord.File(BytesIO(card.file.data), card.file.name)] if card.file else []
        source = interaction.message
        if response.is_done() and card.private:
            await interaction.edit_original_response(view=view, attachments=files)
        elif response.is_done():
            # A follow-up would only fill the private placeholder, so that is filled first.
            await interaction.edit_original_response(view=CardView(refusals.POSTED_BELOW))
            await interaction.followup.send(view=view, files=files)
        elif card.replaces and source and source.flags.ephemeral:
            await response.edit_message(view=view)
        else:
            await response.send_message(view=view, ephemeral=card.private, files=files)


def _within_file_limit(card: Card, most_bytes: int) -> Card:
    if card.file and len(card.file.data) > most_bytes:
        return replace(card, blocks=[*card.blocks, refusals.file_too_large(most_bytes)], file=None)
    return card


def _choice(suggestion: Suggestion) -> app_commands.Choice[str]:
    return app_commands.Choice(name=clipped(suggestion.label, MOST_OPTION), value=suggestion.name)


@contextmanager
def _logging_failure(
    interaction: discord.Interaction[Any], level: int = logging.ERROR
) -> Iterator[None]:
    try:
        yield
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        # A network error's text can hold the request's URL, and with it the interaction's token.
        cause = type(error).__name__
        if isinstance(error, discord.HTTPException):
            cause = str(error)
            level = logging.DEBUG if error.code == _ALREADY_ACKNOWLEDGED else level
        log.log(
            level,
            "The reply to interaction %s in channel %s was not delivered (%s). "
            "If it changed the game, /log there shows the result.",
            *(interaction.id, interaction.channel_id, cause),
        )
