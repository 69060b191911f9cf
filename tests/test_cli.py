import io
import logging
from pathlib import Path

import pytest

from bot.cli import main
from bot.settings import load_settings
from rules.refusal import Refusal
from storage.engine.database import open_database
from tests.support.bot_process import SETTINGS

ROOT = Path(__file__).parents[1]
ENV = "DISCORD_TOKEN=abc.def\nDATABASE_PATH=data/bot.db\nLOG_LEVEL=debug\nDEV_GUILD_ID=12\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in SETTINGS:
        monkeypatch.delenv(key, raising=False)


def settings_from(data, **environment):
    Path(".env").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_settings(environment, Path(".env"))


@pytest.mark.parametrize(
    "text",
    [
        ENV,
        "\ufeff" + ENV,
        ENV.replace("\n", "\r\n"),
        "\n".join(reversed(ENV.splitlines())),
        "# mine\nDATABASE_PATH_OLD=1\n" + ENV.replace("=abc.def", ' = "abc.def" '),
    ],
)
def test_a_resaved_env_file_reads_the_same(text, tmp_path):
    settings = settings_from(text)
    assert (settings.token, settings.log_level, settings.dev_guild_id) == (
        "abc.def",
        logging.DEBUG,
        12,
    )
    assert settings.database_path == tmp_path / "data/bot.db"
    assert "abc.def" not in repr(settings)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ENV.encode("utf-16"), "not UTF-8"),
        ("\n\nabc.def\n", "Line 3"),
        ("DISCORD_TOKEN='abc.def", "Line 1"),
        (ENV.replace("DATABASE", "DATABSE"), "Did you mean DATABASE_PATH"),
        (ENV.replace("abc.def", "“abc.def”"), "Copy it again"),
        (ENV.replace("data/", "~nobody-at-all/"), "home folder"),
        (ENV.replace("debug", "loud"), "LOG_LEVEL"),
        (ENV.replace("data/bot.db", r'"C:\bots\t.db"'), "Drop the double quotes"),
        (ENV.replace("12", "my server"), "DEV_GUILD_ID"),
    ],
)
def test_a_bad_env_file_is_refused_without_showing_the_token(data, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        settings_from(data)
    assert "abc.def" not in str(refusal.value)


def test_the_environment_wins_and_the_example_changes_nothing(tmp_path):
    assert settings_from(ENV, DISCORD_TOKEN="other").token == "other"
    defaults = settings_from((ROOT / ".env.example").read_bytes())
    assert defaults == load_settings({}, Path("missing"))
    assert tmp_path not in defaults.database_path.parents


def test_check_says_what_an_upload_would(capsys):
    assert main(["check", str(ROOT / "docs/examples/lantern-divers.toml")]) == 0
    Path("bad.toml").write_text('id = "g"\nname = "G"\nabilities = []')
    assert main(["check", "bad.toml"]) == main(["check", "missing.toml"]) == 1
    printed = capsys.readouterr()
    assert "Lantern Divers" in printed.out
    assert "abilities must be a list of 1 to" in printed.err


async def test_backup_needs_a_source_and_overwrites_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_PATH", "bot.db")
    assert main(["backup", "copy.db"]) == 1
    assert "no database" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []

    async with open_database(tmp_path / "bot.db"):
        assert main(["backup", "copy.db"]) == 0
    assert str(tmp_path / "bot.db") in capsys.readouterr().out
    (tmp_path / "copy.db").write_text("precious")
    assert main(["backup", "copy.db"]) == 1
    assert (tmp_path / "copy.db").read_text() == "precious"


def test_a_name_that_the_terminal_cannot_show_is_escaped(monkeypatch):
    Path("g.toml").write_text('id = "g"\nname = "Zoë"\nextends = "tunnel-goons"', encoding="utf-8")
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["check", "g.toml"]) == 0
    terminal.seek(0)
    assert terminal.read().startswith("Zo\\xeb")
