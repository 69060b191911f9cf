"""Names and notes as people type them."""

import pytest
from markdown_it import MarkdownIt

from rules.text.cleaning import one_line

MARKUP = [
    "@everyone",
    "<@&1> <@2> <#3> <t:1:R>",
    "**bold** _it_ ~~x~~ ||y||",
    "`a` ```b",
    "# Big",
    "- dash",
    "1. one",
    "> quote",
    "[a](https://b.c) [d](https://e.f)",
    "two\nlines\r\n# here",
    "ends in \\",
]


def rendered(markdown):
    """The text that a CommonMark reader shows, and each kind of formatting that it finds."""
    blocks = MarkdownIt().enable("strikethrough").parse(markdown)
    inline = [child for block in blocks for child in block.children or []]
    shape = [token.type for token in blocks + inline if token.type not in ("text", "text_special")]
    return "".join(token.content for token in inline), shape


async def cards_with(server, text):
    """Put the text everywhere that it can go, and collect what comes back."""
    alice, gm = server.alice, server.gm
    quoted = '"' + text.encode("unicode_escape").decode() + '"'
    hack = f"""id="g"\nname={quoted}\ncredit={quoted}\nabilities=[{{name={quoted}, about={quoted}}}]
        loot=[{{name="L", entries=[{{name={quoted}}}]}}]"""
    cards = [
        await server.admin.does("setup upload", file=("g.toml", hack.encode())),
        await server.admin.does("setup ruleset", name="g"),
        await alice.does("help"),
        await alice.does("help", topic="rules"),
        await alice.imports(text, game="g", abilities={text: 1}, note=text, items=[{"name": text}]),
        await alice.does("char note", text=text),
        await gm.does("encounter spawn", monster=text, difficulty="9"),
        await alice.does("attack", items=text, note=text, rolling=(6, 6)),
        await alice.does("roll", note=text, rolling=(1, 1)),
        await gm.does("gm call", ability=text, difficulty="8", note=text),
        await alice.does("loot", rolling=(1, 1)),
        await gm.does("undo"),
        await alice.does("encounter show"),
        await alice.does("char list"),
        await alice.is_refused("char create", name=text),
        log := await alice.does("log"),
    ]
    return [card.markdown for card in cards] + [(await log.file()).decode()]


@pytest.mark.parametrize("text", MARKUP)
async def test_markup_shows_as_typed_and_every_card_keeps_its_shape(ua, text):
    ordinary = await cards_with(await ua.another(), "Ordinary")
    for plain_card, card in zip(ordinary, await cards_with(ua, text), strict=True):
        shown, shape = rendered(card)
        assert one_line(text) in shown
        assert shape == rendered(plain_card)[1]
        assert not any(live in card for live in (" @everyone", "<@&1>", "||", "https://"))


@pytest.mark.parametrize(
    "name", ["Zoë", "李明", "🐸", "👩‍🚀 O'Neil", "../x", "'; DROP TABLE x; --"]
)
async def test_any_name_works_everywhere(ua, name):
    await ua.alice.does("char create", name=name, build="Elf", rolling=(1, 1, 1))
    assert await ua.bob.types("char show", "character", name[:1]) == {name: name}
    assert name in await ua.gm.does("char hurt", amount=1, character=name)
    assert (await ua.alice.sheet())["name"] == name


async def test_look_up_ignores_case_accents_quotes_and_spaces(ua):
    await ua.alice.imports("Zoë")
    assert "Nature's Amulet" in await ua.gm.does(
        "item add", name="nature’s  amulet", character=" ZOE"
    )
    assert "uses Nature's Amulet" in await ua.alice.does("item use", name="NATURE’S amulet ")


@pytest.mark.parametrize("name", [" ", "\u200b\u202e", "x" * 51])
async def test_an_empty_or_overlong_name_is_refused(ua, name):
    await ua.alice.imports()
    assert "name" in await ua.alice.is_refused("item add", name=name)


async def test_a_pasted_label_is_the_same_as_choosing_it(ua):
    async def label(command, option, text):
        return next(iter(await ua.admin.types(command, option, text)))

    await ua.admin.does("setup ruleset", name=await label("setup ruleset", "name", "undead"))
    build = await label("char create", "build", "dwarf")
    await ua.admin.does("char create", name="Mara", build=build, rolling=(1, 1, 1))
    await ua.admin.does("encounter spawn", monster=await label("encounter spawn", "monster", "orc"))
    await ua.admin.does("item add", name=await label("item add", "name", "shield"), count=2)
    options = {
        "target": await label("attack", "target", ""),
        "ability": await label("attack", "ability", ""),
    }
    shield = await label("item use", "name", "shi")
    await ua.admin.does("encounter edit", foe="Orc", health=5)
    await ua.admin.does("item use", name=shield)
    assert "3 Body + 1 Shield = 6 vs 5" in await ua.admin.does(
        "attack", items=shield, rolling=(1, 1), **options
    )
    dice, difficulty = (
        await label("roll", "dice", "d6+1 go"),
        await label("roll", "difficulty", "ha"),
    )
    assert "`1d6 + 1 vs 12`\n💬 go\n" in await ua.admin.does(
        "roll", dice=dice, difficulty=difficulty, rolling=(1,)
    )


async def test_autocomplete_offers_25_and_typing_reaches_the_rest(ua):
    assert len(offered := await ua.gm.types("encounter spawn", "monster")) == 25
    assert "Ogre" not in offered.values()
    assert list((await ua.gm.types("encounter spawn", "monster", "gob")).values()) == [
        "Goblin",
        "Hobgoblin",
    ]


async def test_autocomplete_completes_the_last_of_a_list(ua):
    await ua.alice.imports(items=[{"name": "Club"}, {"name": "Cloak"}, {"name": "Map"}])
    assert list(await ua.alice.types("attack", "items", "club, cl")) == ["club, Cloak"]
    assert list(await ua.gm.types("roll", "items", "Map,", character="Mara")) == [
        "Map, Club",
        "Map, Cloak",
    ]
    assert await ua.bob.types("attack", "items") == {}
    assert await ua.bob.types("char hurt", "character") == {}


async def test_dice_autocomplete_explains_and_never_changes_the_text(ua):
    assert await ua.alice.types("roll", "dice", "4D6k3") == {"4D6k3 · ✓ 4d6kh3": "4D6k3"}
    ((label, value),) = (await ua.alice.types("roll", "dice", "2d6r1")).items()
    assert (label[:25], value) == ("2d6r1 · ✗ Bots disagree o", "2d6r1")
    ((label, value),) = (await ua.alice.types("roll", "dice", long := "1+" * 48 + "d6")).items()
    assert value == long
    await ua.alice.is_refused("roll", dice=label)
    assert await ua.alice.types("roll", "dice", "1+" * 60 + "d6") == {}


async def test_a_name_that_only_looks_like_a_label_is_kept_whole(ua):
    await ua.alice.imports()
    await ua.alice.does("item add", name="Club · of doom")
    assert await ua.alice.carrying() == {"Club · of doom": 1}


async def test_broken_unicode_in_a_file_gets_a_plain_refusal(ua):
    file = rb'{"format": 1, "\ud800\u00e9": 1}'
    await ua.alice.is_refused("char import", file=("c.json", file))
