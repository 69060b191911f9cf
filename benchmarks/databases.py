"""The databases that are measured: an ordinary one, and one after years of play."""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.rig import IN_FLIGHT, SERVERS, Rig, player, running
from tests.support.party import sheet_file

GEAR = [{"name": name} for name in ("Melee Weapon", "Shield", "Rope", "Torch")]
GEAR.append({"name": "Ration", "count": 900})
ENTRIES, LONG_LOG = 1_000_000, 100_000


async def ordinary(path: Path) -> None:
    """Each server has two characters, a pile, and a foe that can be attacked for a long time.

    Every attack on it misses for 3 of 999 health, so every attack changes a record.
    """
    path.touch()  # noqa: ASYNC240
    async with running(path) as rig:
        servers = iter(SERVERS)
        await asyncio.gather(*(_set_up_each(rig, servers) for _ in range(IN_FLIGHT)))
        await rig.bot.stop()
        shutil.copy(rig.bot.database, path)


async def _set_up_each(rig: Rig, servers: Iterator[int]) -> None:
    for server in servers:
        gm = player(server)
        await rig.do(gm, "setup house-rules", miss_damage="fixed")
        for seat, name in enumerate(("Mara", "Tobb")):
            file = sheet_file(name, items=GEAR, unspent_levels=9, max_health=990, health=990)
            await rig.do(player(server, seat), "char import", file=file)
        await rig.do(gm, "encounter spawn", monster="Ogre", difficulty="999")
        await rig.do(gm, "item drop", name="Ration", count=9)
        await rig.do(gm, "attack", target="Ogre")


def aged(ordinary_path: Path, path: Path) -> None:
    """Grow a copy to 100,000 characters and 1,000,000 entries, each with a patch and a health step.

    The first server's GM gets a session of LONG_LOG entries, scattered through the journal.
    """
    shutil.copy(ordinary_path, path)
    columns = "table_id, interaction, time, actor, kind, status, audience, rolled_dice, event"
    ended = '{"type":"SessionEnded","number":1,"party":[],"earned_level":[]}'
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"""
            BEGIN;
            CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS
                (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {ENTRIES}) SELECT n FROM up;
            INSERT INTO characters (space, ruleset, owner, name, name_key, search_key, sheet)
                SELECT space, ruleset, owner + 10 + n, name || n, name_key || n, name_key || n,
                       CAST(json_set(CAST(sheet AS TEXT), '$.name', name || n) AS BLOB)
                FROM numbers CROSS JOIN characters WHERE n <= 24;
            CREATE TEMP TABLE rolls AS SELECT * FROM journal WHERE kind = 'Rolled' ORDER BY actor;
            INSERT INTO journal ({columns})
                SELECT table_id, n, time, actor, kind, status, audience, rolled_dice, event
                FROM numbers CROSS JOIN rolls ON rolls.rowid = CASE n % {ENTRIES // LONG_LOG}
                    WHEN 0 THEN 1 ELSE 2 + n % {len(SERVERS) - 1} END;
            INSERT INTO changes SELECT journal.id, 'character', characters.id,
                CAST('{{"put":{{"health":990}}}}' AS BLOB) FROM journal
                CROSS JOIN characters ON owner = actor WHERE interaction <= {ENTRIES};
            INSERT OR IGNORE INTO health_steps
                SELECT kind, record, entry, entry, 'damage', 0, 990, 990, NULL FROM changes
                JOIN (SELECT id, interaction FROM journal) ON id = entry
                WHERE interaction <= {ENTRIES};
            -- Close every session but the long one, as years of play would have.
            INSERT INTO journal ({columns})
                SELECT table_id, -rowid, time, actor, 'SessionEnded', 'noted', 'table', 0,
                       CAST('{ended}' AS BLOB)
                FROM rolls WHERE rowid > 1;
            INSERT INTO session_ends SELECT table_id, id, 1, NULL FROM journal
                WHERE interaction < 0;
            COMMIT;
        """)
