"""Where a wish is unclear or cannot be taken back, the bot asks."""

import re

import pytest

from tests.support.world import TG, UA, Seen

HACK = b'id="hack"\nname="Old Hack"\nextends="tunnel-goons"'


@pytest.mark.parametrize("harmless", ["a roll", "a tie", "a choice", "nothing"])
async def test_undo_never_removes_a_character_unasked(world, ua, harmless):
    await ua.alice.imports()
    if harmless == "a roll":
        await ua.alice.does("roll", ability="body", rolling=(1, 1))
    elif harmless == "a tie":
        await ua.alice.does("attack", difficulty="8", rolling=(3, 3))
    elif harmless == "a choice":
        await ua.alice.does("char use", character="Mara")
    before = world.dump()
    question = await ua.alice.does("undo")
    assert question.private
    assert "Mara joins" in question
    assert world.dump() == before
    undone = await ua.alice.taps(question, "Undo")
    assert not undone.private
    await ua.alice.is_refused("char show")
    await ua.alice.taps(undone, "Redo")
    assert await ua.alice.health() == 10


@pytest.mark.parametrize(("command", "options"), [("char rest", {}), ("gm dismiss", {})])
async def test_undo_takes_back_a_needless_rest_or_a_dismissal_itself(ua, command, options):
    await ua.alice.imports()
    assert not (await ua.gm.does(command, character="Mara", **options)).private
    assert not (await ua.gm.does("undo")).private
    assert "Mara" in await ua.bob.does("gm party")


@pytest.mark.parametrize(("seconds", "asks"), [(290, False), (310, True)])
async def test_undo_asks_after_five_minutes(world, ua, seconds, asks):
    await ua.alice.imports()
    await ua.alice.does("char hurt", amount=3)
    await world.env.advance_time(seconds)
    assert (await ua.alice.does("undo")).private == asks
    assert await ua.alice.health() == (7 if asks else 10)


async def test_an_undo_question_takes_back_only_what_it_showed(ua):
    await ua.alice.imports()
    question = await ua.alice.does("undo")
    await ua.alice.does("char hurt", amount=3)
    assert (await ua.alice.taps(question, "Undo")).refused
    assert await ua.alice.health() == 7


async def test_redo_goes_newest_first_with_the_rights_of_undo(world, ua):
    await ua.alice.imports()
    await ua.alice.does("char hurt", amount=3)
    await ua.alice.does("roll", ability="mind", difficulty="4", dangerous=True, rolling=(1, 1))
    state = world.game_state()
    of_roll, of_hurt = await ua.gm.does("undo"), await ua.alice.does("undo")
    for person, card in [(ua.gm, of_roll), (ua.bob, of_hurt)]:
        assert (await person.taps(card, "Redo")).refused
    await ua.alice.taps(of_hurt, "Redo")
    for card in (of_roll, of_hurt):
        assert (await ua.alice.taps(card, "Redo")).refused
    await ua.gm.taps(of_roll, "Redo")
    assert world.game_state() == state
    await ua.gm.does("gm fix", cancel=True)
    assert await ua.alice.health() == 7


@pytest.mark.parametrize("since", ["a change here", "a change elsewhere", "an erasure"])
async def test_redo_lapses(ua, since):
    await ua.bob.imports("Tobb")
    await ua.alice.imports(items=[{"name": "Club"}])
    await ua.alice.does("item give", name="Club", to="Tobb")
    undone = await ua.alice.does("undo")
    if since == "an erasure":
        await ua.bob.confirms("privacy delete")
    else:
        await ua.bob.at(ua.channel if "here" in since.split() else ua.other_channel).does(
            "char hurt", amount=1
        )
    assert (await ua.alice.taps(undone, "Redo")).refused
    assert await ua.alice.carrying() == {"Club": 1}


async def test_an_undone_revival_leads_with_the_death_and_the_log_says_who(ua):
    await ua.alice.imports()
    await ua.alice.does("roll", ability="mind", difficulty="20", dangerous=True, rolling=(1, 1))
    await ua.gm.does("gm fix", cancel=True)
    assert "0/10 💀" in (await ua.gm.does("undo")).text.splitlines()[0]
    lines = (await ua.alice.does("log")).text.splitlines()
    assert lines[-2].startswith("- ~~🛠️ Fixed")
    assert lines[-2].endswith(f"~~ (undone by <@{ua.gm.id}>)")


async def test_a_blocked_undo_keeps_another_tables_roll_from_a_player(ua):
    await ua.alice.imports()
    await ua.gm.at(ua.other_channel).does("encounter spawn", monster="Secret Lich", difficulty="9")
    await ua.alice.at(ua.other_channel).does("attack", rolling=(1, 1))
    blocked = await ua.alice.is_refused("undo")
    assert "Lich" not in blocked
    assert "vs 9" not in blocked
    assert "Lich" in await ua.gm.is_refused("undo")


async def test_undo_does_not_restore_a_pile_that_no_longer_fits(ua):
    def rules(tag):
        loot = f'loot=[{{name="L", entries=[{{name="Orb", ability="{tag}"}}]}}]'
        return "g.toml", f'id="g"\nname="G"\nabilities=[{{name="{tag}"}}]\n{loot}'.encode()

    await ua.admin.does("setup upload", file=rules("Grit"))
    await ua.admin.does("setup ruleset", name="g")
    await ua.gm.does("loot", rolling=(1, 1))
    await ua.gm.does("gm clear-loot")
    await ua.admin.confirms("setup upload", file=rules("Wit"))
    assert "no longer fits Orb" in await ua.gm.undoes()


@pytest.mark.parametrize("command", ["privacy delete", "setup erase", "char delete"])
async def test_a_destructive_question_works_once_and_for_ten_minutes(world, ua, command):
    options = {"character": "Mara"} if command == "char delete" else {}
    await ua.admin.imports()
    old = await ua.admin.does(command, **options)
    await world.env.advance_time(601)
    assert "10 minutes" in await ua.admin.taps(old, old.buttons[0])
    assert await ua.admin.health() == 10

    question = await ua.admin.does(command, **options)
    taps = (ua.admin.actor.click(question.message, label=question.buttons[0]) for _ in "12")
    first, second = await world.together(*taps)
    assert second.refused
    assert first.result.response.id == question.message.id
    assert not Seen(first.result, first.result.response).buttons
    assert first.private == (command == "privacy delete")
    assert not world.query("SELECT 1 FROM characters WHERE sheet IS NOT NULL")


async def test_an_upload_over_a_game_asks_and_hands_the_old_file_back(world, ua):
    await ua.admin.does("setup upload", file=("g.toml", HACK))
    question = await ua.admin.does("setup upload", file=("g.toml", HACK.replace(b"Old", b"New")))
    assert world.query("SELECT name FROM rulesets") == [("Old Hack",)]
    await world.restart()
    outcome = await ua.admin.taps(question, "Replace")
    assert "Old Hack was replaced" in outcome
    assert await outcome.result.response.attachments[0].read() == HACK
    assert world.query("SELECT name FROM rulesets") == [("New Hack",)]


async def test_clearing_the_role_or_the_servers_game_asks_first(world, ua):
    before = world.dump()["settings"]
    await ua.admin.does("setup gm-role")
    await ua.admin.does("setup ruleset", name="default")
    assert world.dump()["settings"] == before
    await ua.admin.confirms("setup ruleset", name="default")
    assert "plays Tunnel Goons" in await ua.alice.does("help")


async def test_settings_say_where_what_changed(ua):
    here = f"<#{ua.channel.id}>"
    await ua.admin.does("setup house-rules", item_cap=1, here=True)
    changed = await ua.admin.does("setup house-rules", item_cap=4)
    assert "+4" in changed
    assert here in changed
    assert re.findall(r"cap: (\S+)", (await ua.admin.does("setup show")).text) == ["+4", "+1"]
    await ua.admin.does("setup ruleset", name=TG, here=True)
    assert f"{here} (Tunnel Goons)" in await ua.admin.does(
        "setup ruleset", name=UA, everywhere=True
    )


async def test_a_refused_form_opens_again_as_it_was_filled_in(world, tg):
    await tg.bob.imports("Mara", game=TG)
    first = await tg.alice.does("char create")
    answers = {"name": "Mara", "build": "0/1/2", "gear": ["Cloak", "Wire"], "descriptions": "red"}
    refusal = await tg.alice.submits(first, **answers, own="Pet Frog")
    await world.restart()
    again = await tg.alice.taps(refusal, "Edit my answers")
    assert again.prefilled() == answers | {"own": "Pet Frog"}
    assert again.form["custom_id"] != first.form["custom_id"]
    await tg.alice.submits(again, name="Kit")
    assert list(await tg.alice.carrying()) == ["Cloak (red)", "Wire", "Pet Frog"]


async def test_every_other_form_can_be_opened_again_too(ua):
    await ua.alice.imports()
    roll = await ua.alice.does("roll", ability="body", rolling=(1, 1))
    call = await ua.gm.does("gm call", ability="body", difficulty="8")
    fight = await ua.gm.does("encounter spawn", monster="Orc")
    for person, card, label in [
        (ua.gm, roll, "Fix"),
        (ua.alice, call, "Roll with items…"),
        (ua.alice, fight, "Attack with…"),
    ]:
        refusal = await person.submits(await person.taps(card, label), modifier="two")
        assert (await person.taps(refusal, "Edit my answers")).prefilled()["modifier"] == "two"


async def test_random_on_the_form_is_left_to_the_dice(tg):
    form = await tg.alice.does("char create", name="Mara", build="3/0/0")
    answers = {"gear": ["Melee Weapon", "Rope"], "descriptions": "rusty sword", "own": "random"}
    await tg.alice.submits(form, rolling=(1,), **answers)
    assert list(await tg.alice.carrying()) == [
        "Melee Weapon (rusty sword)",
        "Rope",
        "Ranged Weapon",
    ]
