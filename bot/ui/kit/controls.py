"""Buttons, menus and forms are only addresses: a verb and some ids.

Nothing is kept in memory, so they all work after a restart. Posted cards hold these
strings, so a verb's value and the order of its ids never change.
"""

from enum import StrEnum


class Verb(StrEnum):
    AGAIN = "again"
    ANSWER = "answer"
    ANSWER_WITH = "answer-with"
    ANSWER_FORM = "answer-form"
    ATTACK = "attack"
    ATTACK_WITH = "attack-with"
    ATTACK_FORM = "attack-form"
    CREATE = "create"
    CREATE_FORM = "create-form"
    DELETE = "delete"
    END_SESSION_FORM = "end-session-form"
    ERASE_ME = "erase-me"
    ERASE_SERVER = "erase-server"
    FIX = "fix"
    FIX_FORM = "fix-form"
    HELP = "help"
    KEEP = "keep"
    LEVEL_UP = "level-up"
    LEVEL_CHOICE = "level-choice"
    LOOT = "loot"
    REMOVE_RULESET = "remove-ruleset"
    ROLL = "roll"
    ROSTER = "roster"
    SHEET = "sheet"
    TAKE = "take"
    TAKE_MENU = "take-menu"

    def at(self, *ids: int) -> str:
        return ":".join([self, *map(str, ids)])


def read_address(address: str) -> tuple[str, list[int]]:
    verb, *ids = address.split(":")
    return verb, [int(each) for each in ids]
