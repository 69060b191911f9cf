"""The operator's settings, from the environment or a .env file."""

import difflib
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from rules.refusal import Refusal
from rules.text.files import file_text

_KEYS = ("DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL", "DEV_GUILD_ID")


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database_path: Path
    log_level: int
    dev_guild_id: int | None


def load_settings(environment: Mapping[str, str], env_file: Path) -> Settings:
    """The environment wins over the file. An empty value is the same as none."""
    from_file = _read(env_file) if env_file.is_file() else {}
    token, path, level, guild = (
        environment.get(key, "").strip() or from_file.get(key, "") for key in _KEYS
    )
    if not (token.isascii() and token.isprintable()):
        raise Refusal("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    if re.search(r"[\x00-\x1f]", path):
        raise Refusal(
            "DATABASE_PATH holds control characters: in double quotes, \\b and \\t are escapes. "
            "Drop the double quotes."
        )
    levels = logging.getLevelNamesMapping()
    if level and level.upper() not in levels:
        raise Refusal(f"LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, not “{level}”.")
    if guild and not (guild.isdecimal() and int(guild) < 2**63):
        raise Refusal("DEV_GUILD_ID must be a server's id, which is all digits.")
    default = user_data_path("tunnelbot", appauthor=False) / "tunnelbot.db"
    try:
        database = Path(path or default).expanduser()
    except RuntimeError:
        raise Refusal(f"DATABASE_PATH names a home folder that does not exist: {path}") from None
    return Settings(
        token, database.absolute(), levels[level.upper() or "INFO"], int(guild) if guild else None
    )


def _read(env_file: Path) -> dict[str, str]:
    try:
        text = file_text(env_file.read_bytes())
    except (Refusal, OSError) as error:
        raise Refusal(f"Cannot read {env_file}. {error}") from None
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # it would call each bad line "line 1"
    values = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        setting = dotenv_values(stream=StringIO(line), interpolate=False)
        key, value = next(iter(setting.items()), ("", None))
        # The line itself is never shown, since it may hold the token.
        if value is None:
            raise Refusal(f"Line {number} of {env_file} is not in the form KEY=value.")
        meant = difflib.get_close_matches(key.upper(), _KEYS, n=1, cutoff=0.85)
        if meant and not f"{key}_".startswith(f"{meant[0]}_"):
            raise Refusal(f"Line {number} of {env_file} sets {key}. Did you mean {meant[0]}?")
        values[key] = value.strip(" ")
    return values
