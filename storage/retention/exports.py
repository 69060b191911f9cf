"""All that is stored about a person or a space, a row at a time."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Raw, json

from rules.events import Event
from storage.engine.threads import Connection
from storage.records.journal import Audience, decode_event
from storage.records.spaces import dms_of

# A section's name, and one of its rows as JSON.
ExportRow = tuple[str, bytes]
# What the person asking may see of an event, given its audience and whether it is their own.
Screening = Callable[[Event, Audience, bool], Event | None]

# Discord ids go out as text, since many JSON readers round numbers that large.
_DISCORD_IDS = {"server", "channel", "owner", "actor", "on_behalf_of", "person", "author", "holder"}

_CHARACTERS = "SELECT id, space AS server, ruleset, owner, home, name, sheet FROM characters"
_GMS = "SELECT space AS server, campaign, person FROM campaign_gms JOIN campaigns ON id = campaign"
_PREPARATIONS = "SELECT id, holder, author, kind, state FROM preparations"
_PORTRAITS = "SELECT character, state FROM portraits JOIN characters ON id = character"
_AT_TABLES = "JOIN tables ON tables.id = table_id"
_SEATS = f"""SELECT channel, character, acted_at FROM seats {_AT_TABLES}
             JOIN characters ON characters.id = character"""
_CHOICES = f"SELECT channel, person, character FROM choices {_AT_TABLES}"
_STEPS = "SELECT kind, record, entry, at, step, amount, maximum, voided_by FROM health_steps"
_OWN = "SELECT id FROM characters WHERE owner = :id"

_PERSON = {
    "characters": f"{_CHARACTERS} WHERE owner = :id",
    "portraits": f"{_PORTRAITS} WHERE owner = :id",
    "seats": f"{_SEATS} WHERE owner = :id",
    "choices": f"{_CHOICES} WHERE person = :id",
    "campaign_gms": f"{_GMS} WHERE person = :id",
    "preparations": f"{_PREPARATIONS} WHERE author = :id",
    "saved_rolls": "SELECT name, dice, note FROM saved_rolls WHERE person = :id",
    "drafts": "SELECT space AS server, time, content FROM drafts WHERE person = :id",
    "journal": f"""SELECT journal.id, space AS server, channel, time, actor IS :id AS by_you,
                          status, audience, note, event
                   FROM journal {_AT_TABLES} WHERE actor = :id OR on_behalf_of = :id""",
    "health_steps": f"{_STEPS} WHERE kind = 'character' AND record IN ({_OWN})",
    "undo_history": f"""SELECT entry, record AS character, patch FROM changes
                        WHERE kind = 'character' AND record IN ({_OWN})
                        UNION ALL SELECT entry, record, patch FROM changes
                        WHERE kind = 'portrait' AND record IN ({_OWN})""",
}
_SPACE = {
    "settings": "SELECT channel, settings FROM settings WHERE space = :id",
    "campaigns": "SELECT id, terms FROM campaigns WHERE space = :id",
    "campaign_gms": f"{_GMS} WHERE space = :id",
    "claims": "SELECT channel, campaign FROM claims WHERE space = :id",
    "preparations": f"{_PREPARATIONS} WHERE space = :id",
    "session_ends": f"""SELECT channel, entry, number FROM session_ends {_AT_TABLES}
                        WHERE space = :id""",
    "rulesets": "SELECT id, name, source FROM rulesets WHERE space = :id",
    "characters": f"{_CHARACTERS} WHERE space = :id",
    "seats": f"{_SEATS} WHERE tables.space = :id",
    "choices": f"{_CHOICES} WHERE space = :id",
    "foes": f"SELECT foes.id, channel, ruleset, state FROM foes {_AT_TABLES} WHERE space = :id",
    "portraits": f"{_PORTRAITS} WHERE space = :id",
    "trackers": f"SELECT channel, state FROM table_trackers {_AT_TABLES} WHERE space = :id",
    "delves": f"SELECT channel, state FROM delves {_AT_TABLES} WHERE space = :id",
    "piles": f"SELECT channel, ruleset, items FROM piles {_AT_TABLES} WHERE space = :id",
    "journal": f"""SELECT journal.id, channel, ruleset, time, actor, on_behalf_of, status, audience,
                          note, event
                   FROM journal {_AT_TABLES} WHERE space = :id""",
    "health_steps": f"""{_STEPS} WHERE kind = 'character'
                        AND record IN (SELECT id FROM characters WHERE space = :id)
                        UNION ALL {_STEPS} WHERE kind = 'foe'
                        AND record IN (SELECT foes.id FROM foes {_AT_TABLES} WHERE space = :id)""",
    "undo_history": f"""SELECT entry, changes.kind, record, patch FROM changes
                        JOIN journal ON journal.id = entry {_AT_TABLES} WHERE space = :id""",
}


def of_person(connection: Connection, user_id: int, screen: Screening) -> Iterator[ExportRow]:
    for section, row in _rows(connection, _PERSON, user_id):
        if section == "journal":
            row["event"] = screen(decode_event(row["event"]), row["audience"], row["by_you"])
        if row.get("event", True):
            yield section, json.encode(row)
    # The rest of their DMs. What is about their characters and deeds there has gone out above.
    dm_ids = dms_of(user_id, connection)
    for section in (each for each in _SPACE if each not in _PERSON):
        for dm_id in dm_ids:
            for name, row in _rows(connection, {f"dm_{section}": _SPACE[section]}, dm_id):
                yield name, json.encode(row)


def of_space(connection: Connection, space_id: int) -> Iterator[ExportRow]:
    return ((section, json.encode(row)) for section, row in _rows(connection, _SPACE, space_id))


def _rows(
    connection: Connection, queries: Mapping[str, str], subject: int
) -> Iterator[tuple[str, dict[str, Any]]]:
    for section, query in queries.items():
        cursor = connection.execute(query, {"id": subject})
        columns = [column[0] for column in cursor.description]
        for row in cursor:
            yield section, dict(zip(columns, map(_field, columns, row), strict=True))


def _field(column: str, value: object) -> object:
    if isinstance(value, bytes):
        return Raw(value)
    return str(value) if column in _DISCORD_IDS and value is not None else value
