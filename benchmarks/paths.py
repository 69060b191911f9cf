"""Every command, button and form, as something to prepare and then time once per table."""

from pathlib import Path

from benchmarks.databases import GEAR
from benchmarks.prepare import Prepare, addressed, after, button, by_another, command, form
from benchmarks.rig import Rig, player
from rules.ids import name_id
from tests.support.party import sheet_file
from tests.support.pictures import picture
from tests.support.stand_in import Exchange, Role, Who

_EXAMPLES = Path(__file__).parents[1] / "docs/examples"
_UPLOAD = command("setup upload", file=(_EXAMPLES / "lantern-divers.toml").read_bytes())
_WITH_TWO_FORMS = (_EXAMPLES / "night-market.toml").read_bytes()


ATTACK = command("attack", target="Ogre")
_CALL = command("gm call", ability="brute", difficulty="8")
_HIDDEN_CALL = command("gm call", ability="brute", difficulty="8", hidden=True)
_TRACKER = command("track add", name="Stress", max=6)
_SHEET = command("char show")
_VICTORY = after(
    command("encounter end"),
    command("encounter spawn", monster="Orc"),
    command("attack", modifier=20),
)
_DELVE = command("delve")


# The second room can be a rest in a delve of three, and a trap in one of four.
_TRAP = button(button(button(command("delve", rooms=4), "⚔️ Left"), "Flee"), "🪤*")


async def _turn_a_sheet(rig: Rig, who: Who) -> Exchange:
    card = await rig.do(who, "char show")
    character_id = card.address("Roll with…").partition(":")[2]
    return rig.discord.click(who, card, f"sheet:{character_id}:1")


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
    "Undo": button(after(ATTACK, command("roll", ability="brute"), command("undo")), "Undo"),
    "Keep": button(command("privacy delete"), "Keep"),
    "/roll dice": command("roll", dice="4d6kh3+2"),
    "Again": button(command("roll"), "Again"),
    "Reveal, on a private roll": button(command("roll", private=True), "Reveal"),
    "/roll ability": command("roll", ability="brute", difficulty="hard", items="rope"),
    "/odds": command("odds"),
    "/gm call": _CALL,
    "Roll, on a call": button(_CALL, "Roll"),
    "Roll with items…": button(_CALL, "Roll with items…"),
    "Roll with items… form": form(button(_CALL, "Roll with items…")),
    "/char show": _SHEET,
    "Roll, on a sheet": button(_SHEET, "Roll Brute"),
    "A sheet's page": _turn_a_sheet,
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
    "A list's page": addressed(command("char list"), "roster:1"),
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
    "Take, from a menu": addressed(
        command("loot", item="Lamp"), "take-menu:0", str(name_id("Lamp"))
    ),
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
    "/random add": command("random add", name="Rats"),
    "Edit my answers": addressed(_SHEET, "reopen:add-random"),
    "/random add, by button": addressed(_SHEET, "add-random"),
    "/random add form": form(
        command("random add", name="Rats"), name=["Rats"], entries=["1-3 Rats\n[2d6] bats"]
    ),
    "/random remove": command("random remove", name="Rats"),
    "/gm claim": command("gm claim"),
    "/gm rules": command("gm rules", item_cap=5),
    "/gm release": command("gm release"),
    "Claim this table": addressed(_SHEET, "claim"),
    "/gm release, the last table": command("gm release"),
    "/setup open-tables": command("setup open-tables", enabled=True),
    "/gm party": command("gm party"),
    "/gm rest": command("gm rest"),
    "/gm edit": command("gm edit", character="Tobb", field="brute", value=3),
    "/gm clear-loot": command("gm clear-loot"),
    "/log": command("log"),
    "/gm end-session": command("gm end-session"),
    "/gm end-session, by button": addressed(_SHEET, "end-session"),
    "/gm end-session form": form(command("gm end-session")),
    "/gm dismiss": command("gm dismiss", character="Tobb"),
    "/char hurt all": command("char hurt", amount="d2", character="all"),
    "/char offer": command("char offer"),
    "/delve": command("delve", rooms=3, danger="easy"),
    "Join": by_another(button(_DELVE, "Join")),
    "A way on": button(_DELVE, "⚔️ Left"),
    "Flee": button(_DELVE, "Flee"),
    "Rest, in a delve": button(button(_DELVE, "🕯️ Left"), "Rest"),
    "Leave": button(_DELVE, "Leave"),
    "Rest, after a delve": button(
        button(after(_DELVE, command("char hurt", amount="1")), "Leave"), "Rest"
    ),
    "With an item…": button(_TRAP, "With an item…"),
    "With an item… form": form(button(_DELVE, "With an item…")),
    "A way past a trap": addressed(after(button(_DELVE, "Leave"), _TRAP), "delve-meet:"),
    "Delve again": button(button(_DELVE, "Leave"), "Delve again"),
    "Attack as…": addressed(
        after(
            button(_DELVE, "Leave"),
            command("encounter spawn"),
            command("char create", name="Pip", build="random", items="random", ally=True),
        ),
        "attack-as:",
    ),
    "Take, on an offer": by_another(
        button(
            lambda rig, who: command("char offer", character="Pip")(rig, player(who.server)), "Take"
        )
    ),
    "/help": command("help"),
    "Help topic": button(command("help"), "Rules"),
    "/char create": command("char create", name="Cass", build="2/1/0", items="Net, Rope, Wire"),
    "/odds target": after(
        command("encounter end"),
        command("encounter spawn", monster="Ogre"),
        command("odds", target="Ogre"),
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
    "/setup upload": _UPLOAD,
    "Replace": button(_UPLOAD, "Replace"),
    "/setup remove": command("setup remove", name="lantern-divers"),
    "Remove": button(command("setup remove", name="lantern-divers"), "Remove"),
    "/setup export": command("setup export"),
    "/setup ruleset": command("setup ruleset", name="undead-adventures"),
    "Next": button(
        after(
            command("setup upload", file=_WITH_TWO_FORMS),
            command("setup ruleset", name="night-market", here=True),
            form(command("char create"), name=["Wren"]),
        ),
        "Next",
    ),
    "Next form": form(button(form(command("char create"), name=["Wren"]), "Next")),
    "Switch the server": button(command("setup ruleset", name="default"), "Switch the server"),
    "/setup gm-role": command("setup gm-role", role=Role(77)),
    "Clear the role": button(command("setup gm-role"), "Clear the role"),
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
        ("char use", "character", ""),
        ("gm fix", "target", ""),
        ("loot", "item", "rope, t"),
        ("encounter prepare", "foes", "wolf, s"),
        ("encounter forget", "name", ""),
        ("random remove", "name", ""),
    ]
}
