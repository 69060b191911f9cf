"""What a person does twice, or takes back, and what the card then tells them."""

import pytest


async def test_a_cancelled_answer_to_a_call_can_be_made_again_once(ua):
    await ua.alice.imports()
    call = await ua.gm.does("gm call", ability="body", difficulty="8", who="Mara")
    await ua.alice.taps(call, "Roll", rolling=[1, 1])
    await ua.gm.does("gm fix", cancel=True)
    assert "Mara" in await ua.gm.does("gm nudge")
    assert "succeeds" in await ua.alice.taps(call, "Roll", rolling=[6, 6])
    assert "already" in await ua.alice.taps(call, "Roll")


async def test_a_cancelled_answer_never_stands_beside_the_one_that_replaced_it(ua):
    await ua.alice.imports()
    call = await ua.gm.does("gm call", ability="body", difficulty="8", dangerous=True)
    first = await ua.alice.taps(call, "Roll", rolling=[1, 1])
    await ua.gm.does("gm fix", cancel=True)
    await ua.alice.taps(call, "Roll", rolling=[6, 6])
    assert "again since" in await ua.gm.taps(first, "Fix")
    assert "succeeds" in await ua.gm.does("undo")
    assert await ua.alice.health() == 10
    await ua.gm.does("undo")
    assert await ua.alice.health() == 6


async def test_a_closed_call_waits_for_nobody(ua):
    await ua.alice.imports()
    call = await ua.gm.does("gm call", ability="body", difficulty="8", hidden=True)
    assert "waiting for Mara" in await ua.gm.taps(call, "Results")
    await ua.gm.does("gm end-session", attendees="all")
    assert "waiting" not in await ua.gm.taps(call, "Reveal")


async def test_a_private_roll_is_revealed_once(ua):
    card = await ua.alice.does("roll", dice="d20", private=True, rolling=[7])
    assert not (await ua.alice.taps(card, "Reveal")).private
    assert (await ua.alice.taps(card, "Reveal")).refused


async def test_a_released_table_is_told_where_its_campaign_goes_on(ua):
    await ua.gm.does("gm claim")
    await ua.gm.does("encounter prepare", name="Crypt", foes="Wolf")
    assert "in place of" in await ua.gm.does("encounter prepare", name="Crypt", foes="Orc")
    stored = await ua.gm.does("privacy show")
    assert "1 campaign that you run\n- 1 prepared fight" in stored
    thread = await ua.thread()
    await ua.gm.at(thread).does("note", text="Meanwhile")
    assert f"goes on in <#{thread.id}>" in await ua.gm.does("gm release")
    assert "goes on" not in await ua.gm.at(thread).does("gm release")


async def test_dice_before_an_item_are_rolled_for_loot_and_refused_elsewhere(ua):
    await ua.alice.imports()
    assert "7 gold (2d6: rolled 3, 4)" in await ua.gm.does("loot", item="2d6 gold", rolling=[3, 4])
    assert "takes 1 gold" in await ua.alice.does("item take", name="gold")
    assert "starts with dice" in await ua.alice.is_refused("item add", name="2d6 gold")
    await ua.alice.does("item add", name="d20 of Doom")
    loot = await ua.gm.does("loot", item="d6gp and 1d4 torches", rolling=[5, 2])
    assert "5 gp (1d6: rolled 5), Torch ×2 (1d4: rolled 2)" in loot
    assert "Leave count out" in await ua.gm.is_refused("loot", item="2d6 gold", count=3)


@pytest.mark.parametrize(
    "entries",
    [
        "2 Dragon\n3-6 Rats\n7 Nothing\n8-11 Bats\n12 Gold",
        "2 Dragon\n3 Rats\n4 Bats",
        "3 rats\n10-20 coins\na hat",
        "1-3 Rats\n5-6 Bats",
        "1-3 Rats\n3-6 Bats",
        "[2d] bats",
    ],
)
async def test_a_table_that_one_die_would_roll_wrongly_is_refused(ua, entries):
    form = await ua.gm.does("random add", name="Noises")
    assert (await ua.gm.submits(form, entries=entries)).refused


async def test_an_ability_typed_as_dice_points_to_its_option(ua):
    await ua.alice.does("roll", dice="d6", save="Fireball", rolling=[1])
    assert "ability option" in await ua.alice.is_refused("roll", dice="body")


async def test_a_copy_with_a_bundled_games_name_can_be_removed_by_it(ua):
    source = b'id="copy"\nname="Tunnel Goons"\nextends="tunnel-goons"'
    await ua.admin.does("setup upload", file=("g.toml", source))
    assert "Remove" in (await ua.admin.does("setup remove", name="Tunnel Goons")).buttons


@pytest.mark.parametrize(
    ("line", "advice"),
    [('rest = "1d6+Grit"', "only dice and numbers"), ('[monsters]\nname = "A"', "[[monsters]]")],
)
async def test_a_rulesets_author_gets_advice_for_a_file(ua, line, advice):
    source = f'id="a"\nname="A"\nabilities=[{{name="Grit"}}]\n{line}'
    assert advice in await ua.admin.is_refused("setup upload", file=("g.toml", source.encode()))


async def test_each_opening_of_a_fix_form_has_an_id_of_its_own(ua):
    await ua.alice.imports()
    card = await ua.alice.does("roll", ability="body", rolling=[1, 2])
    first, second = [(await ua.gm.taps(card, "Fix")).form["custom_id"] for _ in range(2)]
    assert first != second
