import gc
import logging

import pytest
from discord.app_commands import CommandOnCooldown
from hypothesis import settings

from tests.support.everything import set_scene
from tests.support.world import TG, UA, Server, running_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise the collector walks every imported module many times in each test.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture
def logged_errors():
    """Any logged error fails the test, unless the test takes it off this list."""

    class Collector(logging.Handler):
        def emit(self, record):
            errors.append(self.format(record))

    errors, collector = [], Collector(logging.ERROR)
    logging.getLogger().addHandler(collector)
    yield errors
    logging.getLogger().removeHandler(collector)
    assert not errors, "\n".join(errors)


@pytest.fixture
async def world(tmp_path, logged_errors):
    async with running_world(tmp_path / "test.db") as world:
        yield world
        assert not [error for error in world.env.errors if not isinstance(error, CommandOnCooldown)]
        assert all(each.responded for each in world.env.backend.interactions.values())
        assert not world.dice.faces, "some scripted dice were never thrown"


@pytest.fixture
async def server(world):
    """A server that nobody has set up."""
    server = Server(world, "Home")
    await world.env.settle()
    return server


@pytest.fixture
async def ua(server):
    return await server.plays(UA)


@pytest.fixture
async def tg(server):
    return await server.plays(TG)


@pytest.fixture(params=[TG, UA])
def game(request):
    return request.param


@pytest.fixture
async def table(server, game):
    """A server for each bundled game in turn."""
    return await server.plays(game)


@pytest.fixture
async def scene(world, ua):
    return await set_scene(world, ua)
