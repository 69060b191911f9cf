"""Every card of one evening, as a file to read. After a rewording: UPDATE_SNAPSHOTS=1 make test"""

import os
import re
from pathlib import Path

from bot.ui.cards.help import TOPICS
from tests.support.world import TG

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"


def shown(seen):
    if seen.form:
        rows = [f"Form: {seen.form['title']}"]
        for field in seen.form["components"]:
            options = field["component"].get("options", [])
            ticks = ", ".join("☑ " * bool(each.get("default")) + each["label"] for each in options)
            rows.append(
                f"  {field['label']}: {ticks or field['component'].get('value', '')}".rstrip()
            )
        return "\n".join(rows)
    text = re.sub(r"<([@#t]).*?>", r"<\1>", seen.markdown.replace("\u00a0", " "))
    buttons = " ".join(f"[{label}]" for label in seen.buttons)
    return "\n".join(filter(None, ["(private)" * seen.private, text, buttons]))


async def test_an_evening(world, table, game):
    alice, bob, gm, pages = table.alice, table.bob, table.gm, []
    strong = "Brute" if game == TG else "Body"
    world.dice.improvise(1)

    async def see(what, happening):
        seen = await happening
        pages.append(f"── {what}\n{shown(seen)}\n")
        return seen

    async def run(person, command, rolling=(), **options):
        typed = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        return await see(typed, person.tries(command, rolling=rolling, **options))

    async def tap(person, card, label, rolling=()):
        return await see(f"[{label}]", person.taps(card, label, rolling=rolling))

    form = await tap(alice, await run(alice, "help"), "New character")
    start = {"build": "2/1/0", "gear": ["Melee Weapon", "Rope"], "descriptions": "rusty sword"}
    start = start if game == TG else {"build": "Barbarian"}
    sheet = await see("submit", alice.submits(form, name="Mara", **start))
    await run(bob, "char create", name="Tobb", build="random", items="random")
    await tap(alice, sheet, f"Roll {strong}")
    await run(alice, "undo")
    await run(bob, "roll", dice="4d6 drop lowest")
    await run(bob, "odds")
    call = await run(
        gm, "gm call", ability=strong, difficulty="moderate", dangerous=True, note="A pit!"
    )
    await tap(alice, call, "Roll", (5, 4))
    await tap(bob, call, "Roll", (2, 3))

    fight = await run(gm, "encounter spawn", (1, 2, 2, 3), count=2)
    form = await tap(alice, fight, fight.buttons[0])
    hit = await see("submit", alice.submits(form, rolling=(4, 4)))
    form = await tap(gm, hit, "Fix")
    await see("submit", gm.submits(form, target=form.options("target")[1]))
    await run(alice, "odds", target="Skeleton")
    await run(bob, "attack", (1, 1), target="Skeleton", modifier=-5)
    await tap(gm, await run(gm, "undo"), "Redo")
    await run(gm, "char heal", amount=4, character="Tobb")
    await run(bob, "encounter show")
    await run(alice, "attack", (6, 6), target="Zombie")
    won = await run(alice, "attack", (6, 6), modifier=2)
    await tap(alice, await tap(alice, won, "Loot"), "Take")

    await run(alice, "item add", name="120 gold")
    await run(alice, "item give", name="20 gold", to="Tobb")
    await run(alice, "item use", name="Laser")
    await run(gm, "gm rest")
    await run(gm, "gm party")
    await run(alice, "log")
    await see("submit", gm.submits(await run(gm, "gm end-session")))
    choices = await tap(alice, await run(gm, "gm end-session", attendees="all"), "Level up")
    await tap(alice, choices, choices.buttons[0])
    await run(alice, "char show")
    for topic in TOPICS[1:]:
        await run(alice, "help", topic=topic)

    snapshot = SNAPSHOTS / f"{game}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text("\n".join(pages), encoding="utf-8")
    assert "\n".join(pages) == snapshot.read_text(encoding="utf-8")
