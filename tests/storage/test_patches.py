import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.sheets.items import Item
from rules.sheets.sheet import Sheet, Stance
from storage.records.patches import patch_for, patched

items = st.lists(st.builds(Item, st.sampled_from("abcd"), st.integers(1, 2)), max_size=6).map(tuple)
sheets = st.none() | st.builds(
    Sheet,
    name=st.sampled_from("AB"),
    abilities=st.just({"body": 1}),
    health=st.integers(0, 2),
    max_health=st.just(2),
    items=items,
    stance=st.none() | st.builds(Stance, st.none() | st.just("body")),
)


@given(sheets, sheets)
def test_a_patch_puts_back_what_there_was(earlier, later):
    assert patched(later, patch_for(earlier, later), Sheet) == earlier


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("char hurt", {"amount": 1}),
        ("item use", {"name": "Thing 50"}),
        ("item drop", {"name": "Thing 7"}),
    ],
)
async def test_a_change_to_a_big_sheet_is_small_in_the_journal(world, ua, command, options):
    await ua.alice.imports(items=[{"name": f"Thing {number}"} for number in range(100)])
    await ua.alice.does(command, **options)
    ((size,),) = world.query(
        """SELECT length(event) + sum(length(patch)) FROM journal JOIN changes ON entry = id
           WHERE id = (SELECT max(id) FROM journal)"""
    )
    assert size < 250
