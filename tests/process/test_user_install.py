"""Where only a person's own install reaches, which simcord does not model."""

import pytest

from tests.support.stand_in import Who


@pytest.mark.parametrize("place", ["group", "stranger"])
async def test_only_dice_work_and_no_table_is_stored(discord, bot, place):
    away, home = Who(5000, 7, admin=True, place=place), Who(6000, 7, place="dm")
    await discord.do(home, "roll", dice="3d8", save="Smite")
    card = await discord.do(away, "roll", dice="smite")
    assert "3d8" in card.text
    assert "3d8" in (await discord.ask(discord.click(away._replace(user=8), card, "again"))).text
    assert "Games are played in a DM" in (await discord.do(away, "help")).text
    for command in ("delve", "char list", "setup show"):
        assert "play in a DM with this bot" in (await discord.do(away, command)).text
    assert not bot.query("SELECT * FROM spaces")
    assert "lights a candle" in (await discord.do(home, "delve")).text
    assert bot.query("SELECT id, kind, person FROM spaces") == [(6000, "dm", 7)]


async def test_commands_are_registered_for_users_once_the_portal_allows(discord, bot):
    def installs():
        return {tuple(each["integration_types"]) for each in discord.registrations[-1][1]}

    assert installs() == {(0,)}
    assert "tick User Install" in bot.output
    await bot.stop()
    discord.portal = {"integration_types_config": {"0": {}, "1": {}}}
    await bot.start()
    assert installs() == {(0, 1)}
    assert "Add to your own account: https://" in bot.output
    assert "&integration_type=1" in bot.output
