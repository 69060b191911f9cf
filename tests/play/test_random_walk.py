"""Several people doing anything at all. The fixtures fail on any logged error or silence."""

import os
import random

from tests.support.effort import effort
from tests.support.random_play import NAMES, anything_else, game_change

STEPS = int(os.environ.get("WALK_STEPS", "0")) or effort(600, 1500)
SEED = int(os.environ.get("WALK_SEED", "1"))


def random_answers(chance, form):
    answers = {}
    for key, field in form.fields.items():
        if "options" in field and (chance.random() < 0.5 or key == "attendees"):
            values = chance.sample(form.options(key), min(2, field.get("max_values", 1)))
            answers[key] = values[0] if field["type"] == 21 else values
        elif key == "entries":
            answers[key] = "1-2 Rats\n[2d6] bats"
        elif key == "name":
            answers[key] = chance.choice(NAMES) + str(chance.randrange(9))
        elif field["type"] == 4 and chance.random() < 0.3:
            answers[key] = chance.choice(["2", "-1", "x", "", "hard"])
    return answers


async def test_a_random_walk(world, table, game):
    chance = random.Random(SEED)
    world.dice.improvise(SEED)
    people = [table.gm, table.admin, table.alice, table.bob]
    channels = [table.channel] * 3 + [await table.thread()]
    cards, accepted = [], 0
    for step in range(STEPS):
        person = chance.choice(people).at(chance.choice(channels))
        if cards and chance.random() < 0.35:
            viewer, card = chance.choice(cards[-12:])
            person = viewer if card.private else person
            if not card.buttons:
                continue
            seen = await person.taps(card, chance.choice(card.buttons))
            if seen.result.response and seen.result.response.id == card.message.id:
                cards.remove((viewer, card))
        else:
            command, options = chance.choice([game_change, game_change, anything_else])(
                chance, game
            )
            seen = await person.tries(command, **options)
        if seen.form:
            seen = await person.submits(seen, **random_answers(chance, seen))
        accepted += not seen.refused
        if seen.buttons:
            cards.append((person, seen))
        if step % 500 == 499:
            await world.restart()
    assert accepted > STEPS / 3
    assert world.query("PRAGMA foreign_key_check") == []
