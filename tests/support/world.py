"""The real bot under simcord, with people to play it. Every reply is held to Discord's limits."""

import functools
import json
import re
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing

import discord
import msgspec
import simcord
from simcord.backend import serializers

from bot.client import TunnelBot
from rules.play.foes import Foe
from storage.engine.database import open_database
from storage.records.journal import decode_event
from tests.support import discord_limits
from tests.support.dice import ScriptedDice
from tests.support.stand_in import walk

TG, UA = "tunnel-goons", "undead-adventures"
ORDINARY = {"bonus": 1, "slots": None, "absorbs": 0, "about": ""}


class Seen:
    """What a person sees in answer to one interaction."""

    def __init__(self, result, message=None):
        assert result.acknowledged, "the interaction got no answer"
        self.result = result
        self.form = result.modal
        self.message = message or [result.response, *result.followups][-1]
        self.components = list(walk(self.message.components)) if self.message else []
        if self.form:
            discord_limits.check_form(self.form)
        else:
            assert not self.message.embeds
            self.pings = set(self.message._message.ping_user_ids)
            assert not self.pings or self.text.startswith("🔔")
            discord_limits.check_message(self.message.components)

    @property
    def markdown(self):
        return "\n".join(each["content"] for each in self.components if "content" in each)

    @property
    def text(self):
        """As rendered: without bold marks or escapes."""
        text = re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", self.markdown)
        return text.replace("\u00a0", " ")

    @property
    def foe_buttons(self):
        return [each for each in self.components if each.get("custom_id", "").startswith("attack:")]

    @property
    def sum(self):
        """The working of the roll on this card, from after the dice."""
        return re.search(r"^-# (?:\+? ?[⚀-⚅] \d )+(.*)", self.text, re.MULTILINE)[1]

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def refused(self):
        return self.message is not None and self.private and self.text.startswith("✋")

    @property
    def buttons(self):
        return [each["label"] for each in self.components if each["type"] == 2]

    @property
    def menus(self):
        return [each for each in self.components if each["type"] == 3]

    @property
    def fields(self):
        return {
            each["component"]["custom_id"]: each["component"] for each in self.form["components"]
        }

    def address(self, label, nth=0):
        matches = [each for each in self.components if each.get("label") == label]
        assert matches, f"no {label} button among {self.buttons} on: {self.text}"
        return matches[nth]["custom_id"]

    def options(self, key):
        return [option["value"] for option in self.fields[key]["options"]]

    def prefilled(self):
        """What the form would submit untouched."""
        values = {}
        for key, field in self.fields.items():
            ticked = [
                option["value"] for option in field.get("options", []) if option.get("default")
            ]
            if ticked:
                values[key] = ticked[0] if field["type"] == 21 else ticked
            elif field.get("value"):
                values[key] = field["value"]
        return values

    async def file(self):
        (attachment,) = self.message.attachments
        return await attachment.read()

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<Seen {self.text or self.form!r}>"


class Person:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self.id = actor.id

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    async def tries(self, command, /, rolling=(), **options):
        self.world.dice.script(*rolling)
        options = {key.replace("_", "-"): value for key, value in options.items()}
        options |= {key: str(options[key]) for key in ("amount", "damage") if key in options}
        if self.channel is None:
            return Seen(await self.actor.slash(command, **options))
        return Seen(await self.actor.slash(self.channel, command, **options))

    async def does(self, command, /, **options):
        seen = await self.tries(command, **options)
        assert not seen.refused, seen
        return seen

    async def is_refused(self, command, /, **options):
        before = self.world.dump()
        seen = await self.tries(command, **options)
        assert seen.refused, seen
        assert self.world.dump() == before
        return seen

    async def taps(self, seen, label, nth=0, rolling=()):
        self.world.dice.script(*rolling)
        return Seen(await self.actor.click(seen.message, custom_id=seen.address(label, nth)))

    async def attacks(self, seen, nth=0, rolling=()):
        return await self.taps(seen, seen.foe_buttons[nth]["label"], rolling=rolling)

    async def confirms(self, command, /, **options):
        """The command must ask first, and is told yes."""
        question = await self.does(command, **options)
        assert question.private
        assert question.buttons[1:] == ["Keep"]
        outcome = await self.taps(question, question.buttons[0])
        assert not outcome.refused, outcome
        return outcome

    async def undoes(self):
        """Whether or not it asks first."""
        seen = await self.does("undo")
        return await self.taps(seen, "Undo") if seen.private else seen

    async def picks(self, seen, label):
        for menu in seen.menus:
            for option in menu["options"]:
                if option["label"] == label:
                    chosen = [option["value"]]
                    address = menu["custom_id"]
                    return Seen(await self.actor.select(seen.message, chosen, custom_id=address))
        raise AssertionError(f"no menu offers {label}")

    async def submits(self, seen, /, rolling=(), **changes):
        self.world.dice.script(*rolling)
        values = seen.prefilled() | {key.replace("_", "-"): each for key, each in changes.items()}
        return Seen(await self.actor.submit_modal(seen.result, values))

    async def types(self, command, option, text="", /, **filled):
        """The suggestions, as values by label."""
        where = () if self.channel is None else (self.channel,)
        choices = await self.actor.autocomplete(*where, command, option, text, **filled)
        discord_limits.check_choices(choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def sends(self, address, /, fields=None, values=None):
        """A button, menu or form by its address alone, as if it had been posted here."""
        backend = self.world.env.backend
        card = backend.create_message(self.channel.id, backend.bot_user.id, "an old card")
        extra = {"message": dict(serializers.message_payload(backend, card))}
        if fields is None:
            kind, data = 3, {"component_type": 3 if values else 2, "values": values}
        else:
            answers = [{"custom_id": key, "values": value} for key, value in fields.items()]
            kind, data = 5, {"components": [{"type": 18, "component": each} for each in answers]}
        result = await self.actor._dispatch_interaction(
            kind,
            self.channel,
            data | {"custom_id": str(address)},
            extra=extra,
            source_message_id=card.id,
        )
        return Seen(result)

    async def imports(self, name="Mara", game=UA, **sheet):
        """Start from an exact sheet."""
        abilities = {"body": 2, "mind": 0, "spirit": 1}
        if game == TG:
            abilities = {"brute": 2, "skulker": 1, "erudite": 0}
        file = {"format": 1, "ruleset": game, "name": name, "level": 1, "health": 10}
        file |= {"max_health": 10, "abilities": abilities, "items": [], "stance": {}} | sheet
        return await self.does("char import", file=("c.json", json.dumps(file).encode()))

    async def sheet(self, name=None):
        seen = await self.does("char export", **({"character": name} if name else {}))
        return json.loads(await seen.file())

    async def health(self, name=None):
        return (await self.sheet(name))["health"]

    async def carrying(self, name=None):
        return {item["name"]: item["count"] for item in (await self.sheet(name))["items"]}

    async def foes(self):
        rows = self.world.query(
            """SELECT state FROM foes JOIN tables ON tables.id = table_id
               WHERE channel = ? AND standing ORDER BY foes.id""",
            self.channel.id,
        )
        foes = (msgspec.json.decode(state, type=Foe) for (state,) in rows)
        return {foe.name: foe.health for foe in foes}


class Server:
    """An admin, a GM by role, and four players, at one channel."""

    def __init__(self, world, name, users=None):
        self.world = world
        self.guild = world.env.create_guild(name)
        self.channel = self.guild.create_text_channel("table")
        self.other_channel = self.guild.create_text_channel("other-table")
        self.gm_role = self.guild.create_role("GM")
        managers = self.guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self._users = users or {}
        self.admin, self.gm = self.join("admin", managers), self.join("gm", self.gm_role)
        self.alice, self.bob, self.cleo, self.dev = map(self.join, ("alice", "bob", "cleo", "dev"))

    def join(self, name, *roles):
        user = self._users.get(name) or self.world.env.create_user(name)
        self._users[name] = user
        return Person(self.world, self.guild.add_member(user, roles=roles), self.channel)

    async def plays(self, game):
        await self.admin.does("setup gm-role", role=self.gm_role)
        await self.admin.does("setup ruleset", name=game)
        return self

    async def another(self, game=UA):
        """A second server with the same people in it."""
        server = Server(self.world, "Elsewhere", dict(self._users))
        await self.world.env.settle()
        return await server.plays(game)

    async def thread(self, kind=discord.ChannelType.public_thread):
        channel = self.world.env.bot.get_channel(self.channel.id)
        thread = await channel.create_thread(name="side quest", type=kind)
        for person in (self.admin, self.gm, self.alice):
            self.world.env.backend.add_thread_member(thread.id, person.id)
        await self.world.env.settle()
        return self.channel.threads[-1]


class World:
    def __init__(self, path):
        self.path, self.dice = path, ScriptedDice()
        self._open = AsyncExitStack()

    async def start(self):
        self.env = simcord.Env(await self._new_bot(), shard_count=1)
        # simcord otherwise polls for 50 ms after any handler that never waits.
        self.env._settle_internal = functools.partial(self.env._settle_internal, idle=0.001)
        await self.env.start()

    async def restart(self):
        await self.env.settle()
        old = self.env.bot
        await self._open.aclose()
        await self.env.restart_bot(await self._new_bot())
        await old.close()
        await self.env.settle()

    async def stop(self):
        await self.env.shutdown()
        await self.env.bot.close()
        await self._open.aclose()

    async def skip_days(self, days):
        """Jump the clock with upkeep paused, since it would run thousands of times, then run it."""
        await self.pause_upkeep_for(days * 24 * 3600)
        await self.run_upkeep()

    async def pause_upkeep_for(self, seconds):
        self.env.bot.get_cog("Upkeep").tidy.cancel()
        await self.env.advance_time(seconds)

    async def run_upkeep(self):
        with self.env._bot_scope():  # only the bot's own tasks see the virtual clock
            self.env.bot.dispatch("ready")
        await self.env.settle()

    def in_dm(self, person):
        return Person(self, person.actor.user, None)

    async def together(self, *calls):
        """Deliver several raw simcord calls in the same instant."""
        held = []
        self.env.backend.emit = lambda *event: held.append(event)
        try:
            results = [await call for call in calls]
        finally:
            del self.env.backend.emit
        for event in held:
            self.env.backend.emit(*event)
        await self.env.settle()
        return [Seen(result) for result in results]

    def query(self, sql, *values):
        return self._reader.execute(sql, values).fetchall()

    def dump(self):
        """Everything stored, but for a refused form's answers and the process's own row."""
        tables = self.query(
            """SELECT name FROM sqlite_master
               WHERE type = 'table' AND name NOT IN ('drafts', 'run', 'sqlite_sequence')"""
        )
        return {name: self.query(f"SELECT * FROM {name}") for (name,) in tables}

    def last_event(self):
        return decode_event(self.query("SELECT event FROM journal ORDER BY id DESC LIMIT 1")[0][0])

    def last_roll(self):
        return self.last_event().roll

    def game_state(self):
        """All that undo promises to restore."""
        return (
            self.query("SELECT id, owner, name, sheet FROM characters WHERE sheet IS NOT NULL"),
            self.query("SELECT * FROM foes WHERE state IS NOT NULL"),
            self.query("SELECT * FROM piles WHERE length(items) > 2"),
            self.query("SELECT id FROM journal WHERE kind = 'SessionEnded' AND status != 'undone'"),
        )

    async def _new_bot(self):
        self.database = await self._open.enter_async_context(open_database(self.path))
        reader = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
        self._reader = self._open.enter_context(closing(reader))
        return TunnelBot(self.database, self.dice)


@asynccontextmanager
async def running_world(path):
    world = World(path)
    await world.start()
    try:
        yield world
    finally:
        await world.stop()
