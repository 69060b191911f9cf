"""The notation that Dice Maiden and Avrae's d20 document, tried here."""

import re
from pathlib import Path

import pytest

from rules.dice.parser import read
from rules.dice.words import in_game
from rules.refusal import Refusal
from rules.rulesets.file import bundled

AS_THEY_MEAN_IT = {
    # Dice Maiden
    "2d6 + 3d10": "2d6 + 3d10",
    "3d6 + 5": "3d6 + 5",
    "3d10 k2": "3d10kh2",
    "4d10 kl3": "4d10kl3",
    "3df": "3dF",
    "2d%": "2d%",
    "(1d3 * 10) + 1d4": "(1d3 * 10) + 1d4",
    # d20
    "1d20+5": "1d20 + 5",
    "4d6kh3": "4d6kh3",
    "4d6kl1": "4d6kl1",
    "2d6ro<3": "2d6ro<3",
    "10d20rr<20": "10d20rr<20",
    "-1d8 + 4": "-1d8 + 4",
    "-(1d8 + 3) [healing]": "-(1d8 + 3)",
}
DICE_MAIDEN_REFUSED = """3d6 e6; 3d6 e; 3d6 ie6; 3d10 d1; 4d6 r2; 4d6 ir2; 6d10 t7; 5d10 t8 f1
    4d6 ! Hello World!; 6 4d6; s 4d6; 4d6 ! unsort; ul 4d6; 10d6 e6 k8 +4; wng 4d6; wng dn2 4d6
    dh 4d10; 4cod; 4wod8; 3wh4+; dd34; age; +d20; -d20; +d%; -d%; snm5; d6s4; sr6; sp4; 6yz
    dndstats; 6 4d6 k3; ed1; 1d4 ie - 2; 1d8 ie + 1d6 ie; 4d10 f1 ie10 t8; 2d20 d1; 3d10 k2 t5"""
D20_REFUSED = """1d6+0.5; (1, 3+3, 1d20); (3d6,); 4d6p1; 4d6pl1; 4d6ph1; 4d6k>2; 4d6k<3; 4d6ra1
    4d6e6; 8d6mi2; 8d6ma5; 4d6e6kh3; 4d6roh1; 4d6rrl1; 2d6 // 2; 2d6 % 2; 2d6 == 7; 2d6 <= 7
    2d6 > 7; 2d6 < 7; 2d6 != 7; (1d4 + 1, 3, 2d6kl1)kh1; 3d6 [fire] + 1d4 [piercing]
    1d20 I rolled a d20; 1d20 adv; 1d20 dis"""
# An expression that is rolled in another sense, and its row under "Where other bots differ".
DIFFERENT = {"4d6k3": "`k`", "2d6 / 4": "`/`", "2d6 >= 7": "`>=` after dice", "d66": "`d66`"}


def understood(text):
    return in_game(bundled("tunnel-goons"), read(text))


@pytest.mark.parametrize(("text", "echo"), AS_THEY_MEAN_IT.items())
def test_rolled_as_they_mean_it(text, echo):
    assert str(understood(text)) == echo


@pytest.mark.parametrize("text", re.split(r"\s*[;\n]\s*", f"{DICE_MAIDEN_REFUSED};{D20_REFUSED}"))
def test_refused(text):
    with pytest.raises(Refusal):
        understood(text)


@pytest.mark.parametrize(("text", "row"), DIFFERENT.items())
def test_listed_as_different(text, row):
    page = (Path(__file__).parents[2] / "docs/dice.md").read_text(encoding="utf-8")
    assert not understood(text).note
    assert f"\n| {row} |" in page.partition("## Where other bots differ")[2]
