"""Slow library calls never get more text than a name can hold."""

import unicodedata

import pytest
from rapidfuzz import process

from rules import limits
from rules.refusal import Refusal
from rules.sheets.items import Item
from rules.text.cleaning import clean_name, clean_note, fold
from rules.text.matching import find


def test_a_long_run_of_mixed_accents_is_never_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    text = "a" + "\u0316\u0301" * 5000
    for clean in (clean_name, clean_note):
        with pytest.raises(Refusal, match="holds up to"):
            clean(text)
    fold(text)
    assert 0 < max(lengths) <= 4 * limits.NAME_LENGTH


def test_a_near_miss_compares_only_short_keys(monkeypatch):
    compared = []
    monkeypatch.setattr(
        process, "extractOne", lambda key, names, **_: compared.extend([key, *names.values()])
    )
    with pytest.raises(Refusal, match="no item"):
        find("⨌" * 40 + "z", [Item("⨌" * 47 + str(number)) for number in range(9)], "item")
    assert max(map(len, compared)) == limits.NAME_LENGTH
