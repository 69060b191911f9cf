"""Campaigns: whose table it is, whose characters they are, and what the tables share."""

import discord
import pytest

from tests.support.everything import CAMPAIGN_COMMANDS, COMMANDS, GM, OWNER, controls, menu_values
from tests.support.world import TG


def guarded(world):
    """The commands and controls that need a GM, or a character's owner."""
    return (
        {key: each for key, each in tried.items() if each[0] in (OWNER, GM)}
        for tried in (COMMANDS | CAMPAIGN_COMMANDS, controls(world))
    )


async def test_three_gms_each_with_their_own_game_and_group(world, ua, scene):
    """The first runs the scene's channel and two threads. The others try everything there."""
    third_channel = ua.guild.create_text_channel("third")
    await world.env.settle()
    await ua.gm.does("gm claim")
    threads = [await ua.thread(), await ua.thread()]
    for thread in threads:
        await ua.alice.at(thread).does("roll", ability="body")
    await ua.admin.does("setup open-tables", enabled=True)
    await ua.admin.does(
        "setup upload", file=("g.toml", b'id="g"\nname="G"\nextends="tunnel-goons"')
    )
    rivals = [
        ua.join("second", ua.gm_role).at(ua.other_channel),
        ua.join("third").at(third_channel),
    ]
    for rival, game, player in zip(rivals, (TG, "g"), (ua.cleo, ua.dev), strict=True):
        await rival.does("gm claim")
        await rival.does("gm rules", game=game)
        await player.at(rival.channel).imports(f"Own {game}", game=TG, ruleset=game)
        await rival.does("char hurt", amount=1, character=f"Own {game}")
        await rival.does("gm end-session", attendees="all")

    commands, buttons = guarded(world)
    before = world.dump()
    tables = [
        (rivals[0], [ua.channel, *threads, third_channel]),
        (rivals[1], [ua.channel, *threads, ua.other_channel]),
        (ua.gm, [ua.other_channel, third_channel]),
    ]
    for stranger, channels in tables:
        for person in map(stranger.at, channels):
            for name, (_, options) in commands.items():
                assert (await person.tries(name, **options)).refused, name
            for address, (_, answers, _) in buttons.items():
                assert (
                    await person.sends(address, answers, values=menu_values(address))
                ).refused, address
    assert world.dump() == before


async def test_from_their_own_table_a_gm_reaches_no_other_group(world, ua, scene):
    await ua.gm.does("gm claim")
    await ua.admin.does("setup open-tables", enabled=True)
    third_channel = ua.guild.create_text_channel("third")
    rivals = [
        ua.join("second", ua.gm_role).at(ua.other_channel),
        ua.join("third").at(third_channel),
    ]
    commands, buttons = guarded(world)
    for rival in rivals:
        await rival.does("gm claim")
        await rival.does("encounter spawn", monster="Orc")
        before = world.dump()
        for name, (_, options) in commands.items():
            if "character" in options:
                assert (await rival.tries(name, **options)).refused, name
        await rival.is_refused("gm end-session", attendees="Mara")
        for address, (_, answers, has_ids) in buttons.items():
            assert not has_ids or (await rival.sends(address, answers)).refused, address
        assert world.dump() == before


@pytest.fixture
async def two(ua):
    """Mara's home is the GM's campaign, and a rival runs the other channel."""
    await ua.alice.imports(items=[{"name": "Club"}])
    await ua.gm.taps(await ua.gm.does("encounter spawn", monster="Orc"), "Claim this table")
    ua.rival = ua.join("rival", ua.gm_role).at(ua.other_channel)
    await ua.rival.does("gm claim")
    return ua


async def test_a_guest_can_be_played_but_not_edited_until_its_home_moves(two):
    guest, rival = two.alice.at(two.other_channel), two.rival
    await guest.does("roll", ability="body", rolling=(1, 1))
    await rival.does("gm fix", difficulty="6", dangerous=True)
    await rival.does("item use", name="Club", character="Mara")
    assert await guest.health() == 8
    await guest.does("char rename", name="Marra")
    await rival.is_refused("undo")
    await rival.is_refused("char rename", name="X", character="Marra")
    await rival.is_refused("gm edit", character="Marra", field="body", value=9)
    await rival.is_refused("char delete", character="Marra")
    assert "home" in await guest.does("char use", character="Marra")
    await rival.does("gm edit", character="Marra", field="body", value=9)
    await two.gm.is_refused("gm edit", character="Marra", field="body", value=1)


async def test_open_tables(ua):
    await ua.alice.imports()
    host = ua.bob.at(ua.other_channel)
    await host.is_refused("gm claim")
    await ua.admin.does("setup open-tables", enabled=True)
    await ua.bob.is_refused("gm claim")
    await host.does("gm claim")
    await host.is_refused("char hurt", amount=1, character="Mara")
    await ua.alice.at(ua.other_channel).imports("Kit")
    await host.is_refused("undo")
    await host.does("char hurt", amount=1, character="Kit")
    await host.is_refused("char rename", name="X", character="Kit")


async def test_a_campaign_shares_party_and_session_but_not_fight_or_log(two):
    thread = await two.thread()
    await two.bob.at(thread).imports("Tobb")
    assert await two.gm.at(thread).foes() == {}
    await two.gm.at(thread).does("encounter spawn", monster="Secret Lich H3")
    await two.bob.at(thread).does("attack", rolling=(6, 6))
    await two.bob.at(thread).does("note", text="A secret door")
    await two.alice.does("note", text="We met a ghost")
    recap = await two.gm.does("gm end-session", attendees="all")
    assert "Played: Mara, Tobb" in recap
    assert "We met a ghost" in recap
    assert "1 roll, 1 foe felled" in recap
    assert "ecret" not in recap.text + (await two.alice.does("log", session=1)).text
    assert "Lich" in await two.bob.at(thread).does("log", session=1)
    assert "Session 2 ends" in await two.gm.at(thread).does("gm end-session", attendees="all")
    await two.gm.at(thread).does("undo")
    assert "Session 2 of 2" in await two.alice.does("log")
    await two.gm.does("gm dismiss", character="Tobb")
    assert "Tobb" not in await two.bob.at(thread).does("gm party")


async def test_only_a_public_thread_first_used_after_the_claim_joins(ua):
    early = await ua.thread()
    await ua.alice.at(early).does("note", text="Before")
    await ua.gm.does("gm claim")
    await ua.gm.does("gm rules", game=TG)
    private, late = await ua.thread(discord.ChannelType.private_thread), await ua.thread()
    games = [
        "Undead" not in await ua.admin.at(each).does("help") for each in (early, private, late)
    ]
    assert games == [False, False, True]


async def test_a_table_that_joins_keeps_its_log_and_takes_up_the_session(world, ua):
    there = ua.gm.at(ua.other_channel)
    await ua.alice.imports()
    await ua.bob.at(ua.other_channel).imports("Tobb")
    await there.does("gm end-session", attendees="all")
    for _ in range(3):
        await ua.gm.does("gm end-session", attendees="all")
    await ua.gm.does("gm claim", co_gm=ua.cleo.actor)
    await ua.gm.does("gm rules", item_cap=2)
    await there.does("gm claim", join=ua.channel)
    assert "Tobb joins" in await there.does("log", session=1)
    assert "Session 4 ends" in await ua.cleo.at(ua.other_channel).does(
        "gm end-session", attendees="all"
    )

    await ua.admin.does("setup ruleset", name=TG, everywhere=True)
    await there.does("gm release")
    await ua.cleo.at(ua.other_channel).is_refused("encounter spawn")
    assert "at most +2" in await there.does("help", topic="rules")
    assert "Tobb" in await there.does("gm party")
    assert "Session 5 of 5" in await there.does("log")
    await ua.admin.does("gm release", co_gm=ua.cleo.actor)
    await ua.cleo.is_refused("encounter spawn")


async def test_a_gms_erasure_takes_their_claim_and_preparations(world, two):
    await two.gm.does("gm rules", item_cap=2)
    await two.gm.does("encounter prepare", name="Quokka lair", foes="Quokka H9")
    await two.gm.submits(await two.gm.does("random add", name="Quokkas"), entries="A quokka")
    await two.alice.does("random roll", name="Quokkas", rolling=(1,))
    await two.gm.does("note", text="quokka")
    assert b"Quokka lair" in await (await two.gm.does("privacy export")).file()
    await two.gm.confirms("privacy delete")
    assert not any(trace in repr(world.dump()) for trace in ("uokka", str(two.gm.id)))
    await two.rival.at(two.channel).does("encounter end")
    assert "at most +2" in await two.alice.does("help", topic="rules")


async def test_the_claim_is_offered_once(ua):
    assert (
        "Claim this table" in (await ua.gm.does("gm call", ability="body", difficulty="8")).buttons
    )
    assert "Claim this table" not in (await ua.gm.does("encounter spawn", monster="Orc")).buttons


async def test_a_nudge_pings_the_awaited_and_nobody_else(world, two):
    await two.bob.imports(f"<@{two.admin.id}> @everyone")
    await two.cleo.imports("Cass")
    await two.dev.imports("Dead", health=0)
    await two.gm.is_refused("gm nudge")
    assert "Cass" in await two.alice.does("attack", note=f"<@{two.gm.id}>", rolling=(3, 4))
    assert (await two.gm.does("gm nudge")).pings == {two.bob.id, two.cleo.id}
    assert "10 minutes" in await two.gm.is_refused("gm nudge")
    await world.env.advance_time(601)
    call = await two.gm.does("gm call", ability="body", difficulty="8", who="Mara and Cass")
    assert "waiting for Mara" in await two.cleo.taps(call, "Roll", rolling=(1, 1))
    assert "is for" in await two.bob.taps(call, "Roll")
    assert (await two.gm.does("gm nudge")).pings == {two.alice.id}
