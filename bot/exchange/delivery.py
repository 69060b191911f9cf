"""Sending a card or a form, by whichever call the interaction still allows."""

import io
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from itertools import count
from typing import Any, cast

import aiohttp
import discord

from bot.exchange.connection import was_closed_meanwhile
from bot.exchange.game_client import Interaction
from bot.exchange.interactions import is_on_private_card
from bot.exchange.private_api import respond_with_message
from bot.ui.cards import refusals
from bot.ui.kit.card import PICTURE_NAME, Card, CardView, as_message
from bot.ui.kit.form import Form
from storage.retention.parts import small_part

log = logging.getLogger(__name__)

Screen = Card | Form
Call = Callable[[], Awaitable[object]]

_MOST_RETRIES = 8  # each uses up one of the pool's closed connections

_UNKNOWN_INTERACTION = 10062
_ALREADY_ACKNOWLEDGED = 40060
_BAD_REQUEST = 400
# An upload counts against the three seconds, and this much takes half of one at a megabit.
_LARGEST_UNDEFERRED_BYTES = 64 * 1024


class Delivery(Enum):
    SENT = auto()
    TOO_LATE = auto()  # Discord has told the person that it failed
    DUPLICATE = auto()  # it was delivered twice, and the first has the answer
    REJECTED = auto()
    FAILED = auto()  # whether it arrived is not known


async def deliver(interaction: Interaction, screen: Screen) -> Delivery:
    if isinstance(screen, Form):
        if not interaction.response.is_done():
            screen.earlier_answers = interaction.extras.get("earlier_answers", {})
            return await _or_plain(
                interaction, screen, partial(interaction.response.send_modal, screen)
            )
        screen = refusals.FORM_TOO_LATE
    try:
        return await _deliver_card(interaction, screen)
    finally:
        for part in screen.files:
            part.content.close()


def defer(interaction: Interaction) -> Awaitable[Delivery]:
    """In private, since a public defer would make a refusal public.

    A private card whose button was tapped is its own placeholder, so a question is still replaced.
    """
    in_place = is_on_private_card(interaction)
    call = partial(interaction.response.defer, ephemeral=True, thinking=not in_place)
    return attempt(interaction, call)


async def attempt(interaction: Interaction, call: Call, level: int = logging.ERROR) -> Delivery:
    try:
        await _on_a_live_connection(interaction, call)
    except discord.HTTPException as error:
        if error.code in (_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED):
            return Delivery.TOO_LATE if error.code == _UNKNOWN_INTERACTION else Delivery.DUPLICATE
        _log_failure(interaction, level, str(error))
        return Delivery.REJECTED if error.status == _BAD_REQUEST else Delivery.FAILED
    except (aiohttp.ClientError, OSError) as error:
        # A network error's text can hold the request's URL, and with it the interaction's token.
        _log_failure(interaction, level, type(error).__name__)
        return Delivery.FAILED
    return Delivery.SENT


async def _on_a_live_connection(interaction: Interaction, call: Call) -> None:
    """Discord takes one first response only, so that alone is safe to send again."""
    for retries in count():
        try:
            await call()
        except aiohttp.ClientError as error:
            is_first = not interaction.response.is_done()
            if retries == _MOST_RETRIES or not (is_first and was_closed_meanwhile(error)):
                raise
        except discord.HTTPException as error:
            if not (retries and error.code == _ALREADY_ACKNOWLEDGED):  # the earlier one arrived
                raise
            return
        else:
            return


async def _deliver_card(interaction: Interaction, card: Card) -> Delivery:
    is_slow = card.files and card.files[0].size > _LARGEST_UNDEFERRED_BYTES
    needs_time = is_slow and not interaction.response.is_done()
    if needs_time and (deferred := await defer(interaction)) is not Delivery.SENT:
        return deferred
    delivery = await _or_plain(interaction, card, partial(_send_first, interaction, card))
    later = [Card(["📄 The next part."], private=True, files=[part]) for part in card.files[1:]]
    for each in filter(None, [*later, card.announcement]) if delivery is Delivery.SENT else ():
        await _or_plain(interaction, each, partial(_follow_up, interaction, each))
    return delivery


async def _send_first(interaction: Interaction, card: Card) -> None:
    response = interaction.response
    if response.is_done() and card.private:
        await interaction.edit_original_response(view=CardView(card), attachments=_files(card))
    elif response.is_done():
        # A follow-up would only fill the private placeholder, so that is filled first.
        await interaction.edit_original_response(view=CardView(refusals.POSTED_BELOW))
        await _follow_up(interaction, card)
    elif card.replaces and is_on_private_card(interaction):
        await response.edit_message(view=CardView(card), attachments=_files(card))
    elif card.files or card.pictures:
        await response.send_message(**_message(card))
    else:
        await respond_with_message(interaction, as_message(card))


async def _follow_up(interaction: Interaction, card: Card) -> None:
    await interaction.followup.send(**_message(card))


def _message(card: Card) -> dict[str, Any]:
    message = {"view": CardView(card), "ephemeral": card.private, "files": _files(card)}
    if card.pings:
        users = [discord.Object(user_id) for user_id in card.pings]
        message["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=users
        )
    return message


async def _or_plain(interaction: Interaction, screen: Screen, call: Call) -> Delivery:
    if (delivery := await attempt(interaction, call)) is not Delivery.REJECTED:
        return delivery
    response = interaction.response
    send = interaction.followup.send if response.is_done() else response.send_message
    private = isinstance(screen, Form) or screen.private
    return await attempt(
        interaction, lambda: send(refusals.in_plain_text(screen), ephemeral=private)
    )


def _files(card: Card) -> list[discord.File]:
    for part in card.files[:1]:
        part.content.seek(0)  # in case this is a second try
    pictures = [small_part(PICTURE_NAME, webp) for webp in card.pictures]
    return [
        discord.File(cast("io.BufferedIOBase", part.content), part.name)
        for part in (*card.files[:1], *pictures)
    ]


def _log_failure(interaction: Interaction, level: int, cause: str) -> None:
    log.log(
        level,
        "The reply to interaction %s in channel %s was not delivered (%s). "
        "If it changed the game, /log there shows the result.",
        *(interaction.id, interaction.channel_id, cause),
    )
