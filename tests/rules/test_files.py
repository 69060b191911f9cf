"""Ruleset and character files, as editors save them and as people get them wrong."""

import json
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.play.line_ups import read_line_up
from rules.refusal import Refusal
from rules.rulesets.file import bundled, bundled_source, read_upload
from rules.sheets.file import read_character, sheet_from
from rules.text.cleaning import _folded, fold

RULESET = bundled_source("undead-adventures").replace('\nid = "undead-adventures"', '\nid = "copy"')
SMALL = 'id = "g"\nname = "G"\nextends = "undead-adventures"\n'
CHARACTER = {
    "format": 1,
    "ruleset": "undead-adventures",
    "name": "Zoë",
    "level": 1,
    "health": 8,
    "max_health": 10,
    "abilities": {"body": 3, "mind": 0, "spirit": 0},
    "items": [{"name": "Club", "count": 1}],
}
RESAVES = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("    ", "\t"),
}


def sheet(data):
    return sheet_from(bundled("undead-adventures"), read_character(data))


def character(**changes):
    return json.dumps(CHARACTER | changes).encode()


@pytest.mark.parametrize("resave", RESAVES.values(), ids=RESAVES)
def test_a_resaved_file_reads_the_same(resave):
    text = json.dumps(CHARACTER, indent=4, ensure_ascii=False)
    assert sheet(resave(text).encode()) == sheet(character())
    assert read_upload(resave(RULESET).encode())[0] == read_upload(RULESET.encode())[0]


def test_key_order_does_not_matter():
    backwards = dict(
        reversed((CHARACTER | {"abilities": {"Spirit": 0, "mind": 0, "BODY": 3}}).items())
    )
    assert repr(sheet(json.dumps(backwards).encode())) == repr(sheet(character()))
    lines = SMALL.splitlines()
    assert read_upload("\n".join(reversed(lines)).encode())[0] == read_upload(SMALL.encode())[0]


def test_an_item_with_no_tag_given_takes_the_games_own():
    assert sheet(character()).items[0].ability == "body"
    assert sheet(character(items=[{"name": "Club", "ability": None}])).items[0].ability is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3", "not UTF-8 text (line 2)"),
        (json.dumps(CHARACTER).encode("utf-16"), "not UTF-8"),
        (b"", "It is empty"),
        (b'{\n"format": 1,\n}', "Line "),
        (b"[]", "not a character file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b'```json\n{"format": 1}\n```', "```json — That line is a code fence"),
        (character(name="a" + "\u0301" * 20_000), "50 characters"),
        (b"[" * 200_000, "nested too deeply"),
        (b'{"format": 1' + b"0" * 5000 + b"}", "not valid JSON"),
        (b" " * 2**18 + b"{}", "256 KB"),
        (character(format=9), "newer tunnelbot"),
        (character(helth=3), "unknown key, “helth”. Did you mean health?"),
        (character(health="8"), "health must be a whole number."),
        (character(health=11), "health must be at most"),
        (character(max_health=1000), "max_health must be a whole number from 1 to 999"),
        (character(name="x" * 51), "50 characters"),
        (character(name="\ud800"), "name"),
        (character(note="x" * 301), "note must be text in quotes, of up to 300"),
        (character(abilities={"body": 100, "mind": 0, "spirit": 0}), "from -99 to 99"),
        (character(abilities={"body": 1}), "body, mind and spirit"),
        (character(abilities={"body": 1, "Body": 2, "mind": 0, "spirit": 0}), "twice"),
        (character(inventory=8), "Inventory Score"),
        (character(items=[{"name": "A", "count": 0}]), "A: count must be"),
        (character(items=[{"name": "A", "count": 999}, {"name": "a"}]), "up to 999"),
        (character(items=[{"name": "A", "ability": "luck"}]), "tagged luck"),
        (
            character(items=[{"name": str(n)} for n in range(101)]),
            "items must be a list of 0 to 100",
        ),
        (character(stance={"ability": "luck"}), "attacks with luck"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_character_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        sheet(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SMALL + "health = ", "Line 4 is: health ="),
        (SMALL + "health = ten\n", "Line 4 is: health = ten"),
        (SMALL + "credit = “Me”", "credit = “Me” — It has curly quotes"),
        (f"```toml\n{SMALL}```", "code fence"),
        (
            SMALL + 'abilities = ["Str"]',
            'Entry 1 of abilities must be written in braces with its name, as in { name = "Str" }',
        ),
        (
            SMALL + "[levels]\nevery = 2\nhealth = 3",
            "levels has health under it. A key of the whole file must come above",
        ),
        (
            'name = "G"\nabilities = [{name="A"}]\n[levels]\nid = "g"',
            "must come above the first [section]",
        ),
        (
            RULESET.replace(
                '"Zombie", health = 9, attack = 2', '"Zombie", health = 9, attack = "1d6"'
            ),
            "Zombie, in Rotting Flesh: attack must be a whole number.",
        ),
        (SMALL + "load.inventory = 5", "load.inventory would hinder no roll"),
        (SMALL + 'gear.choices = [{name="A"}]', "gear.choices would never be offered"),
        (
            SMALL + 'monsters = [{name="A", entries=[{name="B", health=1}, {name="b", health=2}]}]',
            "b, in A has a twin",
        ),
        (SMALL + "health = " + "9" * 5000, "not valid TOML"),
        (SMALL + "x = " + "[" * 100_000, "nested too deeply"),
        (SMALL + "a." * 100_000 + "a = 1", "nested too deeply (line 4)"),
        (SMALL + "[" + '"a" . ' * 40_000 + "a]", "nested too deeply"),
        ('extends = "undead-adventures"', "That file needs id"),
        (SMALL.replace('"g"', '"My Game"'), "id must be up to 40 lower-case"),
        (SMALL.replace('"g"', '"default"'), "reserved"),
        (SMALL.replace('"undead-adventures"', '"../x"'), "extends must be tunnel-goons or"),
        (SMALL.replace('"undead-adventures"', "[1]"), "extends must be tunnel-goons or"),
        (SMALL + "helth = 3", "Did you mean health?"),
        (SMALL + "abilities = []", "abilities must be a list of 1 to"),
        (SMALL + "abilities = [" + '{name="A"},' * 11 + "]", "abilities must be a list of 1 to"),
        (
            SMALL + 'abilities = [{name="Luck"}]',
            "Human, which comes from the game that yours extends, uses “Body”",
        ),
        (SMALL + 'races = [{name="A"}, {name="a"}]', "a is in races twice"),
        (SMALL + "races = [" + '{name="A"},' * 25 + "]", "races must be a list of 0 to 24"),
        (SMALL + 'words.race = " "', "words.race must be a word"),
        (SMALL + 'levels.gains = ["luck"]', '"health" or "inventory"'),
        (SMALL + 'difficulties = [{name="8", score=12}]', "starts with a letter"),
        (SMALL + 'gear.given = [{name="A", count=999}, {name="A"}]', "stack past 999"),
        (SMALL + "gear.choose = 2", "at least that many choices"),
        (SMALL + 'levels.gains = ["inventory"]', "levels.gains raises an Inventory Score"),
        (SMALL + 'monsters = [{name="A", entries=[]}]', "A: entries must be a list of 1"),
        (
            SMALL + 'monsters = [{name="A", entries=[{name="B", health=0}]}]',
            "B, in A: health must be",
        ),
        (
            SMALL + 'loot = [{name="A", entries=[{name=""}]}]',
            "Entry 1 of entries, in A has a bad name",
        ),
        (
            SMALL + 'loot = [{name="A", entries=[{name="B", ability="Luck"}]}]',
            "B, in A uses “Luck”",
        ),
        (SMALL + 'loot = [{name="A", entries=[{name="Club"}]}]', "described differently"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_ruleset_is_refused_with_its_key_or_line(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read_upload(text.encode())


def test_extends_merges_sections_and_swaps_races_for_points():
    game, _ = read_upload((SMALL + "points = 4\n[levels]\nevery = 5").encode())
    assert (game.points, game.races) == (4, ())
    assert (game.levels.every, game.levels.gains) == (5, ("health",))
    assert game.monsters == bundled("undead-adventures").monsters


def test_both_games_share_one_bestiary():
    goons, undead = (
        tomllib.loads(bundled_source(each)) for each in ("tunnel-goons", "undead-adventures")
    )
    assert goons["monsters"] == undead["monsters"]


@given(st.text(st.characters(codec="ascii")))
def test_plain_text_folds_as_any_other_does(text):
    assert fold(text) == _folded(text[:200])


def test_a_line_up_in_a_large_bestiary_does_not_read_every_name_again():
    entries = ",".join(f'{{name="Мертвец {number}",health=9}}' for number in range(3000))
    head = 'id="a"\nname="A"\nextends="tunnel-goons"\n[[monsters]]\nname="M"'
    source = f"{head}\nentries=[{entries}]"
    game, _ = read_upload(source.encode())
    read_line_up(game, "Мертвец 1")
    before = _folded.cache_info().misses
    wanted = read_line_up(game, "2 мертвец 2999, Lich H14")
    assert [each.name for each in wanted] == ["Мертвец 2999", "Lich"]
    assert _folded.cache_info().misses - before < 10
