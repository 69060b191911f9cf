"""Slips that must not get past mypy. It runs on the source, with each slip added."""

import re
import subprocess
import sys
from pathlib import Path

SLIPS = {
    "an action with no right": "@writes\ndef slip(table: Table) -> None: ...",
    "a bare function": "async def slip(i: Interaction) -> None: await reply(i, lambda c: c, told)",
    "swapped ids": "AnswerForm(CharacterId(1), EntryId(2))",
    "too few ids": "RollAbility(CharacterId(1))",
    "a misspelt answer": "AttackAnswers().saef",
}
IMPORTS = """
from bot.actions.context.table import Table
from bot.actions.context.transactions import writes
from bot.exchange.game_client import Interaction
from bot.exchange.replies import reply
from bot.ui.cards.parts import told
from bot.ui.controls import AnswerForm, RollAbility
from bot.ui.forms.rolls import AttackAnswers
from rules.ids import CharacterId, EntryId
"""


def test_each_slip_fails_mypy(tmp_path, cache):
    files = {tmp_path / f"slip_{number}.py": slip for number, slip in enumerate(SLIPS.values())}
    for file, slip in files.items():
        file.write_text(IMPORTS + slip)
    events = Path("rules/events.py").read_text(encoding="utf-8")
    untold = "class Untold(Happening, frozen=True): ...\nFoeEvent = Untold |"
    (shadow := tmp_path / "events.txt").write_text(events.replace("FoeEvent =", untold), "utf-8")
    options = ["--strict", "--cache-dir", cache.mkdir("mypy")]
    options += ["--shadow-file", "rules/events.py", shadow]
    command = [sys.executable, "-m", "mypy", *options, *files, "bot/ui/narration/events.py"]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    blamed = set(re.findall(r"(\w+)\.py:\d+: error", report))
    assert blamed == {"events", *(file.stem for file in files)}, report
    assert "narration" in report
