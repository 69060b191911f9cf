"""Every card, form and list at the limits. The fixtures hold each reply to Discord's own."""

import json

import pytest

from bot.ui.cards.help import TOPICS
from tests.support import discord_limits
from tests.support.commands import leaf_commands


def largest_game(long):
    def entries(tag, count, rest=""):
        return (
            "["
            + ",".join(
                f"{{name={json.dumps(long(f'{tag}{n}'), ensure_ascii=False)}{rest}}}"
                for n in range(count)
            )
            + "]"
        )

    def text(value):
        return json.dumps(value, ensure_ascii=False)

    sentence, first = text(long("", 300)), text(long("a0"))
    terms = ("ability", "abilities", "race", "difficulty", "defense")
    words = ", ".join(f"{term}={text(long('', 20))}" for term in terms)
    return f"""
        id = "{"x" * 40}"
        name = {text(long("game"))}
        credit = {sentence}
        health = 999
        abilities = {entries("a", 10, f", about={sentence}")}
        races = {entries("r", 24, f", scores={{{first}=99}}")}
        difficulties = {entries("d", 10, ", score=999")}
        words = {{ {words} }}
        load = {{ inventory = 1, hinders = [{", ".join(text(long(f"a{n}")) for n in range(10))}] }}
        levels = {{ gains = ["health", "inventory"] }}
        monsters = [{{ name = "M", entries = {entries("m", 40, ", health=999, attack=999")} }}]
        loot = [{{ name = "L", entries = {entries("i", 100, f", ability={first}")} }}]
        [gear]
        choose = 10
        choices = {entries("c", 60)}
        given = {entries("g", 20)}
        rolled = [{", ".join(f'{{name="T", entries={entries(f"t{n}-", 1)}}}' for n in range(20))}]
    """.encode()


@pytest.mark.parametrize("filler", ["*", "🐸"])
async def test_everything_fits_and_every_item_can_be_reached(world, ua, filler):
    def long(start, length=50):
        return start + filler * (length - len(start))

    admin, alice, note = ua.admin, ua.alice, long("", 300)
    world.dice.improvise()
    await admin.does("setup upload", file=("g.toml", largest_game(long)))
    await admin.does("setup ruleset", name="x" * 40)
    for topic in TOPICS:
        await alice.does("help", topic=topic)
    await alice.submits(await alice.does("char create"), name=long("new"))

    items = [{"name": long(f"i{n}"), "count": 999} for n in range(100)]
    sheet = {"game": "x" * 40, "abilities": {long(f"a{n}"): 98 for n in range(10)}, "items": items}
    sheet |= {
        "health": 998,
        "max_health": 998,
        "note": note,
        "race": long("r0"),
        "unspent_levels": 9,
    }
    for number in range(30):
        await ua.bob.imports(long(f"p{number}"), **sheet)
        await world.env.advance_time(7)
    page = await alice.imports(long("me"), **sheet)
    listed = page.text
    pages = int(page.buttons[-1].split()[-1])
    for number in range(2, pages + 1):
        page = await alice.taps(page, f"Page {number} of {pages}")
        listed += page.text
    assert all(item["name"] in listed for item in items)
    choices = await alice.taps(page, "Level up")
    await alice.taps(choices, choices.buttons[0])

    await admin.does("encounter spawn", count=10)
    target = next(iter(await admin.foes()))
    card = await alice.does("attack", target=target, note=note, safe=True, modifier=99)
    assert " more" in card.sum
    card = await alice.submits(await alice.taps(card, "Attack with…"), stakes=["safe"])
    assert "+ 99" in card
    fixed = await admin.submits(await admin.taps(card, "Fix"))
    assert fixed.text.count(" more") == 1
    await alice.does("attack", target=target, items="none", note=note, safe=True)
    call = await admin.does("gm call", ability="a0", difficulty="d0", note=note)
    await alice.submits(await alice.taps(call, "Roll with items…"))

    for item in items:
        pile = await alice.does("item drop", name=item["name"])
    assert [len(menu["options"]) for menu in pile.menus] == [25] * 4
    assert f"takes {items[99]['name']}" in await alice.picks(pile, items[99]["name"])
    await alice.does("loot", count=10)
    await admin.undoes()

    everything = {"items": ", ".join(item["name"] for item in items)}
    await alice.does("odds", **everything)
    await alice.does("odds", target=target)
    await admin.submits(await admin.does("gm end-session"))
    await admin.does("gm end-session", attendees="all")
    await admin.undoes()
    for command in (
        "gm rest",
        "gm party",
        "encounter show",
        "char list",
        "setup show",
    ):
        await admin.does(command)
    await ua.bob.does("privacy show")
    log = await (await alice.does("log", session=1)).file()
    assert log.count(b"+ 1 i99") >= 3

    await admin.does("encounter prepare", name=long("fight"), foes=f"10 {long('own')} H999 A999")
    form = await admin.does("random add", name=long("table"))
    await admin.submits(form, entries="\n".join([long("", 39)] * 100))
    await alice.does("odds", party=True)
    for person in (alice, admin):
        await person.does("roll", save=long("roll"))
    await alice.does("track add", name=long("tracker"), value=9999, modifier=-99)
    for name, command in leaf_commands(world.env.bot).items():
        for option in (each for each in command.parameters if each.autocomplete):
            person = admin if name.startswith(("setup", "encounter", "random")) else alice
            assert await person.types(name, option.display_name), (name, option.name)
    await admin.does("encounter end")


async def test_the_command_tree_fits_and_explains_itself(world):
    tree = world.env.bot.tree
    for command in tree.get_commands():
        discord_limits.check_command(command.to_dict(tree))
    for name, command in leaf_commands(world.env.bot).items():
        # discord.py puts an ellipsis for a description that is missing or too long.
        assert not any("…" in each.description for each in (command, *command.parameters)), name
