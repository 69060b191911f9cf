"""Every command, button and form, tried by each kind of person and from another server."""

import pytest

import bot.ui.controls
from tests.support.commands import leaf_commands
from tests.support.everything import (
    CAMPAIGN_COMMANDS,
    COMMANDS,
    HACK,
    PEACEFUL_COMMANDS,
    TRIED_ELSEWHERE,
    controls,
    menu_values,
)


async def test_the_tables_leave_nothing_out(world, scene):
    assert {*COMMANDS, *CAMPAIGN_COMMANDS, *PEACEFUL_COMMANDS} == leaf_commands(
        world.env.bot
    ).keys()
    declared = {each for each in vars(bot.ui.controls).values() if isinstance(each, type)}
    declared = {each for each in declared if each.__module__ == "bot.ui.controls"}
    assert set(map(type, controls(world))) | TRIED_ELSEWHERE == declared
    assert set(world.env.bot.router.kinds.values()) == declared


async def test_commands(world, scene):
    people, put_back = scene
    for command, (least, options) in COMMANDS.items():
        for rank, person in enumerate(people):
            await put_back()
            if rank >= least:
                await person.does(command, **options)
            else:
                refusal = await person.is_refused(command, **options)
                assert "Only a" in refusal or "someone else's" in refusal, command


async def test_buttons_and_forms(world, scene):
    people, put_back = scene
    for address, (least, answers, _) in controls(world).items():
        for rank, person in enumerate(people):
            await put_back()
            before = world.dump()
            seen = await person.sends(address, answers, values=menu_values(address))
            assert seen.refused == (rank < least), (address, rank, seen)
            assert rank >= least or world.dump() == before


async def test_only_a_gm_gets_the_checklist(ua, scene):
    assert "Only a GM" in await ua.alice.is_refused("gm end-session")


async def test_only_an_admin_confirms_a_replacement(ua, scene):
    question = await ua.admin.does("setup upload", file=HACK)
    assert "Only an admin" in await ua.gm.sends(question.address("Replace"))


async def test_ids_and_names_from_another_server_reach_nothing(world, ua, scene):
    at_home, admin = controls(world), (await ua.another()).admin
    await admin.imports("Visitor")
    before = world.dump()
    for address, (_, answers, ours) in at_home.items():
        if ours:
            seen = await admin.sends(address, answers, values=menu_values(address))
            assert seen.refused, address
            assert not any(name in seen for name in ("Mara", "Orc", "Wolf", "Map"))
    for command, (_, options) in COMMANDS.items():
        if "character" in options:
            await admin.is_refused(command, **options)
    assert await admin.types("char show", "character") == {"Visitor": "Visitor"}
    assert world.dump() == before


async def test_without_the_role_a_gm_is_a_player_again(ua):
    await ua.admin.confirms("setup gm-role")
    await ua.gm.is_refused("encounter spawn")


@pytest.mark.parametrize(
    "commands", [["log"], ["privacy show", "privacy export"], ["setup upload"], ["setup export"]]
)
async def test_heavy_commands_allow_ten_a_minute_per_user(world, ua, commands):
    options = {"file": HACK} if commands == ["setup upload"] else {}
    for number in range(10):
        await ua.admin.does(commands[number % len(commands)], **options)
    assert "10 times a minute" in await ua.admin.is_refused(commands[0], **options)
    await ua.join("second admin", ua.guild.roles["Admin"]).does(commands[0], **options)
    await world.env.advance_time(61)
    await ua.admin.does(commands[0], **options)
