"""A small Discord on loopback, gateway and REST, for running the bot as a real process.

It imports nothing from the project, so it can also drive an installed wheel.
"""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from aiohttp import WSMsgType, web
from msgspec import json

TOKEN = "a-token-for-the-stand-in"
MANAGE_SERVER = 1 << 5
EPHEMERAL = 1 << 6

_DISCORD_EPOCH_MS = 1_420_070_400_000
_TIME = "2026-01-01T00:00:00+00:00"


class Role(int):
    """A role's id, as the value of an option."""


_OPTION_TYPES = {Role: 8, str: 3, int: 4, bool: 5, bytes: 11}
_DEFERRED, _DEFERRED_UPDATE = 5, 6
_DEADLINE_SECONDS = 3


def user_payload(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def walk(components):
    for component in components:
        yield component
        for key in ("components", "accessory", "component"):
            children = component.get(key) or []
            yield from walk(children if isinstance(children, list) else [children])


_CONTEXTS = {"server": 0, "stranger": 0, "dm": 1, "group": 2}


class Who(NamedTuple):
    """A person at a table. A server's first channel has the server's id plus one."""

    server: int
    user: int
    admin: bool = False
    table: int = 1
    roles: tuple = ()
    place: str = "server"  # or "dm", "group" or "stranger": a server that has not added the app


@dataclass
class Exchange:
    """One interaction, and every call that the bot made in answer."""

    payload: dict
    answered: asyncio.Future
    calls: list = field(default_factory=list)
    deferred: bool = False
    message: dict | None = None
    acknowledged: bool = False
    expired: bool = False  # the person was shown "This interaction failed"
    late_by: float = 0  # how long it took to reach the bot
    hold: asyncio.Event | None = None  # keeps the bot's first call on its way until it is set
    files: list = field(default_factory=list)

    @property
    def body(self):
        return self.calls[-1]

    @property
    def private(self):
        return bool(self.message["flags"] & EPHEMERAL)

    @property
    def text(self):
        texts = [each.get("content", "") for each in walk(self.body.get("components") or [])]
        return (
            "\n".join(filter(None, [self.body.get("content"), *texts]))
            .replace("**", "")
            .replace("\u00a0", " ")
        )

    def address(self, label):
        """`⚔` stands for the first foe, and a final `*` for any ending."""
        found = [
            e["custom_id"]
            for e in walk(self.body["components"])
            if label == e.get("label")
            or (label.endswith("*") and e.get("label", "").startswith(label[:-1]))
            or (label == "⚔" and e.get("custom_id", "").startswith("attack:"))
        ]
        assert found, f"no {label} button on: {self.text}"
        return found[0]


class StandIn:
    def __init__(self, servers=(1000,)):
        self.servers = list(servers)
        self.application_id = 42
        self.registrations = []
        self.resumes = 0
        self.outages = set()
        self.availability = {"unavailable": False}  # without it, discord.py makes a new Guild
        self.portal = {}  # the application's own settings
        self.clock_offset = 0
        self.reject_cards = False
        self.uplink_bytes_a_second = None
        self.file_limit = 10 * 2**20
        self.rest_calls = 0
        self.exchanges = {}
        self.connected = asyncio.Event()
        self._files = {}
        self._ids = itertools.count()
        self._socket = None
        self._sequence = 0
        self._missed = []

    @asynccontextmanager
    async def serving(self, tls=None):
        app = web.Application(client_max_size=2**26)
        api = "/api/v10"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/gateway/", self._gateway),
                web.get("/files/{id}", self._file),
                web.get(api + "/users/@me", self._me),
                web.get(api + "/oauth2/applications/@me", self._application),
                web.get(api + "/gateway/bot", self._gateway_address),
                web.put(api + "/applications/{application}/commands", self._register),
                web.put(
                    api + "/applications/{application}/guilds/{server}/commands", self._register
                ),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.patch(api + "/webhooks/{application}/{token}/messages/@original", self._later),
                web.post(api + "/webhooks/{application}/{token}", self._later),
            ]
        )
        runner = self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def also_over(self, tls):
        """Returns a second port, which speaks TLS."""
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=tls).start()
        return self._runner.addresses[-1][1]

    # What people do. Each returns an Exchange whose `answered` completes with the final reply.

    def command(self, who, name, /, *, typing=None, **options):
        root, *subcommand = name.split()
        values, attachments = [], {}
        ids = (str(each) for each in options.values() if isinstance(each, Role))
        resolved = {
            "attachments": attachments,
            "roles": {it: {"id": it, "name": "R"} for it in ids},
        }
        for key, value in options.items():
            option = {"name": key.replace("_", "-"), "type": _OPTION_TYPES[type(value)]}
            sent = self._attach(value, attachments) if isinstance(value, bytes) else value
            sent = str(sent) if isinstance(sent, Role) else sent
            values.append(option | {"value": sent, "focused": key == typing})
        if subcommand:
            values = [{"name": subcommand[0], "type": 1, "options": values}]
        data = {"id": "1", "name": root, "type": 1, "options": values}
        return self._exchange(who, 4 if typing else 2, data | {"resolved": resolved})

    def click(self, who, card, address, values=None):
        data = {"custom_id": address, "component_type": 3 if values else 2, "values": values}
        return self._exchange(who, 3, data, message=card.message)

    def submit(self, who, address, **answers):
        fields = [{"custom_id": key, "values": values} for key, values in answers.items()]
        labels = [{"type": 18, "component": each} for each in fields]
        return self._exchange(who, 5, {"custom_id": address, "components": labels})

    async def send(self, exchange):
        """Its id, and so its deadline, dates from when it is first sent."""
        exchange.payload.setdefault("id", str(self._snowflake(exchange.late_by)))
        await self.dispatch("INTERACTION_CREATE", exchange.payload)

    async def ask(self, exchange):
        await self.send(exchange)
        async with asyncio.timeout(120):
            await exchange.answered
        return exchange

    def forget(self, exchange):
        del self.exchanges[exchange.payload["token"]]

    async def do(self, who, name, /, **options):
        return await self.ask(self.command(who, name, **options))

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = json.encode({"op": 0, "t": event, "s": self._sequence, "d": data})
        if self._socket is None or self._socket.closed:
            self._missed.append(frame)
        else:
            await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def drop_connection(self):
        self.connected.clear()
        await self._socket.close(code=4000)

    async def end_session(self):
        """As after a long gap: the bot cannot resume, and identifies afresh."""
        self.connected.clear()
        await self._socket.send_json({"op": 9, "d": False})

    def server_payload(self, server):
        everyone = {"id": str(server), "name": "@everyone", "permissions": "0", "position": 0}
        channel = {"id": str(server + 1), "type": 0, "name": "table", "position": 0}
        return {
            "id": str(server),
            "name": f"Server {server}",
            "roles": [everyone],
            "channels": [channel],
        }

    def _snowflake(self, ago=0):
        return self._milliseconds(ago) << 22 | next(self._ids) % 2**22

    def _milliseconds(self, ago=0):
        return int((time.time() + self.clock_offset - ago) * 1000) - _DISCORD_EPOCH_MS

    def _attach(self, data, attachments):
        file_id = str(self._snowflake())
        self._files[file_id] = data
        url = f"http://127.0.0.1:{self.port}/files/{file_id}"
        attachments[file_id] = {"id": file_id, "size": len(data), "filename": "f"}
        attachments[file_id] |= {"url": url, "proxy_url": url}
        return file_id

    def _exchange(self, who, kind, data, **extra):
        member = {
            "user": user_payload(who.user),
            "roles": who.roles,
            "joined_at": _TIME,
            "flags": 0,
        }
        payload = {
            "application_id": str(self.application_id),
            "type": kind,
            "token": f"secret-{next(self._ids)}",
            "version": 1,
            "data": data,
            "guild_id": str(who.server),
            "channel": {
                "id": str(who.server + who.table),
                "type": 0,
                "name": "table",
                "position": 0,
            },
            "member": member | {"permissions": str(MANAGE_SERVER if who.admin else 0)},
            "attachment_size_limit": self.file_limit,
        }
        owners = {"0": str(who.server)} if who.place == "server" else {"1": "77"}
        payload |= {"context": _CONTEXTS[who.place], "authorizing_integration_owners": owners}
        if who.place in ("dm", "group"):
            del payload["guild_id"]
            payload["user"] = payload.pop("member")["user"]
            payload["channel"] = {"id": str(who.server), "type": 1 if who.place == "dm" else 3}
        exchange = Exchange(payload | extra, asyncio.get_running_loop().create_future())
        self.exchanges[payload["token"]] = exchange
        return exchange

    # The gateway.

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False, max_msg_size=0)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json()["op"] if frame.type == WSMsgType.TEXT else None:
                case 1:
                    await socket.send_json({"op": 11})
                case 2:
                    self.intents = frame.json()["d"]["intents"]
                    await self._identify(socket)
                case 6:
                    await self._resume(socket)
        return socket

    async def _identify(self, socket):
        self._socket, self._missed = socket, []
        ready = {
            "user": user_payload(self.application_id),
            "guilds": [{"id": str(server), "unavailable": True} for server in self.servers],
            "session_id": "session",
            "resume_gateway_url": self._gateway_url,
            "shard": [0, 1],
            "application": {"id": str(self.application_id), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for server in set(self.servers) - self.outages:
            await self.dispatch("GUILD_CREATE", self.server_payload(server) | self.availability)
        self.connected.set()

    async def _resume(self, socket):
        self._socket, self.resumes = socket, self.resumes + 1
        while self._missed:
            await socket.send_frame(self._missed.pop(0), WSMsgType.TEXT)
        await self.dispatch("RESUMED", {})
        self.connected.set()

    @property
    def _gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    # REST.

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        return _json(user_payload(self.application_id))

    async def _application(self, _request):
        blank = dict.fromkeys(("name", "description", "verify_key"), "") | {"icon": None}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        identity = {"id": str(self.application_id), "owner": user_payload(1)}
        return _json(identity | blank | flags | self.portal)

    async def _gateway_address(self, _request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self._gateway_url, "shards": 1, "session_start_limit": limit})

    async def _register(self, request):
        self.registrations.append((request.match_info.get("server"), await request.json()))
        return _json([])

    async def _file(self, request):
        return web.Response(body=self._files.pop(request.match_info["id"]))

    async def _callback(self, request):
        exchange, body = await self._receive(request)
        if exchange.hold:
            await exchange.hold.wait()
        if refusal := self._refusal(exchange, body.get("data") or {}):
            return refusal
        exchange.acknowledged = True
        exchange.calls.append(body.get("data") or {})
        answer = {"interaction": {"id": request.match_info["id"], "type": exchange.payload["type"]}}
        if body["type"] in (4, _DEFERRED, 7):
            exchange.message = self._message(exchange, exchange.body.get("flags", 0))
            answer["resource"] = {"type": body["type"], "message": exchange.message}
        exchange.deferred = body["type"] in (_DEFERRED, _DEFERRED_UPDATE)
        if body["type"] == _DEFERRED_UPDATE:
            exchange.message = exchange.payload["message"]
        if not exchange.deferred:
            _settle(exchange)
        return _json(answer) if request.query.get("with_response") else web.Response(status=204)

    def _refusal(self, exchange, data):
        if exchange.acknowledged:
            return _json({"message": "Interaction already acknowledged.", "code": 40060}, 400)
        if self._milliseconds(ago=_DEADLINE_SECONDS) > int(exchange.payload["id"]) >> 22:
            exchange.expired = True
            _settle(exchange)
            return _json({"message": "Unknown interaction", "code": 10062}, 404)
        if self.reject_cards and data.get("components"):
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)
        return None

    async def _later(self, request):
        """An edit keeps the placeholder's privacy; a follow-up has its own."""
        exchange, body = await self._receive(request)
        exchange.calls.append(body)
        editing = request.method == "PATCH"
        flags = exchange.message["flags"] if editing else body.get("flags", 0)
        exchange.message = self._message(exchange, flags)
        # A public result's follow-up comes right behind the edit.
        asyncio.get_running_loop().call_later(0.5 if editing else 0, _settle, exchange)
        return _json(exchange.message)

    async def _receive(self, request):
        self.rest_calls += 1
        if request.content_type == "application/json":
            body = await request.read()
        else:
            form = await request.post()
            body, exchange = form["payload_json"], self.exchanges[request.match_info["token"]]
            exchange.files += [each.file.read() for each in form.values() if each is not body]
        if self.uplink_bytes_a_second:
            await asyncio.sleep(request.content_length / self.uplink_bytes_a_second)
        return self.exchanges[request.match_info["token"]], json.decode(body)

    def _message(self, exchange, flags):
        components = exchange.body.get("components") or []
        for each in walk(components) if exchange.body.get("attachments") else ():
            if "file" in each:
                each |= {"name": "f", "size": 1, "spoiler": False}
        return {
            "id": str(self._snowflake()),
            "channel_id": exchange.payload["channel"]["id"],
            "author": user_payload(self.application_id),
            "content": exchange.body.get("content") or "",
            "components": components,
            "flags": flags,
            "type": 20,
            "timestamp": _TIME,
            "edited_timestamp": None,
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }


def _settle(exchange):
    if not exchange.answered.done():
        exchange.answered.set_result(exchange)


def _json(data, status=200):
    # discord.py compares the content type exactly, so it must carry no charset.
    return web.Response(body=json.encode(data), status=status, content_type="application/json")
