"""What Discord's documentation says can happen, and simcord does not model."""

import pytest

from tests.support.bot_process import BotProcess, until
from tests.support.party import GM, seat_players
from tests.support.stand_in import Role, StandIn, Who
from tests.support.tls import self_signed


async def test_a_server_with_no_bot_user_plays_and_is_never_erased(discord, bot):
    admin = GM._replace(server=7000)
    await discord.do(admin, "setup gm-role", role=Role(77))
    assert (await discord.do(Who(7000, 2), "encounter spawn")).private
    assert not (await discord.do(Who(7000, 2, roles=("77",)), "encounter spawn")).private
    await discord.do(GM, "loot")

    await bot.stop()
    discord.servers = [2000]
    await bot.start()
    assert await until(lambda: bot.query("SELECT id FROM spaces WHERE left_at")) == [(1000,)]


async def test_a_rejected_card_is_told_in_one_plain_message(discord, bot):
    (player,) = await seat_players(discord, 1)
    discord.reject_cards = True
    hurt = await discord.do(player, "char hurt", amount="5")
    assert (len(hurt.calls), hurt.private) == (1, False)
    assert "999 → 994" in hurt.text
    assert "would not open that form" in (await discord.do(player, "char create")).text


async def test_stale_commands_get_an_answer(discord, bot):
    for name, option in [
        ("gone", "dice"),
        ("char gone", "name"),
        ("roll", "gone"),
        ("roll", "note"),
    ]:
        assert (await discord.do(GM, name, typing=option, **{option: "x"})).body == {"choices": []}
    assert "has changed" in (await discord.do(GM, "gone")).text


async def test_an_event_that_cannot_be_read_is_skipped(discord, tmp_path):
    async with BotProcess(discord, tmp_path).running() as bot:
        voice = {"id": "5", "guild_id": "1000", "type": 2, "name": "voice", "position": 1}
        await discord.dispatch("CHANNEL_CREATE", voice)
        await bot.says("CHANNEL_CREATE event that could not be read")
        assert "2d6" in (await discord.do(GM, "roll")).text


@pytest.mark.parametrize(
    ("portal", "advice"),
    [
        ({"interactions_endpoint_url": "https://example.com/"}, "Interactions Endpoint URL"),
        ({"integration_types_config": {"1": {}}}, "Tick Guild Install"),
    ],
)
async def test_the_start_says_what_to_change_in_the_portal(discord, tmp_path, portal, advice):
    discord.portal, bot = portal, BotProcess(discord, tmp_path)
    await bot.spawn()
    assert await bot.ended() == 1
    assert advice in bot.output.splitlines()[-1]
    assert discord.registrations == []


async def test_the_operators_privacy_policy_is_linked(discord, tmp_path):
    discord.portal = {"privacy_policy_url": "https://example.com/privacy"}
    async with BotProcess(discord, tmp_path).running():
        assert "example.com/privacy" in (await discord.do(GM, "help", topic="privacy")).text


async def test_a_certificate_error_names_the_certificates(tmp_path):
    async with StandIn().serving(self_signed(tmp_path)) as discord:
        bot = BotProcess(
            discord, tmp_path, STAND_IN_API=f"https://127.0.0.1:{discord.port}/api/v10"
        )
        await bot.spawn()
        assert await bot.ended() == 1
    assert "root certificates" in bot.output.splitlines()[-1]
