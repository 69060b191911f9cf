"""Every command, button and form, with the least right that it needs, and a scene to try it in."""

import json

from bot.actions.rulesets import Removal
from bot.ui.controls import (
    AddRandomTable,
    Again,
    Answer,
    AnswerForm,
    AnswerWith,
    AttackAnyway,
    AttackAs,
    AttackFoe,
    AttackForm,
    AttackWith,
    Claim,
    ClearGmRole,
    CountTracker,
    Create,
    CreateForm,
    CreateNext,
    CreateNextForm,
    Delete,
    EndSession,
    EndSessionForm,
    EraseMe,
    EraseServer,
    Fix,
    FixForm,
    Flee,
    HelpPage,
    JoinDelve,
    Keep,
    LeaveDelve,
    LevelChoice,
    LevelUp,
    LootFallen,
    Meet,
    MeetForm,
    MeetWith,
    RandomTableForm,
    Redo,
    RemoveRuleset,
    Reopen,
    ReplaceRuleset,
    ResetRuleset,
    RestAfterDelve,
    RestInDelve,
    RevealCall,
    RevealRoll,
    RollAbility,
    RollForm,
    RollWith,
    RosterPage,
    SheetPage,
    ShowResults,
    StartDelve,
    Take,
    TakeMenu,
    TakeOffer,
    TakeWay,
    Undo,
)
from rules.ids import name_id
from storage.records.rulesets import RulesetListing
from tests.support.pictures import picture
from tests.support.world import UA

STRANGER, OWNER, GM, ADMIN = range(4)
ANYONE = STRANGER
MARA = {"character": "Mara"}
HACK = ("g.toml", b'id="hack"\nname="Hack"\nextends="tunnel-goons"')
NEWCOMER = {"format": 1, "ruleset": UA, "name": "New", "level": 1, "health": 1, "max_health": 1}
NEWCOMER |= {"abilities": {"body": 0, "mind": 0, "spirit": 0}, "items": []}

# The least that a person must be, and the options to try.
COMMANDS = {
    "roll": (OWNER, MARA | {"ability": "body"}),
    "attack": (OWNER, MARA),
    "odds": (ANYONE, MARA),
    "loot": (ANYONE, {}),
    "undo": (OWNER, {}),
    "log": (ANYONE, {}),
    "help": (ANYONE, {}),
    "char create": (ANYONE, {"name": "New", "build": "Elf"}),
    "char import": (ANYONE, {"file": ("c.json", json.dumps(NEWCOMER).encode())}),
    "char show": (ANYONE, MARA),
    "char list": (ANYONE, {}),
    "char use": (OWNER, MARA),
    "char rename": (OWNER, MARA | {"name": "New"}),
    "char note": (OWNER, MARA | {"text": "New"}),
    "char delete": (OWNER, MARA),
    "char hurt": (OWNER, MARA | {"amount": "1"}),
    "char heal": (OWNER, MARA | {"amount": "1"}),
    "char rest": (OWNER, MARA),
    "char levelup": (OWNER, MARA | {"ability": "body"}),
    "char export": (OWNER, MARA),
    "char offer": (ANYONE, {}),
    "char portrait": (OWNER, MARA | {"file": ("p.png", picture())}),
    "track add": (OWNER, MARA | {"name": "Poisoned"}),
    "track change": (OWNER, MARA | {"name": "Stress", "by": 1}),
    "track clear": (OWNER, MARA | {"name": "Stress"}),
    "track show": (ANYONE, {}),
    "item edit": (OWNER, MARA | {"name": "Club", "bonus": 2}),
    "item add": (OWNER, MARA | {"name": "Club"}),
    "item tag": (OWNER, MARA | {"name": "Club"}),
    "item use": (OWNER, MARA | {"name": "Club"}),
    "item drop": (OWNER, MARA | {"name": "Club"}),
    "item give": (OWNER, MARA | {"name": "Club", "to": "Tobb"}),
    "item take": (OWNER, MARA | {"name": "Map"}),
    "encounter show": (ANYONE, {}),
    "encounter spawn": (GM, {}),
    "encounter edit": (GM, {"foe": "Orc", "health": 1}),
    "encounter strike": (GM, MARA | {"foe": "Orc"}),
    "encounter end": (GM, {}),
    "gm party": (ANYONE, {}),
    "gm claim": (GM, {}),
    "gm nudge": (GM, {}),
    "note": (ANYONE, {"text": "Rain."}),
    "encounter prepare": (GM, {"name": "Ambush", "foes": "2 Orc"}),
    "encounter forget": (GM, {"name": "Lair"}),
    "random roll": (ANYONE, {"name": "Oracle"}),
    "random add": (GM, {"name": "Omens"}),
    "random remove": (GM, {"name": "Omens"}),
    "setup open-tables": (ADMIN, {"enabled": True}),
    "gm call": (GM, {"ability": "body", "difficulty": "8"}),
    "gm rest": (GM, {}),
    "gm end-session": (GM, {"attendees": "all"}),
    "gm fix": (GM, {"cancel": True}),
    "gm edit": (GM, MARA | {"field": "body", "value": 9}),
    "gm dismiss": (GM, MARA),
    "gm clear-loot": (GM, {}),
    "privacy show": (ANYONE, {}),
    "privacy export": (ANYONE, {}),
    "privacy delete": (ANYONE, {}),
    "setup ruleset": (ADMIN, {"name": "hack"}),
    "setup gm-role": (ADMIN, {}),
    "setup show": (ADMIN, {}),
    "setup house-rules": (ADMIN, {"item_cap": 1}),
    "setup download": (ADMIN, {}),
    "setup upload": (ADMIN, {"file": HACK}),
    "setup remove": (ADMIN, {"name": "hack"}),
    "setup export": (ADMIN, {}),
    "setup erase": (ADMIN, {}),
}


# This needs a table with no fight, and its rights have tests of their own.
PEACEFUL_COMMANDS = {"delve"}
# These need a claimed table.
CAMPAIGN_COMMANDS = {"gm release": (GM, {}), "gm rules": (GM, {"item_cap": 1})}

# These hold no id and do nothing that needs a right, or have tests of their own.
DELVE_CONTROLS = {
    StartDelve,
    JoinDelve,
    TakeWay,
    Meet,
    MeetWith,
    MeetForm,
    RestInDelve,
    RestAfterDelve,
    Flee,
    LeaveDelve,
}
TRIED_ELSEWHERE = DELVE_CONTROLS | {
    Again,
    RevealRoll,
    Reopen,
    Redo,
    ReplaceRuleset,
    CreateNext,
    CreateNextForm,
    TakeOffer,
}


def controls(world):
    """By address: the least that a person must be, a form's answers, and if it has ids."""
    (mara,), *_ = world.query("SELECT id FROM characters ORDER BY id")
    (orc,), (wolf,) = world.query("SELECT id FROM foes ORDER BY id")
    entry = dict(world.query("SELECT kind, min(id) FROM journal GROUP BY kind"))
    roll, call, body = entry["Rolled"], entry["Called"], name_id("Body")
    seal = Removal(RulesetListing("hack", "Hack"), []).seal
    return {
        Answer(call): (ANYONE, None, True),
        AnswerWith(call): (ANYONE, None, True),
        AnswerForm(call, mara): (OWNER, {}, True),
        AttackFoe(orc): (ANYONE, None, True),
        AttackWith(): (ANYONE, None, False),
        AttackForm(mara, orc, 0): (OWNER, {}, True),
        AttackAs(mara): (OWNER, None, True),
        AttackAnyway(mara, orc, 1): (OWNER, None, True),
        RollWith(mara): (OWNER, None, True),
        RollForm(mara): (OWNER, {"ability": ["Body"]}, True),
        CountTracker(name_id("Stress"), 1, mara): (OWNER, None, True),
        Claim(): (GM, None, False),
        AddRandomTable(): (GM, None, False),
        RandomTableForm(): (GM, {"name": ["New"], "entries": ["A"]}, False),
        ShowResults(call): (GM, None, True),
        RevealCall(call): (GM, None, True),
        ClearGmRole(): (ADMIN, None, False),
        Create(): (ANYONE, None, False),
        CreateForm(): (ANYONE, {"name": ["New"]}, False),
        Delete(mara): (OWNER, None, True),
        EndSession(): (GM, None, False),
        EndSessionForm(1): (GM, {"attendees": [str(mara)]}, True),
        EraseMe(): (ANYONE, None, False),
        EraseServer(): (ADMIN, None, False),
        Fix(roll): (GM, None, True),
        FixForm(roll): (GM, {"stakes": ["cancel"]}, True),
        HelpPage(1): (ANYONE, None, False),
        Keep(): (ANYONE, None, False),
        LevelUp(mara): (OWNER, None, True),
        LevelChoice(mara, 1, body, 1): (OWNER, None, True),
        LootFallen(wolf): (ANYONE, None, True),
        RemoveRuleset(name_id("hack"), seal): (ADMIN, None, True),
        ResetRuleset(everywhere=False): (ADMIN, None, False),
        RollAbility(mara, body): (OWNER, None, True),
        RosterPage(1): (ANYONE, None, False),
        SheetPage(mara, 1): (ANYONE, None, True),
        Take(name_id("Map")): (ANYONE, None, True),
        TakeMenu(0): (ANYONE, None, True),
        Undo(entry["Noted"]): (OWNER, None, True),
    }


async def set_scene(world, ua):
    """Returns people from least to most trusted, and a way to put the scene back."""
    await ua.alice.imports(
        items=[{"name": "Club"}],
        unspent_levels=1,
        health=9,
        trackers=[{"name": "Stress", "value": 1}],
    )
    for person, name in [(ua.bob, "Tobb"), (ua.gm, "Guide"), (ua.admin, "Boss")]:
        await person.imports(name)
    await ua.gm.does("encounter spawn", monster="Orc")
    await ua.gm.does("encounter spawn", monster="Wolf")
    await ua.gm.does("encounter edit", foe="Wolf", health=0)
    await ua.gm.does("loot", rolling=(4, 4))
    await ua.alice.does("roll", ability="body", rolling=(1, 1))
    await ua.gm.does("gm call", ability="body", difficulty="8", hidden=True)
    await ua.gm.does("encounter prepare", name="Lair", foes="Ogre")
    await ua.gm.submits(await ua.gm.does("random add", name="Omens"), entries="A crow")
    await ua.admin.does("setup upload", file=HACK)
    await ua.alice.does("char note", text="The newest change is hers.")
    # A server's admins can show /setup to everyone, so only the bot's own check may count.
    setup = next(each for each in await world.env.bot.tree.fetch_commands() if each.name == "setup")
    ua.guild.set_command_permissions(setup, {ua.guild.default_role: True})
    world.dice.improvise()
    saved = world.dump()

    def put_back(connection):
        connection.execute("PRAGMA defer_foreign_keys = ON")
        for name in saved:
            connection.execute(f"DELETE FROM {name}")
        for name, rows in saved.items():
            for row in rows:
                connection.execute(f"INSERT INTO {name} VALUES ({','.join('?' * len(row))})", row)

    return [ua.bob, ua.alice, ua.gm, ua.admin], lambda: world.database.write(put_back)


def menu_values(address):
    return [str(name_id("Map"))] if isinstance(address, TakeMenu) else None
