import random
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.actions.dice import DiceRoll
from bot.ui.cards.dice import dice_card, read_card
from rules.chance import fair_die
from rules.dice.parser import parse, read
from rules.dice.roller import roll
from rules.dice.words import in_game
from rules.refusal import Refusal
from rules.rulesets.file import bundled

PIECES = "d D 2d6 d66 d% dF 0 1 3 999 k kh dl ! ro rr cs >= < = + - − * x / ( ) # vs hard é ²"

MODIFIERS = ["", "", "kh2", "KL", "d1", "dh", "!", "ro1", "rr<2", "!kh2", "ro<3dl1", "cs>=2"]

pools = st.builds(
    "{}{}{}".format,
    st.integers(3, 5),
    st.sampled_from(["d4", "D6", " d20", "d%"]),
    st.sampled_from(MODIFIERS),
)
sums = st.recursive(
    pools | st.sampled_from(["4dF", "1d66"]),
    lambda inner: st.one_of(
        st.builds("({})".format, inner),
        st.builds("-{}".format, inner),
        st.builds("{}{}{}".format, inner, st.sampled_from(["+", " − ", "*", " x "]), inner),
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), st.integers(1, 9)),
    ),
    max_leaves=6,
)
expressions = st.builds(
    "{}{}{}".format, st.sampled_from(["", "3#"]), sums, st.sampled_from(["", ">=9", " vs 4"])
)


@settings(max_examples=1000)
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=10).map("".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    with suppress(Refusal):
        expression = in_game(bundled("tunnel-goons"), read(text))
        assert len(roll(expression, fair_die)) == expression.repeats


@given(expressions, st.integers())
def test_the_dice_shown_add_up_to_the_total(text, seed):
    chance, expression = random.Random(seed), read(text).expression
    results = roll(expression, lambda sides: chance.randint(1, sides))
    rows = dice_card(DiceRoll(expression, results), private=False).blocks[0].splitlines()[1:]
    for row, result in zip(rows, results, strict=True):
        working, total = re.match(r"(.*) = \*\*(.*)\*\*", row.replace("−", "-")).groups()
        counting = iter("cs" in each for each in re.findall(r"\dd\S*", str(expression)))

        def value(pool, counting=counting):
            kept = re.sub(r"~~.*?~~", "", pool[0])
            faces = map(int, re.findall(r"-?[0-9]+", kept))
            return f"({kept.count('✓') if next(counting) else sum(faces)})"

        arithmetic = re.sub(r"\[.*?\]", value, working).replace("×", "*").replace("/", "//")
        assert eval(arithmetic) == int(total) == result.total


@given(expressions, st.text(max_size=20))
def test_an_echo_parses_to_the_same_thing_even_from_its_card(text, note):
    expression = read(f"{text} #{note}").expression
    card = dice_card(DiceRoll(expression, roll(expression, lambda _: 2)), private=False)
    echo, note_on_card = read_card(card.blocks[:1])
    assert parse(f"{echo} #{note_on_card}".strip()).expression == expression


def test_the_fair_die_shows_every_face_and_no_other():
    assert {fair_die(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}
