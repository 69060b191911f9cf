"""Play through an installed tunnelbot, away from the checkout: check_install.py VENV"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from tests.support import discord_limits
from tests.support.bot_process import BotProcess, clean_environment
from tests.support.party import GM
from tests.support.stand_in import StandIn


async def check_run(venv, folder):
    async with StandIn().serving() as discord:
        bot = BotProcess(discord, folder, python=venv / "bin/python", PYTHONPATH="")
        async with bot.running():
            ((_, commands),) = discord.registrations
            assert all(map(discord_limits.check_command, commands))
            for game in ("tunnel-goons", "undead-adventures"):
                await discord.do(GM, "setup ruleset", name=game)
                await discord.do(GM, "char create", name="Mara", build="random", items="random")
                await discord.do(GM, "encounter spawn")
                assert " hits " in (await discord.do(GM, "attack", modifier=20)).text
            assert "= **1**" in str((await discord.do(GM, "roll", dice="1d1")).body)
            assert await bot.stop() == 0


async def check_demo(venv, folder):
    demo = await asyncio.create_subprocess_exec(
        *(venv / "bin/tunnelbot", "demo", "--no-browser"),
        cwd=folder,
        env=clean_environment(PYTHONPATH=""),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        url = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
        async with aiohttp.ClientSession() as session, session.get(url) as page:
            assert "<html" in await page.text()
    finally:
        demo.terminate()
    assert await asyncio.wait_for(demo.wait(), 20) == 0


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        for check in (check_run, check_demo):
            asyncio.run(check(Path(sys.argv[1]), Path(name)))
    print(f"The install in {sys.argv[1]} plays both games and opens the practice table.")
