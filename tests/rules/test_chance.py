from collections import Counter

import pytest

from rules.chance import faces_from, fair_die


def test_every_face_has_the_same_number_of_bytes():
    for sides in range(1, 256):
        faces = Counter(faces_from(bytes(range(256)), sides))
        assert faces == dict.fromkeys(range(1, sides + 1), 256 // sides)


@pytest.mark.parametrize("sides", [1, 6, 129, 255, 256])
def test_the_die_shows_every_face_and_no_other(sides):
    assert {fair_die(sides) for _ in range(40 * sides)} == set(range(1, sides + 1))
