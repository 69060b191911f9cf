"""A button, menu or form is only an address: a verb and some ids, as in `attack:12`.

Nothing is kept in memory, so they all work after a restart.
"""

import secrets
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from rules.refusal import Refusal

A = TypeVar("A", bound="Address")

# Phones show a form with the values first sent under its id, so each gets an ending of its own.
_FRESH_MARK = "#"


class Address(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A subclass's `tag` is its verb."""

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    def __str__(self) -> str:
        return ":".join([self.verb(), *(str(each) for each in astuple(self) if each is not None)])


class FormAddress(Address, frozen=True):
    @property
    def opener(self) -> Address:
        """The button that opens this form again."""
        raise NotImplementedError

    def fresh(self) -> str:
        return f"{self}{_FRESH_MARK}{secrets.token_hex(4)}"


def read_address(custom_id: str, kinds: Mapping[str, type[A]]) -> A:
    parts = custom_id.partition(_FRESH_MARK)[0].split(":")
    try:
        return msgspec.convert(parts, kinds[parts[0]], strict=False)
    except (KeyError, msgspec.ValidationError):
        raise Refusal("This version of the bot has no such button. See /help.") from None
