"""All that is stored about a person or a server, as JSON."""

from collections.abc import Iterator, Mapping

from msgspec import Raw, json

from storage.engine.database import Connection

# Discord ids go out as text, since many JSON readers round numbers that large.
_DISCORD_IDS = {"server", "channel", "owner", "actor", "on_behalf_of", "gm_role"}

_CHARACTERS = "SELECT id, server, ruleset, owner, name, sheet FROM characters"
_SEATS = """SELECT channel, character, acted_at FROM seats
            JOIN tables ON tables.id = table_id JOIN characters ON characters.id = character"""
_AT_TABLES = "JOIN tables ON tables.id = table_id"

_PERSON = {
    "characters": f"{_CHARACTERS} WHERE owner = :id",
    "seats": f"{_SEATS} WHERE owner = :id",
    "journal": f"""SELECT journal.id, server, channel, time, actor = :id AS by_you, status, event
                   FROM journal {_AT_TABLES} WHERE actor = :id OR on_behalf_of = :id""",
    "earlier_sheets": """SELECT entry, record AS character, earlier FROM changes
                         WHERE kind = 'character'
                           AND record IN (SELECT id FROM characters WHERE owner = :id)""",
}
_SERVER = {
    "settings": "SELECT * FROM settings WHERE server = :id",
    "rulesets": "SELECT id, name, source FROM rulesets WHERE server = :id",
    "characters": f"{_CHARACTERS} WHERE server = :id",
    "seats": f"{_SEATS} WHERE tables.server = :id",
    "foes": f"SELECT foes.id, channel, ruleset, state FROM foes {_AT_TABLES} WHERE server = :id",
    "piles": f"SELECT channel, ruleset, items FROM piles {_AT_TABLES} WHERE server = :id",
    "journal": f"""SELECT journal.id, channel, ruleset, time, actor, on_behalf_of, status, event
                   FROM journal {_AT_TABLES} WHERE server = :id""",
    "earlier_states": f"""SELECT entry, changes.kind, record, earlier FROM changes
                          JOIN journal ON journal.id = entry {_AT_TABLES} WHERE server = :id""",
}


def of_person(connection: Connection, user_id: int) -> Iterator[bytes]:
    return _document(connection, _PERSON, user_id)


def of_server(connection: Connection, server_id: int) -> Iterator[bytes]:
    return _document(connection, _SERVER, server_id)


def _document(connection: Connection, queries: Mapping[str, str], subject: int) -> Iterator[bytes]:
    """One JSON object in pieces, a row to a line, so a large one is never whole in memory."""
    yield b'{"format": 1'
    for name, query in queries.items():
        yield b',\n"%b": [' % name.encode()
        cursor = connection.execute(query, {"id": subject})
        columns = [column[0] for column in cursor.description]
        for index, row in enumerate(cursor):
            fields = dict(zip(columns, map(_field, columns, row), strict=True))
            yield (b",\n  " if index else b"\n  ") + json.encode(fields)
        yield b"\n]"
    yield b"}\n"


def _field(column: str, value: object) -> object:
    if isinstance(value, bytes):
        return Raw(value)
    return str(value) if column in _DISCORD_IDS and value is not None else value
