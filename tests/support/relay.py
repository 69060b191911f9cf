"""A loopback relay in front of the stand-in, which can be slow or can drop its connections."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, target_port, round_trip=0.0):
        self._target_port, self._round_trip = target_port, round_trip
        self.connections = 0
        self._generation = 0
        self._answers_to_lose = 0

    def forget_connections(self):
        """As a router does: the client learns of it only when it next sends."""
        self._generation += 1

    def lose_next_answer(self):
        self._answers_to_lose = 1

    @asynccontextmanager
    async def serving(self):
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        try:
            yield self
        finally:
            server.close()

    async def _serve(self, reader, writer):
        self.connections += 1
        generation = self._generation
        await asyncio.sleep(self._round_trip)  # what TCP's own handshake would take
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)

        async def pass_on(source, target):
            later = asyncio.get_running_loop().call_later
            with suppress(ConnectionError, asyncio.CancelledError):
                while (data := await source.read(65536)) and generation == self._generation:
                    if target is writer and self._answers_to_lose:
                        self._answers_to_lose -= 1
                        break
                    later(self._round_trip / 2, target.write, data)
            for each in (writer, far_writer):
                later(self._round_trip, each.transport.abort)

        with suppress(asyncio.CancelledError):
            await asyncio.gather(pass_on(reader, far_writer), pass_on(far_reader, writer))
