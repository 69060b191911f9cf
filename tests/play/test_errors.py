"""The one error path."""

from bot.actions.context.table import Table


async def test_a_read_only_database_changes_nothing_and_recovers(world, ua, logged_errors):
    async def set_read_only(value):
        await world.database._writer.execute_fetchall(f"PRAGMA query_only = {value}")

    await ua.alice.imports()
    await set_read_only(True)
    assert "nothing changed" in await ua.alice.is_refused("char hurt", amount=1)
    assert "readonly" in logged_errors.pop()
    await set_read_only(False)
    assert "10 → 9" in await ua.alice.does("char hurt", amount=1)


async def test_a_fault_in_mid_action_is_logged_and_rolled_back(ua, monkeypatch, logged_errors):
    await ua.alice.imports()
    monkeypatch.setattr(Table, "record", lambda *_, **__: 1 / 0)
    assert "Sorry" in await ua.alice.is_refused("char hurt", amount=1)
    assert "ZeroDivisionError" in logged_errors.pop()


async def test_a_fault_in_autocomplete_is_logged_and_answered(ua, monkeypatch, logged_errors):
    monkeypatch.setattr(Table, "look_up", lambda *_: 1 / 0)
    assert await ua.alice.types("item use", "name") == {}
    assert "ZeroDivisionError" in logged_errors.pop()


async def test_a_button_from_another_version_is_explained(ua):
    assert "no such button" in await ua.alice.sends("teleport:1")
