"""Privacy, exports, erasure, and servers that remove the bot."""

import json
import os
import tracemalloc
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.ui.controls import EraseMe, EraseServer
from storage.retention import erasure
from storage.retention.parts import Spool

SECRETS = ("Zanzibar", "Zoltan", "xylophone", "quokka")


@pytest.fixture
async def played(ua):
    """Alice has left her mark in two servers, and given Tobb a club."""
    alice, elsewhere = ua.alice, await ua.another()
    await ua.bob.imports("Tobb")
    await elsewhere.alice.imports("Zoltan")
    await alice.imports("Zanzibar", items=[{"name": "Club"}])
    await ua.gm.does("char note", text="xylophone", character="Zanzibar")
    await ua.gm.does("char rename", name="Zanzibar II", character="Zanzibar")
    call = await ua.gm.does("gm call", ability="body", difficulty="8")
    await alice.taps(call, "Roll", rolling=(1, 1))
    await alice.does("roll", ability="body", note="quokka", rolling=(1, 1))
    await ua.gm.does("gm fix", modifier=1)
    await ua.gm.does("gm end-session", attendees="all")
    await alice.does("item give", name="Club", to="Tobb")
    return ua


def on_disk(world):
    return b"".join(file.read_bytes() for file in world.path.parent.glob("test.db*"))


async def test_show_and_export_cover_every_server_even_from_a_dm(world, played):
    alice = world.in_dm(played.alice)
    shown = await alice.does("privacy show")
    assert shown.private
    assert "Home: Zanzibar II; 7 log entries" in shown
    assert "Elsewhere: Zoltan; 1 log entry" in shown
    export = await (await alice.does("privacy export")).file()
    assert [each["sheet"]["name"] for each in json.loads(export)["characters"]] == [
        "Zanzibar II",
        "Zoltan",
    ]
    assert all(secret.encode() in export for secret in SECRETS)
    assert b"Tobb" not in export
    assert str(played.gm.id).encode() not in export
    assert "stores nothing" in await played.cleo.does("privacy show")


async def test_erasure_is_at_once_in_the_journal_and_within_a_day_on_disk(world, played):
    tobb, alice = await played.bob.sheet(), world.in_dm(played.alice)
    assert (await alice.taps(await alice.does("privacy delete"), "Erase my data")).private
    for trace in (*SECRETS, str(alice.id)):
        assert trace not in repr(world.dump())
    assert await played.bob.sheet() == tobb
    assert "erased" in await played.gm.is_refused("undo")
    await played.gm.is_refused("gm fix", cancel=True)
    assert "Played: Tobb, Someone" in await played.gm.does("log", session=1)

    assert b"Zanzibar" in on_disk(world)
    await world.env.advance_time(700)
    for trace in (
        *(secret.encode() for secret in SECRETS),
        str(alice.id).encode(),
        alice.id.to_bytes(8),
    ):
        assert trace not in on_disk(world)


async def test_a_gms_words_go_and_what_they_did_to_others_stands(world, ua):
    await ua.alice.imports()
    await ua.gm.imports("Guide")
    await ua.gm.does("char hurt", amount=1)
    call = await ua.gm.does(
        "gm call", ability="body", difficulty="9", dangerous=True, note="quokka"
    )
    assert "quokka" in await ua.alice.taps(call, "Roll", rolling=(1, 1))
    await ua.gm.does("gm fix", modifier=3)
    for text in ("quokka one", "quokka two"):
        await ua.gm.does("char note", text=text, character="Mara")
    await ua.gm.does("gm end-session", attendees="all")
    await ua.gm.confirms("privacy delete")

    assert not any(trace in repr(world.dump()) for trace in ("quokka", "Guide", str(ua.gm.id)))
    log = (await ua.alice.does("log", session=1)).text
    assert log.count("Erased") == 1
    assert "+ 3 modifier = 7 vs 9" in log
    assert "Session 1 ends" in log
    await ua.admin.does("gm fix", modifier=4)
    assert await ua.alice.health() == 9


async def test_a_players_export_holds_no_foes(ua):
    await ua.alice.imports()
    await ua.gm.does("encounter spawn", monster="Secret Lich", difficulty="777")
    await ua.gm.does("encounter spawn", monster="Orc")
    await ua.alice.does("attack", target="Orc", rolling=(4, 4))
    journal = json.loads(await (await ua.alice.does("privacy export")).file())["journal"]
    assert journal[-1]["event"]["roll"]["attempt"].keys() == {"dice", "innate"}
    assert "target" not in journal[-1]["event"]["roll"]


async def test_someone_with_no_data_starts_no_sweep(world, played):
    await played.cleo.confirms("privacy delete")
    assert world.query("SELECT * FROM traces") == []


async def test_undoing_someone_elses_change_does_not_bring_the_erased_back(world, ua):
    await ua.alice.imports("Zanzibar")
    await ua.bob.imports("Tobb", items=[{"name": "Club"}], health=4)
    await ua.bob.does("item give", name="Club", to="Zanzibar")
    await ua.gm.does("gm end-session", attendees="all")
    await ua.alice.taps(await ua.alice.does("privacy delete"), "Erase my data")
    await ua.gm.does("undo")
    assert (await ua.bob.sheet())["sessions"] == 0
    assert "erased" in await ua.bob.is_refused("undo")
    assert "Zanzibar" not in repr(world.dump())


async def test_a_server_exports_and_erases_only_its_own(world, played):
    await played.gm.does("encounter spawn", monster="Orc")
    export = await played.admin.does("setup export")
    assert export.private
    text = ZipFile(BytesIO(await export.file())).read("server-data.json")
    data = json.loads(text)
    assert [each["name"] for each in data["characters"]] == ["Tobb", "Zanzibar II"]
    assert data["foes"][0]["state"]["kind"] == "Orc"
    assert b"Zoltan" not in text

    await played.admin.taps(await played.admin.does("setup erase"), "Erase everything")
    assert str(played.guild.id) not in repr(world.dump())
    await world.env.advance_time(700)
    assert b"Tobb" not in on_disk(world)
    assert world.query("SELECT name FROM characters") == [("Zoltan",)]


async def test_a_file_over_discords_limit_comes_in_whole_parts(world, played):
    def journal_of(messages):
        archives = (ZipFile(BytesIO(data)) for data in messages)
        parts = [json.loads(archive.read("server-data.json")) for archive in archives]
        return [entry for part in parts for entry in part.get("journal", [])]

    whole = journal_of([await (await played.admin.does("setup export")).file()])
    emit = world.env.backend.emit
    world.env.backend.emit = lambda event, data, *rest: emit(
        event, {**data, "attachment_size_limit": 3000}, *rest
    )
    result = (await played.admin.does("setup export")).result
    files = [await each.attachments[0].read() for each in (result.response, *result.followups)]
    assert len(files) > 1
    assert max(map(len, files)) <= 3000
    assert journal_of(files) == whole


async def gateway_says(world, event, data):
    world.env.backend.emit(event, data)
    await world.env.settle()


def kept(world):
    return bool(world.query("SELECT 1 FROM characters"))


async def test_a_server_that_removes_the_bot_is_erased_after_thirty_days(world, ua):
    await ua.alice.imports()
    await gateway_says(world, "GUILD_DELETE", {"id": str(ua.guild.id)})
    await world.skip_days(29)
    assert kept(world)
    await world.skip_days(1.1)
    assert not kept(world)


async def test_an_outage_never_starts_the_clock(world, ua):
    await ua.alice.imports()
    await gateway_says(world, "GUILD_DELETE", {"id": str(ua.guild.id), "unavailable": True})
    assert world.query("SELECT left_at FROM spaces") == [(None,)]


@pytest.mark.parametrize("sign", ["a rejoin", "a rejoin while off", "an interaction"])
async def test_a_sign_of_life_stops_the_clock(world, ua, sign):
    await ua.alice.imports()
    await gateway_says(world, "GUILD_DELETE", {"id": str(ua.guild.id)})
    assert world.query("SELECT left_at FROM spaces") != [(None,)]
    if sign == "a rejoin":
        await gateway_says(world, "GUILD_CREATE", {"id": str(ua.guild.id), "name": "Home"})
    elif sign == "a rejoin while off":
        await world.restart()
    else:
        await world.env.advance_time(60)
        await ua.alice.types("roll", "dice", "d6")
    assert world.query("SELECT left_at FROM spaces") == [(None,)]


@pytest.mark.parametrize("same_token", [True, False])
async def test_a_server_missing_at_start_left_only_if_the_token_is_the_same(world, ua, same_token):
    application = world.env.bot.application_id if same_token else 7
    await world.database.write(
        lambda db: (
            db.execute(
                "INSERT INTO spaces (id, kind, bot, left_at) VALUES (5, 'server', ?, NULL)",
                [application],
            ).rowcount
        )
    )
    await world.restart()
    await world.skip_days(31)
    assert bool(world.query("SELECT 1 FROM spaces WHERE id = 5")) != same_token
    assert world.query("SELECT 1 FROM spaces WHERE id = ?", ua.guild.id)


@pytest.mark.parametrize("kind", ["person", "space"])
@pytest.mark.parametrize("interrupted", [False, True])
async def test_a_large_erasure_goes_in_steps_and_survives_a_restart(
    world, played, monkeypatch, kind, interrupted
):
    monkeypatch.setattr(erasure, "_AT_A_TIME", 2)
    subject = erasure.Subject(kind, played.alice.id if kind == "person" else played.guild.id)
    if interrupted:
        assert not await world.database.write(partial(erasure.advance, subject))
        await world.restart()
    elif kind == "person":
        await played.alice.sends(EraseMe())
    else:
        await played.admin.sends(EraseServer())
    for trace in ("Zanzibar", "quokka", str(subject.id)):
        assert trace not in repr(world.dump())


def test_a_long_log_or_export_is_never_whole_in_memory(tmp_path):
    spool, size = Spool(tmp_path, 10 * 2**20), 4000
    tracemalloc.start()
    parts = spool.text("log", b"", (os.urandom(1000) for _ in range(size)))
    parts += spool.zipped_json("data", (("rows", os.urandom(1000)) for _ in range(size)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    for part in parts:
        part.content.close()
    assert peak < min(part.size for part in parts) / 2
