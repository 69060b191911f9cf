"""The `tunnelbot` program. Each command imports only what it needs, to start quickly."""

import argparse
import asyncio
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot.settings import Settings, load_settings
from rules import limits
from rules.refusal import Refusal
from storage.engine.errors import StorageError

_NO_TOKEN = (
    "No DISCORD_TOKEN is set. To play on Discord, create an application at "
    "https://discord.com/developers/applications, choose Reset Token on its Bot page, "
    "and put DISCORD_TOKEN=<the token> in a file named .env in this folder."
)
_NO_DEMO = 'The practice table needs the demo extra. In the project folder: pip install ".[demo]"'


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names and paths, on any terminal
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tunnelbot",
        description="A Discord bot for Tunnel Goons and Undead Adventures. "
        "With no command: run if a token is set, and demo otherwise.",
    )
    parser.set_defaults(command=_run_or_demo, no_browser=False)
    parser.add_argument("--version", action="version", version=f"tunnelbot {version('tunnelbot')}")
    commands = parser.add_subparsers(title="commands")
    commands.add_parser("run", help="connect to Discord").set_defaults(command=_run)
    demo = commands.add_parser("demo", help="open the practice table, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(command=_demo)
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")
    backup.set_defaults(command=_backup)
    check = commands.add_parser("check", help="check a ruleset file as an upload would")
    check.add_argument("file", type=Path, metavar="FILE", help="a ruleset in TOML")
    check.set_defaults(command=_check)
    return parser


def _settings() -> Settings:
    return load_settings(os.environ, Path(".env"))


def _run_or_demo(options: argparse.Namespace) -> None:
    if _settings().token or not find_spec("simcord"):
        _run(options)
    else:
        print(f"{_NO_TOKEN}\nUntil then, here is the practice table.\n", flush=True)
        _demo(options)


def _run(_: argparse.Namespace) -> None:
    settings = _settings()
    if not settings.token:
        raise Refusal(_NO_TOKEN)
    from bot import service

    service.configure_logging(settings.log_level)
    try:
        service.run(service.serve(settings))
    except StorageError as error:
        raise Refusal(f"Cannot use the database {settings.database_path}: {error}.") from None


def _demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal(_NO_DEMO)
    from bot.practice import table

    asyncio.run(table.serve(open_browser=not options.no_browser))


def _backup(options: argparse.Namespace) -> None:
    from storage.engine.backup import back_up

    source = _settings().database_path
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up after itself
    try:
        back_up(source, options.file)
    except StorageError as error:
        raise Refusal(f"No backup was made: {error}.") from None
    except KeyboardInterrupt:
        raise Refusal("No backup was made: it was stopped.") from None
    print(f"Copied {source} to {options.file}.")


def _check(options: argparse.Namespace) -> None:
    from rules.rulesets.file import read_upload

    try:
        with options.file.open("rb") as file:
            game, _ = read_upload(file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {options.file}: {error.strerror}.") from None
    print(f"{game.name} ({game.id}) is ready for /setup upload.")
