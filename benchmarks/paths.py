"""Every command, button and form, as something to prepare and then time once per table."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.databases import GEAR
from benchmarks.rig import Rig
from tests.support.party import sheet_file
from tests.support.pictures import picture
from tests.support.stand_in import Exchange, Who, walk

Prepare = Callable[[Rig, Who], Awaitable[Exchange]]

HACK = (Path(__file__).parents[1] / "docs/examples/lantern-divers.toml").read_bytes()


def command(name: str, /, **options: object) -> Prepare:
    async def prepare(rig: Rig, who: Who) -> Exchange:
        return rig.discord.command(who, name, **options)

    return prepare


def after(first: Prepare, then: Prepare) -> Prepare:
    async def prepare(rig: Rig, who: Who) -> Exchange:
        await rig.ask(await first(rig, who))
        return await then(rig, who)

    return prepare


def button(source: Prepare, label: str) -> Prepare:
    async def prepare(rig: Rig, who: Who) -> Exchange:
        card = await rig.ask(await source(rig, who))
        return rig.discord.click(who, card, card.address(label))

    return prepare


def form(source: Prepare, **answers: list[str]) -> Prepare:
    """Submitted as it opens, but for the given answers."""

    async def prepare(rig: Rig, who: Who) -> Exchange:
        opened = (await rig.ask(await source(rig, who))).body
        ticked = {
            field["custom_id"]: [each["value"] for each in field["options"] if each.get("default")]
            for field in walk(opened["components"])
            if "options" in field
        }
        return rig.discord.submit(who, opened["custom_id"], **ticked | answers)

    return prepare


ATTACK = command("attack", target="Ogre")
_CALL = command("gm call", ability="brute", difficulty="8")
_HIDDEN_CALL = command("gm call", ability="brute", difficulty="8", hidden=True)
_TRACKER = command("track add", name="Stress", max=6)
_SHEET = command("char show")
_VICTORY = after(
    command("encounter end"),
    after(command("encounter spawn", monster="Orc"), command("attack", modifier=20)),
)

# In an order in which each finds what it needs.
PATHS: dict[str, Prepare] = {
    "/attack": ATTACK,
    "/attack, bare": command("attack"),
    # A tap on the Ogre would be hopeless, and ask first.
    "Attack": button(
        after(
            command("encounter spawn", monster="Imp H13"),
            command("attack", target="Imp", modifier=-9),
        ),
        "Imp*",
    ),
    "Attack with…": after(
        command("encounter edit", foe="Imp", health=0), button(ATTACK, "Attack with…")
    ),
    "Attack anyway": button(button(ATTACK, "⚔"), "Attack anyway"),
    "Attack with… form": form(button(ATTACK, "Attack with…")),
    "Fix": button(ATTACK, "Fix"),
    "Fix form": form(button(ATTACK, "Fix"), modifier=["1"]),
    "/gm fix": command("gm fix", modifier=2),
    "/undo": command("undo"),
    "Redo": button(after(ATTACK, command("undo")), "Redo"),
    "/roll dice": command("roll", dice="4d6kh3+2"),
    "Again": button(command("roll"), "Again"),
    "/roll ability": command("roll", ability="brute", difficulty="hard", items="rope"),
    "/odds": command("odds"),
    "/gm call": _CALL,
    "Roll, on a call": button(_CALL, "Roll"),
    "Roll with items…": button(_CALL, "Roll with items…"),
    "Roll with items… form": form(button(_CALL, "Roll with items…")),
    "/char show": _SHEET,
    "Roll, on a sheet": button(_SHEET, "Roll Brute"),
    "Roll with…": button(_SHEET, "Roll with…"),
    "Roll with… form": form(button(_SHEET, "Roll with…"), difficulty=["9"], stakes=["advantage"]),
    "/roll save": command("roll", dice="8d6", save="Fireball"),
    "/roll, saved": command("roll", dice="Fireball"),
    "/roll forget": command("roll", forget="Fireball"),
    "/track add": _TRACKER,
    "+1": button(_TRACKER, "+1"),
    "/track change": command("track change", name="Stress", by=2),
    "/track show": command("track show"),
    "/track clear": command("track clear", name="Stress"),
    "/char portrait": command("char portrait", file=picture((800, 600), "JPEG")),
    "/char show, with a portrait": _SHEET,
    "/char portrait, cleared": command("char portrait"),
    "Level up": button(_SHEET, "Level up"),
    "Level up choice": button(button(_SHEET, "Level up"), "Brute +1, health +1"),
    "/char levelup": command("char levelup", ability="brute", gain="health"),
    "/char list": command("char list"),
    "/char note": command("char note", text="Owes a ghost money"),
    "/char hurt": command("char hurt", amount="1"),
    "/char heal": command("char heal", amount="1"),
    "/char rest": command("char rest"),
    "/char export": command("char export"),
    "/item add": command("item add", name="Helmet", count=5),
    "/item tag": command("item tag", name="Helmet", ability="erudite"),
    "/item edit": command("item edit", name="Helmet", about="Dented"),
    "/item use heal": after(
        command("item add", name="Salve"), command("item use", name="Salve", heal="d6")
    ),
    "/item use": command("item use", name="Helmet"),
    "/item give": command("item give", name="Helmet", to="Tobb"),
    "/item drop": command("item drop", name="Helmet"),
    "/item take": command("item take", name="Helmet"),
    "/loot": command("loot"),
    "Take": button(command("loot", count=0), "Take"),
    "/encounter spawn": command("encounter spawn", count=2, monster="Wolf"),
    "/encounter show": command("encounter show"),
    "/encounter edit": command("encounter edit", foe="Wolf A", health=3),
    "/encounter strike": command("encounter strike", foe="Wolf A", character="Tobb"),
    "Loot": button(_VICTORY, "Loot"),
    "/encounter end": after(command("encounter spawn"), command("encounter end")),
    "/encounter prepare": command("encounter prepare", name="Crypt", foes="Lich H14 A4, 4 Wolf"),
    "/encounter spawn, prepared": command("encounter spawn", monster="Crypt"),
    "/odds party": command("odds", party=True),
    "/gm nudge": after(command("attack", target="Lich", safe=True), command("gm nudge")),
    "/encounter spawn danger": after(
        command("encounter end"), command("encounter spawn", danger="fair")
    ),
    "/encounter forget": after(command("encounter end"), command("encounter forget", name="Crypt")),
    "Results": button(_HIDDEN_CALL, "Results"),
    "Reveal": button(_HIDDEN_CALL, "Reveal"),
    "/note": command("note", text="The door is ajar"),
    "/loot item": command("loot", item="120 gold, Black Blade"),
    "/random roll": command("random roll", name="Oracle"),
    "/random add form": form(
        command("random add", name="Rats"), name=["Rats"], entries=["1-3 Rats\n[2d6] bats"]
    ),
    "/random remove": command("random remove", name="Rats"),
    "/gm claim": command("gm claim"),
    "/gm rules": command("gm rules", item_cap=5),
    "/gm release": command("gm release"),
    "/setup open-tables": command("setup open-tables", enabled=True),
    "/gm party": command("gm party"),
    "/gm rest": command("gm rest"),
    "/gm edit": command("gm edit", character="Tobb", field="brute", value=3),
    "/gm clear-loot": command("gm clear-loot"),
    "/log": command("log"),
    "/gm end-session": command("gm end-session"),
    "/gm end-session form": form(command("gm end-session")),
    "/gm dismiss": command("gm dismiss", character="Tobb"),
    "/char hurt all": command("char hurt", amount="d2", character="all"),
    "/char offer": command("char offer"),
    "/delve": command("delve", rooms=3, danger="easy"),
    "A way on": button(command("delve"), "⚔️ Left"),
    "Flee": button(command("delve"), "Flee"),
    "Leave": button(command("delve"), "Leave"),
    "/help": command("help"),
    "Help topic": button(command("help"), "Rules"),
    "/char create": command("char create", name="Cass", build="2/1/0", items="Net, Rope, Wire"),
    "/odds target": after(
        command("encounter spawn", monster="Ogre"), command("odds", target="Ogre")
    ),
    "New character": button(command("help"), "New character"),
    "New character form": form(command("char create"), name=["Dorn"]),
    "/char import": command("char import", file=sheet_file("Edda", items=GEAR)),
    "/char rename": command("char rename", name="Eddie"),
    "/char delete": command("char delete", character="Eddie"),
    "Delete": button(command("char delete", character="Eddie"), "Delete"),
    "/char use": command("char use", character="Mara"),
    "/setup show": command("setup show"),
    "/setup house-rules": command("setup house-rules", item_cap=3),
    "/setup download": command("setup download"),
    "/setup upload": command("setup upload", file=HACK),
    "/setup remove": command("setup remove", name="lantern-divers"),
    "Remove": button(command("setup remove", name="lantern-divers"), "Remove"),
    "/setup export": command("setup export"),
    "/setup ruleset": command("setup ruleset", name="undead-adventures"),
    "/privacy show": command("privacy show"),
    "/privacy export": command("privacy export"),
    "/privacy delete": command("privacy delete"),
    "Erase my data": button(command("privacy delete"), "Erase my data"),
    "/setup erase": command("setup erase"),
    "Erase everything": button(command("setup erase"), "Erase everything"),
}

# One option for each source of suggestions, and what has been typed into it.
AUTOCOMPLETES: dict[str, Prepare] = {
    f"/{name} {option}, autocomplete": command(name, typing=option, **{option: typed})
    for name, option, typed in [
        ("roll", "dice", "4d6kh3+1"),
        ("roll", "forget", ""),
        ("track change", "name", ""),
        ("char hurt", "character", ""),
        ("random roll", "name", ""),
        ("roll", "ability", ""),
        ("roll", "difficulty", ""),
        ("roll", "items", "rope, "),
        ("roll", "character", ""),
        ("attack", "target", ""),
        ("attack", "items", ""),
        ("char show", "character", "m"),
        ("char create", "build", ""),
        ("char create", "items", ""),
        ("item add", "name", "a"),
        ("item use", "name", ""),
        ("item take", "name", ""),
        ("loot", "category", ""),
        ("encounter spawn", "monster", "s"),
        ("gm end-session", "attendees", ""),
        ("gm fix", "items", ""),
        ("gm edit", "field", ""),
        ("setup ruleset", "name", ""),
        ("setup download", "name", ""),
        ("setup remove", "name", ""),
    ]
}
