"""Run a module's `main` with discord.py pointed at the stand-in: launch.py PORT MODULE [ARG...]"""

import importlib
import os
import sys
from datetime import timedelta

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    port, module, *arguments = sys.argv[1:]
    Route.BASE = os.environ.get("STAND_IN_API") or f"http://127.0.0.1:{port}/api/v10"
    if days := os.environ.get("HOST_DAYS_AHEAD"):
        real_now = discord.utils.utcnow
        discord.utils.utcnow = lambda: real_now() + timedelta(days=int(days))
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(importlib.import_module(module).main(arguments))
