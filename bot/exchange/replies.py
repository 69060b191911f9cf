"""The one path from an interaction, through an action, to its reply or its error."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from msgspec import json

from bot.actions import drafts
from bot.actions.context.caller import Caller
from bot.actions.context.transactions import Action, Dropped
from bot.actions.suggestions.narrowing import Suggestions
from bot.actions.undo import withdraw
from bot.exchange.delivery import Delivery, Screen, attempt, defer, deliver
from bot.exchange.game_client import Interaction
from bot.exchange.interactions import caller_of
from bot.ui.cards import refusals
from bot.ui.kit.address import FormAddress
from bot.ui.kit.card import Card
from bot.ui.kit.form import raw_answers
from bot.ui.kit.markdown import clipped, length
from bot.ui.kit.sizes import MOST_OPTION, MOST_OPTIONS
from rules.refusal import Refusal
from storage.engine.errors import MaybeSaved, StorageError

T = TypeVar("T")

log = logging.getLogger(__name__)

# Both count from when Discord made the interaction.
_DEADLINE_SECONDS = 3.0
_DEFER_AFTER_SECONDS = 2.0


async def reply(interaction: Interaction, action: Action[T], show: Callable[[T], Screen]) -> None:
    """Run the action and show its result, in one call to Discord unless it is slow."""
    caller, workload = caller_of(interaction), interaction.client.workload
    try:
        workload.admit(caller.user_id, caller.space.id, interaction.id)
    except Refusal as refusal:
        await deliver(interaction, refusals.refusal(refusal))
        return
    try:
        await _reply(interaction, caller, action, show)
    finally:
        workload.release(caller.user_id, caller.space.id)


async def fail(interaction: Interaction, error: Exception) -> None:
    """For an error from before an action could start."""
    if interaction.type is discord.InteractionType.autocomplete:
        await send_choices(interaction, [])
    else:
        await deliver(interaction, await _explained(interaction, error))


async def suggest(interaction: Interaction, action: Action[Suggestions]) -> None:
    caller, workload = caller_of(interaction), interaction.client.workload
    found: Suggestions = []
    try:
        workload.admit(caller.user_id, caller.space.id, interaction.id)
        try:
            async with workload.one_at_a_time(caller.user_id):
                found = await action.run(caller)
        finally:
            workload.release(caller.user_id, caller.space.id)
    except Exception as error:  # noqa: BLE001 - autocomplete has nowhere to show it
        _error_card(error)
    await send_choices(interaction, found)


async def send_choices(interaction: Interaction, found: Suggestions) -> None:
    choices = [
        app_commands.Choice(name=clipped(each.label, MOST_OPTION), value=each.name)
        for each in found
        if length(each.name) <= MOST_OPTION
    ]
    # Typing on makes Discord drop the earlier request, which is no fault.
    await attempt(
        interaction,
        partial(interaction.response.autocomplete, choices[:MOST_OPTIONS]),
        logging.DEBUG,
    )


async def _reply(
    interaction: Interaction, caller: Caller, action: Action[T], show: Callable[[T], Screen]
) -> None:
    deadline = _Deadline(interaction, caller)
    if deadline.is_near and not await deadline.acknowledge():
        return
    try:
        screen = show(await action.run(caller))
    except Dropped:
        return
    except Exception as error:  # noqa: BLE001 - the player is always told
        screen = await _explained(interaction, error)
    finally:
        await deadline.settle()
    too_late = caller.expired or await deliver(interaction, screen) is Delivery.TOO_LATE
    if too_late and caller.recorded:
        log.warning("Interaction %s expired before its reply. Withdrawing it.", interaction.id)
        await withdraw(caller)


class _Deadline:
    """Defers an action that is slow or has arrived late, and notices when it has expired."""

    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        self._interaction, self._caller = interaction, caller
        self._age = interaction.client.clock.age_of(interaction.id)
        self._timer: asyncio.TimerHandle | None = None
        self._sending: asyncio.Task[bool] | None = None
        self.is_near = self._age >= _DEFER_AFTER_SECONDS
        if not self.is_near:
            delay = _DEFER_AFTER_SECONDS - self._age
            self._timer = asyncio.get_running_loop().call_later(delay, self._start)

    async def acknowledge(self) -> bool:
        """Discord's answer decides whether it is too late, so a wrong clock refuses nothing."""
        delivery = await defer(self._interaction)
        if delivery is Delivery.SENT and self._age > _DEADLINE_SECONDS:
            self._interaction.client.clock.forget()
        self._caller.expired = delivery is Delivery.TOO_LATE
        return delivery is Delivery.SENT

    async def settle(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._sending:
            await self._sending

    def _start(self) -> None:
        self._sending = asyncio.create_task(self.acknowledge())


async def _explained(interaction: Interaction, error: Exception) -> Card:
    """A refused form's answers are kept, so that nobody has to type them twice."""
    card, form = _error_card(error), interaction.extras.get("address")
    if not isinstance(form, FormAddress):
        return card
    content = json.encode(raw_answers(interaction)).decode()
    try:
        await drafts.keep(str(form.opener), content).run(caller_of(interaction))
    except StorageError:
        return card
    return refusals.with_way_back(card, form)


def _error_card(error: Exception) -> Card:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    match error:
        case Refusal():
            error.__traceback__ = error.__context__ = None  # or a cycle keeps a refused file alive
            return refusals.refusal(error)
        case app_commands.CommandOnCooldown():
            return refusals.too_often(error.cooldown.rate, error.retry_after)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return refusals.OUTDATED
        case StorageError():
            log.error("The database could not be used: %s", error)
            return (
                refusals.MAYBE_SAVED if isinstance(error, MaybeSaved) else refusals.STORAGE_FAILED
            )
    log.error("An interaction failed", exc_info=error)
    return refusals.UNEXPECTED
