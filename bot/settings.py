"""The operator's settings, from the environment or a .env file."""

import difflib
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream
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
    values = {}
    for line in parse_stream(StringIO(text)):
        blank_before = len(line.original.string) - len(line.original.string.lstrip())
        number = line.original.line + line.original.string.count("\n", 0, blank_before)
        # The line itself is never shown, since it may hold the token.
        if line.error or (line.key and line.value is None):
            raise Refusal(f"Line {number} of {env_file} is not in the form KEY=value.")
        if not line.key:
            continue
        meant = difflib.get_close_matches(line.key.upper(), _KEYS, n=1, cutoff=0.85)
        if meant and not f"{line.key}_".startswith(f"{meant[0]}_"):
            raise Refusal(f"Line {number} of {env_file} sets {line.key}. Did you mean {meant[0]}?")
        values[line.key] = (line.value or "").strip()
    return values
