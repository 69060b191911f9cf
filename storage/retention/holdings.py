"""What is held about one person, in every space."""

from itertools import chain
from typing import NamedTuple

from storage.engine.threads import Connection
from storage.records.saved_rolls import rolls_of
from storage.records.spaces import dms_of


class Holding(NamedTuple):
    """What one space holds about a person."""

    space_id: int
    characters: list[str]
    entries: int
    is_dm: bool


class Holdings(NamedTuple):
    spaces: list[Holding]
    saved_rolls: int
    campaigns: int
    preparations: int


def holdings_of(connection: Connection, user_id: int) -> Holdings:
    entries = dict(
        connection.execute(
            """SELECT space, count(*) FROM journal JOIN tables ON tables.id = table_id
               WHERE actor = :user OR on_behalf_of = :user GROUP BY space""",
            {"user": user_id},
        )
    )
    others = connection.execute(
        """SELECT space FROM drafts WHERE person = :user UNION
           SELECT space FROM campaign_gms JOIN campaigns ON id = campaign WHERE person = :user""",
        {"user": user_id},
    )
    names: dict[int, list[str]] = {space: [] for space in (*entries, *chain.from_iterable(others))}
    for space_id, name, deleted in connection.execute(
        "SELECT space, name, sheet IS NULL FROM characters WHERE owner = ?", (user_id,)
    ):
        names.setdefault(space_id, []).append(f"{name} (deleted)" if deleted else name)
    dms = dms_of(user_id, connection)
    spaces = [
        Holding(space, names.get(space, []), entries.get(space, 0), space in dms)
        for space in sorted({*names, *dms})
    ]
    as_gm = connection.execute(
        """SELECT (SELECT count(*) FROM campaign_gms WHERE person = :user),
                  (SELECT count(state) FROM preparations WHERE author = :user)""",
        {"user": user_id},
    )
    return Holdings(spaces, len(rolls_of(user_id, connection)), *as_gm.fetchone())
