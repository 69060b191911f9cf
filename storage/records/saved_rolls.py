"""The rolls that a person keeps by name, wherever they are."""

from typing import NamedTuple

from rules.text.cleaning import fold
from storage.engine.threads import Connection


class SavedRoll(NamedTuple):
    name: str
    dice: str
    note: str


def rolls_of(person_id: int, connection: Connection) -> list[SavedRoll]:
    query = "SELECT name, dice, note FROM saved_rolls WHERE person = ? ORDER BY name_key"
    return [SavedRoll(*row) for row in connection.execute(query, (person_id,))]


def save_roll(person_id: int, roll: SavedRoll, connection: Connection) -> None:
    query = "REPLACE INTO saved_rolls VALUES (?, ?, ?, ?, ?)"
    connection.execute(query, (person_id, fold(roll.name), *roll))


def drop_roll(person_id: int, name: str, connection: Connection) -> None:
    query = "DELETE FROM saved_rolls WHERE person = ? AND name_key = ?"
    connection.execute(query, (person_id, fold(name)))
