import re
from collections import Counter
from itertools import product, starmap

import pytest
from msgspec.structs import replace

from rules.dice.parser import read
from rules.dice.roller import roll
from rules.dice.words import in_game
from rules.refusal import Refusal
from rules.rulesets.file import bundled
from rules.rulesets.schema import Difficulty
from tests.support.dice import ScriptedDice


def understood(text):
    return in_game(bundled("tunnel-goons"), read(text))


def totals(text, *faces):
    dice = ScriptedDice(*faces)
    results = roll(understood(text), dice)
    assert not dice.faces
    return [result.total for result in results]


@pytest.mark.parametrize(
    ("text", "faces", "echo", "total"),
    [
        ("2d6", (3, 4), "2d6", 7),
        ("d20", (20,), "1d20", 20),
        ("d%", (100,), "1d%", 100),
        ("4dF", (1, 1, 2, 3), "4dF", -1),
        ("d66", (3, 4), "1d66", 34),
        ("2d66", (1, 2, 6, 5), "2d66", 77),
        ("1d1", (1,), "1d1", 1),
        ("2D6+1", (3, 4), "2d6 + 1", 8),
        ("2 d6 + 1", (3, 4), "2d6 + 1", 8),
        ("\u00a02d6\u00a0+\n1 ", (3, 4), "2d6 + 1", 8),
        ("2d6−2", (3, 4), "2d6 - 2", 5),
        ("2d6–2", (3, 4), "2d6 - 2", 5),
        ("2d6 -2", (3, 4), "2d6 - 2", 5),
        ("2d6 + -2", (3, 4), "2d6 + -2", 5),
        ("2d6-1+3", (3, 4), "2d6 - 1 + 3", 9),
        ("1+2d6*3", (3, 4), "1 + 2d6 * 3", 22),
        ("( 1+2d6 ) x 3", (3, 4), "(1 + 2d6) * 3", 24),
        ("2d6×2X3", (3, 4), "2d6 * 2 * 3", 42),
        ("2d6/2", (3, 4), "2d6 / 2", 3),
        ("2d6/2*2", (3, 4), "2d6 / 2 * 2", 6),
        ("-2d6/2", (3, 4), "-2d6 / 2", -4),
        ("3d6kh2", (5, 1, 1), "3d6kh2", 6),
        ("4d6K3", (1, 2, 3, 4), "4d6kh3", 9),
        ("4d6kl1", (4, 2, 3, 4), "4d6kl1", 2),
        ("4d6dl1", (1, 2, 3, 4), "4d6dl1", 9),
        ("4d6d1", (1, 2, 3, 4), "4d6dl1", 9),
        ("4d6dh", (1, 2, 3, 4), "4d6dh1", 6),
        ("2d20kh", (7, 15), "2d20kh1", 15),
        ("2d6!", (6, 2, 6, 1), "2d6!", 15),
        ("3d6!>=5", (5, 1, 1, 6, 2), "3d6!>=5", 15),
        ("2d6ro1", (1, 4, 1), "2d6ro1", 5),
        ("2d6rr<3", (2, 4, 1, 2, 3), "2d6rr<3", 7),
        ("6d6cs>=5", (5, 6, 1, 2, 5, 4), "6d6cs>=5", 3),
        ("2d6!kh1", (6, 1, 2), "2d6!kh1", 6),
        ("2d6kh1!", (6, 1, 2), "2d6kh1!", 8),
        ("2d6+2>=10", (3, 4), "2d6 + 2 vs 10", 9),
        ("2d6+2 VS 10", (3, 4), "2d6 + 2 vs 10", 9),
        ("2d6 vs hard", (3, 4), "2d6 vs 12", 7),
        ("2d6 versus hard", (3, 4), "2d6 vs 12", 7),
        *[
            (f"2d6 {target}", (3, 4), "2d6 vs 10", 7)
            for target in ("DS 10", "DC 10", "dc10", "DC: 10", "vs DC 10", "versus 10", "v 10")
        ],
        ("4d6 drop lowest", (1, 2, 3, 4), "4d6dl1", 9),
        ("4d6, drop the 2 lowest + 1", (1, 2, 3, 4), "4d6dl2 + 1", 8),
        ("4d6 Keep Highest 3", (1, 2, 3, 4), "4d6kh3", 9),
        ("2d20 keep highest", (7, 15), "2d20kh1", 15),
        ("4d6 k3", (1, 2, 3, 4), "4d6kh3", 9),
        ("2d6 kh1", (1, 2), "2d6kh1", 2),
        *[(text, (3, 4), "2d6", 7) for text in ("2W6", "2к6", "2д6", "2Д6")],
        ("２ｄ６＋１", (3, 4), "2d6 + 1", 8),
        ("2d6 ＊2", (3, 4), "2d6 * 2", 14),
        ("d1000000+1000000", (5,), "1d1000000 + 1000000", 1_000_005),
        ("(" * 20 + "d6" + ")" * 20, (5,), "(" * 20 + "1d6" + ")" * 20, 5),
    ],
)
def test_understood(text, faces, echo, total):
    assert str(understood(text)) == echo
    assert totals(text, *faces) == [total]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("2d6 dodge", "dodge"),
        ("2d6 kick the door", "kick the door"),
        ("2d6 Run for it!", "Run for it!"),
        ("2d6 xylophone solo", "xylophone solo"),
        ("2d6 open door 3", "open door 3"),
        ("2d6 brute force", "brute force"),
        ("2d6 🐸", "🐸"),
        ("2d6 drop the rope", "drop the rope"),
        ("2d6 keep watch", "keep watch"),
        ("2d6 search the body", "search the body"),
        ("2d6 mind the gap", "mind the gap"),
        ("2d6 disarm the trap", "disarm the trap"),
        ("２ｄ６ 行け！", "行け！"),
        ("2d6 # kick", "kick"),
        ("2d6#+1 sword vs 3", "+1 sword vs 3"),
    ],
)
def test_words_after_a_space_are_the_note(text, note):
    assert understood(text).note == note
    assert totals(text, 3, 4) == [7]


def test_a_repeat_rolls_each_apart():
    assert totals("3#2d6kh1", 1, 2, 6, 3, 4, 4) == [2, 6, 4]


@pytest.mark.parametrize(("faces", "success"), [((4, 4), True), ((3, 4), False)])
def test_a_target_is_met_at_or_above(faces, success):
    assert roll(understood("2d6+2 vs 10"), ScriptedDice(*faces))[0].success is success


@pytest.mark.parametrize(
    ("text", "position", "hint"),
    [
        ("2d6 3", 4, "operator"),
        ("4d6q1", 3, "not dice notation"),
        ("2d6²", 3, "not dice notation"),
        ("2d6 ²", 4, "operator"),
        ("2d6 ^2", 4, "operator"),
        ("2d6 (3)", 4, "operator"),
        ("2d6+", 4, "stop short"),
        ("2d6+1.5", 5, "whole numbers"),
        ("(2d6", 4, "still open"),
        ("2d6)", 3, "closes nothing"),
        ("20", 0, "d20"),
        ("2d6r1", 3, "ro1"),
        ("4d6k", 3, "how many"),
        ("2d6>7", 3, "vs 10"),
        ("3d6x", 3, "explode"),
        ("3d6!!", 4, "One !"),
        ("2d6ro", 3, "which faces"),
        ("6d6cs>4kh1", 7, "comes last"),
        ("2d6 +1 sword +1 shield", 13, "not be counted"),
        ("2d6 —2", 4, "not be counted"),
        ("2d6 fire x2", 9, "not be counted"),
        ("2d6 d4", 4, "not be rolled"),
        ("2d6 and 1d4", 8, "not be rolled"),
        ("2d6+1 kh1", 6, "touches its dice"),
        ("4d6 e6", 4, "3d6!"),
        ("4d6 ie", 4, "3d6!"),
        ("6d10 t7", 5, "cs>=7"),
        ("d20+5 adv stealth", 6, "2d20kh1"),
        ("d20 with advantage", 9, "2d20kh1"),
        ("+d20", 0, "2d20kh1"),
        ("-d20", 0, "2d20kl1"),
        ("2d20+5 keep highest", 7, "straight after"),
        ("4d6 keep 3", 4, "straight after"),
        ("4d6 keep best three", 4, "straight after"),
        ("4d6 reroll 1s", 4, "ro1"),
        *[
            (f"4d6 {words}", 4, "straight after")
            for words in (
                "keep highest three",
                "drop lowest 2 times",
                "keep 3 for strength",
                "remove lowest",
                "best 3 of 4",
                "against 10 to climb",
                "difficulty hard",
            )
        ],
        *[(f"2d6 {words}", 4, "not be counted") for words in ("add 2", "mod 2", "plus one")],
        *[(f"2d6 {words}", 4, "ability option") for words in ("skulker sneak past", "(brute)")],
        ("2d6 brute check", 4, "ability option"),
        ("2d6 with Brute", 4, "ability option"),
        ("2d6 + Brute", 6, "ability option"),
        ("2D", 1, "how many sides"),
        ("2d6 - kick the door", 6, "write # in its place"),
        ("2d6 climb DC 10", 10, "straight after"),
        ("4d6 k 3", 4, "touches its dice"),
        ("4d6 ro 1", 4, "touches its dice"),
        ("4d6 d 1", 4, "not be rolled"),
        ("2d6 ✖️ 2", 4, "not be counted"),
        ("2d6 sword ‑1", 10, "not be counted"),
        ("3d6! >=5", 5, "close the gap"),
        ("2d6+dex", 4, "ability option"),
        ("2d6 !", 4, "operator"),
        ("2d6 kick vs 10", 9, "straight after"),
        ("2d6 kick vs hard", 9, "straight after"),
        ("2d6 vs goblin", 7, "Easy"),
        ("d20 adv", 4, "2d20kh1"),
        ("d20 DIS", 4, "2d20kl1"),
        ("2d6 brute", 4, "ability option"),
        ("2d6!>=10", 3, "vs 10"),
        ("2d6dl2", 3, "No die"),
        ("2d6kh3", 3, "too few"),
        ("0d6", 0, "at least one die"),
        ("3d0", 0, "at least one side"),
        ("2d6/0", 3, "zero"),
        ("9999999d6", 0, "1,000"),
        ("501d66", 0, "1,000"),
        ("1d1!", 3, "1,000"),
        ("1d6rr<7", 3, "1,000"),
        ("d1000001", 0, "1,000,000"),
        ("21#d6", 0, "20 times"),
        ("(" * 21 + "d6" + ")" * 21, 20, "20 deep"),
    ],
)
def test_refused_with_a_place_and_a_hint(text, position, hint):
    with pytest.raises(Refusal, match=re.escape(hint)) as refusal:
        understood(text)
    assert refusal.value.place == (text, position)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6+" * 67 + "1", "200 characters"),
        ("20#51d6", "1,000 dice"),
        ("d6!", "1,000 dice"),
        ("d6/(d6-6)", "divided by zero"),
    ],
)
def test_refused_for_its_size_or_its_luck(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll(understood(text), lambda sides: sides)


FOUR_D6_KEEP_THREE = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]


@pytest.mark.parametrize(
    ("text", "sides", "ways"),
    [
        ("2d6", [6] * 2, {total: 6 - abs(total - 7) for total in range(2, 13)}),
        ("4d6kh3", [6] * 4, dict(enumerate(FOUR_D6_KEEP_THREE, 3))),
        ("d66", [6] * 2, {int(a + b): 1 for a in "123456" for b in "123456"}),
        ("d%", [100], dict.fromkeys(range(1, 101), 1)),
        ("4dF", [3] * 4, dict(enumerate([1, 4, 10, 16, 19, 16, 10, 4, 1], -4))),
    ],
)
def test_exact_distributions(text, sides, ways):
    seen = Counter()
    for faces in product(*(range(1, each + 1) for each in sides)):
        dice = ScriptedDice(*faces)
        seen[roll(understood(text), dice)[0].total] += 1
        assert dice.sides_thrown == sides
    assert seen == ways


@pytest.mark.parametrize(
    ("words", "target", "note"),
    [
        ("hard core", 16, ""),
        ("hard going", 12, "going"),
        ("hard # core", 12, "core"),
        ("Very Hard # go", 14, "go"),
    ],
)
def test_the_longest_difficulty_name_wins(words, target, note):
    named = {"Hard": 12, "Hard Core": 16, "Very Hard": 14}
    game = replace(bundled("tunnel-goons"), difficulties=tuple(starmap(Difficulty, named.items())))
    expression = in_game(game, read(f"2d6 vs {words}"))
    assert (expression.target, expression.note) == (target, note)
    for text in ("2d6 kick vs very hard", "2d6 vs very hard brute"):
        with pytest.raises(Refusal):
            in_game(game, read(text))
