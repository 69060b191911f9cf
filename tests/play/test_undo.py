import random

import pytest

from tests.support.effort import effort
from tests.support.random_play import game_change
from tests.support.world import TG


@pytest.mark.parametrize("seed", range(effort(1, 4)))
async def test_any_changes_undone_newest_first_restore_each_earlier_state(world, table, game, seed):
    chance = random.Random(seed)
    world.dice.improvise(seed)
    await table.alice.imports(game=game)
    await table.bob.imports("Tobb", game=game)
    standing = "SELECT count(*) FROM journal WHERE status = 'stands'"
    history = []
    for _ in range(250):
        state, count = world.game_state(), world.query(standing)
        command, options = game_change(chance, game)
        person = chance.choice([table.gm, table.gm, table.alice, table.bob])
        if chance.random() < 0.03:
            question = await table.gm.tries("char delete", character="Tobb")
            question.refused or await table.gm.taps(question, "Delete")
        else:
            await person.tries(command, **options)
        if world.query(standing) != count:
            history.append(state)
        else:
            assert without_stances(world.game_state()) == without_stances(state)
    assert len(history) > 30
    for state in reversed(history):
        await table.gm.undoes()
        assert without_stances(world.game_state()) == without_stances(state)


def without_stances(state):
    """Having made a first attack is no game change, so no undo takes it back."""
    return repr(state).replace(',"stance":{}', "")


async def test_undo_restores_the_stance_along_with_the_blow(world, ua):
    await ua.alice.imports(items=[{"name": "Club"}])
    await ua.gm.does("encounter spawn", monster="Orc")
    before = world.game_state()
    await ua.alice.does("attack", ability="spirit", items="club", rolling=(6, 6))
    undone = await ua.gm.does("undo")
    assert world.game_state() == before
    assert not undone.private
    assert undone.foe_buttons


async def test_undo_skips_settings_seats_and_rolls_that_changed_nothing(ua):
    await ua.alice.imports()
    await ua.alice.does("char hurt", amount=3)
    await ua.admin.does("setup house-rules", item_cap=2)
    await ua.alice.does("char use", character="Mara")
    await ua.alice.does("roll", ability="body", difficulty="12", rolling=(1, 1))
    await ua.alice.does("attack", ability="mind", difficulty="8", rolling=(4, 4))
    await ua.alice.confirms("undo")
    assert await ua.alice.health() == 10


async def test_a_player_undoes_only_their_own_change_without_dice(ua):
    assert "nothing to undo" in await ua.gm.is_refused("undo")
    await ua.alice.imports()
    assert "someone else's" in await ua.bob.is_refused("undo")
    await ua.alice.does("loot", rolling=(1, 1))
    assert "rolled dice" in await ua.alice.is_refused("undo")
    await ua.gm.does("undo")


async def test_a_later_change_at_another_table_is_named(ua):
    await ua.alice.imports()
    await ua.alice.does("char hurt", amount=3)
    await ua.alice.at(ua.other_channel).does("item add", name="Torch")
    refusal = await ua.gm.is_refused("undo")
    assert f"<#{ua.other_channel.id}>" in refusal
    assert "Mara gains Torch" in refusal
    assert "/char heal" in refusal
    await ua.alice.at(ua.other_channel).does("undo")
    await ua.alice.does("undo")
    assert await ua.alice.health() == 10


async def test_undo_does_not_break_a_unique_name(ua):
    await ua.alice.imports()
    await ua.alice.does("char rename", name="Marra")
    await ua.bob.at(ua.other_channel).imports("mara")
    assert "called mara here already" in await ua.alice.is_refused("undo")


async def test_undo_does_not_break_the_character_limit(world, ua):
    await ua.alice.imports()
    await ua.alice.taps(await ua.alice.does("char delete", character="Mara"), "Delete")
    for number in range(50):
        await ua.alice.at(ua.other_channel).imports(f"Spare {number}")
        await world.env.advance_time(61)
    assert "up to 50" in await ua.alice.taps(await ua.alice.does("undo"), "Undo")


async def test_undo_does_not_restore_what_a_replaced_ruleset_cannot_play(ua):
    def rules(ability):
        return "g.toml", f'id="g"\nname="G"\nabilities=[{{name="{ability}"}}]'.encode()

    await ua.admin.does("setup upload", file=rules("Grit"))
    await ua.admin.does("setup ruleset", name="g")
    await ua.alice.does("char create", name="Mara")
    await ua.alice.taps(await ua.alice.does("char delete", character="Mara"), "Delete")
    await ua.admin.confirms("setup upload", file=rules("Wit"))
    assert "ruleset was replaced" in await ua.alice.undoes()


async def test_an_undone_tap_can_be_made_again(ua):
    await ua.alice.imports()
    card = await ua.gm.does("encounter spawn", monster="Orc")
    await ua.alice.attacks(card, rolling=(1, 1))
    await ua.gm.does("undo")
    await ua.alice.attacks(card, rolling=(6, 6))
    assert await ua.gm.foes() == {"Orc": 4}


async def test_earlier_states_go_after_thirty_days_but_entries_stay(world, tg):
    await tg.alice.imports(game=TG)
    await world.skip_days(29)
    await tg.alice.does("char hurt", amount=1)
    await world.skip_days(2)
    await tg.alice.confirms("undo")
    assert "30 days" in await tg.alice.is_refused("undo")
    assert "Mara joins" in await tg.alice.does("log")


async def test_undo_keeps_a_stance_that_a_harmless_attack_set_since(ua):
    await ua.alice.imports()
    await ua.alice.does("item add", name="Rope")
    await ua.alice.does("attack", ability="spirit", difficulty="12", safe=True, rolling=(1, 1))
    await ua.alice.confirms("undo")
    sheet = await ua.alice.sheet()
    assert (sheet["items"], sheet["stance"]["ability"]) == ([], "spirit")


async def test_a_blocked_undo_quotes_another_table_only_to_its_gm(ua):
    await ua.alice.imports()
    gm = ua.gm.at(ua.other_channel)
    await gm.does("encounter spawn", monster="Secret Lich", difficulty="9")
    await gm.does("encounter strike", foe="lich", character="Mara", damage=1)
    assert "strikes" not in await ua.alice.is_refused("undo")
    assert "Secret Lich strikes Mara" in await ua.gm.is_refused("undo")


async def test_undo_withdraws_a_call(ua):
    await ua.alice.imports()
    call = await ua.gm.does("gm call", ability="body", difficulty="hard", dangerous=True)
    assert "Everyone, roll Body" in await ua.gm.does("undo")
    assert "no longer open" in await ua.alice.taps(call, "Roll")
