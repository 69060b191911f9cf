"""Hidden calls, prepared fights and random tables."""

import re

import pytest

from bot.ui.controls import Fix
from tests.support.commands import leaf_commands

DIFFICULTY, TOTAL, DICE = "613", "77", "[5,6]"


@pytest.fixture
async def hidden(ua):
    """Mara has rolled 5 and 6, for 77, against 613."""
    await ua.alice.imports()
    ua.call = await ua.gm.does("gm call", ability="body", difficulty=DIFFICULTY, hidden=True)
    ua.form = await ua.alice.taps(ua.call, "Roll with items…")
    ua.answer = await ua.alice.submits(ua.form, modifier="64", rolling=(5, 6))
    return ua


async def all_that_a_player_can_get(world, table):
    alice, seen = table.alice, [table.call, table.answer]
    for command in (
        "log",
        "privacy export",
        "privacy show",
        "char export",
        "char show",
        "undo",
        "gm fix",
        "odds",
        "gm party",
        "encounter show",
        "gm nudge",
    ):
        seen += [await alice.tries(command)]
    seen += [await alice.taps(table.call, label) for label in table.call.buttons]
    seen.append(
        await alice.sends(
            Fix(world.query("SELECT max(id) FROM journal WHERE kind = 'Rolled'")[0][0])
        )
    )
    texts = [table.form.form["title"], *(each.text for each in seen if each.message)]
    texts += [
        (await each.file()).decode() for each in seen if each.message and each.message.attachments
    ]
    for name, command in leaf_commands(world.env.bot).items():
        for option in (each for each in command.parameters if each.autocomplete):
            texts += (
                [] if name.startswith("setup") else await alice.types(name, option.display_name)
            )
    text = "\n".join(texts)
    telltales = (rf"\b{DIFFICULTY}\b", rf"(?<![.\d]){TOTAL}\b", re.escape(DICE), "⚄")
    return [each for each in telltales if re.search(each, text)]


async def test_a_hidden_roll_is_nowhere_until_it_is_revealed(world, hidden):
    assert await all_that_a_player_can_get(world, hidden) == []
    fixed = await hidden.gm.does("gm fix", items="none")
    undone = await hidden.gm.does("undo")
    assert all(each.private for each in (fixed, undone, await hidden.gm.taps(undone, "Redo")))
    results = await hidden.gm.taps(hidden.call, "Results")
    assert results.private
    assert results.sum.endswith(f"= {TOTAL} vs {DIFFICULTY}")
    assert await all_that_a_player_can_get(world, hidden) == []

    assert (await hidden.gm.taps(results, "Reveal")).sum == results.sum
    assert len(await all_that_a_player_can_get(world, hidden)) == 4


async def test_a_hidden_call_is_never_dangerous_and_its_undo_tells_nothing(hidden):
    await hidden.gm.is_refused(
        "gm call", ability="body", difficulty="8", hidden=True, dangerous=True
    )
    await hidden.gm.is_refused("gm fix", dangerous=True)
    assert DIFFICULTY not in await hidden.gm.undoes()


async def test_the_sessions_end_reveals_it_in_the_log_but_not_the_recap(hidden):
    assert TOTAL not in await hidden.gm.does("gm end-session", attendees="all")
    assert f"{TOTAL} vs {DIFFICULTY}" in await hidden.alice.does("log", session=1)


async def test_a_prepared_fight_is_the_gms_alone(ua):
    await ua.alice.imports()
    card = await ua.gm.does(
        "encounter prepare", name="Quokka lair", foes="Lich H14 A4, 4 Skeletons"
    )
    assert card.private
    assert "exact" in card
    await ua.gm.does("encounter forget", name="quokka")
    assert (await ua.gm.does("undo")).private
    assert "Quokka lair" in (await ua.gm.types("encounter spawn", "monster")).values()
    assert await ua.alice.types("encounter spawn", "monster", "quo") == {}
    assert await ua.alice.types("encounter forget", "name") == {}
    spawn = await ua.gm.does("encounter spawn", monster="quokka lair")
    assert "Lich A4" in spawn
    assert "that anyone dies" in spawn
    assert await ua.gm.foes() == {"Lich": 14} | {f"Skeleton {letter}": 8 for letter in "ABCD"}
    assert not re.search("uokka|prepared", spawn.text + (await ua.alice.does("log")).text)


@pytest.mark.parametrize(
    "foes", ["Lich", "Lich, H14", "11 Orc", "6 Orc, 5 Wolf", "Lich H0", "0 Orc", ","]
)
async def test_a_list_that_cannot_stand_is_refused(ua, foes):
    await ua.gm.is_refused("encounter spawn", monster=foes)
    await ua.gm.is_refused("encounter prepare", name="Lair", foes=foes)


async def test_a_sized_fight_has_a_foe_for_each_and_marks_what_moved(world, ua):
    await ua.gm.is_refused("encounter spawn", danger="fair")
    for player, name in [(ua.alice, "Mara"), (ua.bob, "Tobb")]:
        await player.imports(name, abilities={"body": 9, "mind": 0, "spirit": 0})
    spawn = await ua.gm.does("encounter spawn", danger="deadly", rolling=(1, 2, 2, 3))
    assert "moved off the book's, for this party: Skeleton +" in spawn
    stated = re.search(r"(\d+)% that anyone dies", spawn.text)
    assert 32 < int(stated[1]) < 48
    assert stated[0] in await ua.bob.does("odds", party=True)


async def test_a_gm_names_the_loot(ua):
    await ua.alice.imports()
    await ua.alice.is_refused("loot", item="120 gold")
    pile = await ua.gm.does("loot", item="1,200 gold, Black Blade")
    await ua.alice.taps(await ua.alice.taps(pile, "Take"), "Take")
    assert await ua.alice.carrying() == {"gold": 1200, "Black Blade": 1}


async def test_random_tables(world, table):
    for name in ("Oracle", "Reaction", "Name"):
        assert name in await table.alice.does("random roll", name=name, rolling=(2,))
    form = await table.gm.does("random add", name="Cellar")
    refusal = await table.gm.submits(form, entries="1-3 Rats\n4 [2d6 vs 3] coins")
    form = await table.gm.taps(refusal, "Edit my answers")
    await table.gm.submits(form, entries="1-3 Rats\n\n4 [2d6] coins\n2 ghosts")
    for dice, result in [((3,), "Rats"), ((4, 6, 5), "11 (2d6) coins"), ((5,), "2 ghosts")]:
        assert f"Cellar: {result}" in await table.alice.does(
            "random roll", name="cel", rolling=dice
        )
    assert "Rats" in (await table.gm.does("random add", name="cellar")).prefilled()["entries"]
    await table.gm.does("random remove", name="Cellar")
    await table.alice.is_refused("random roll", name="Cellar")
