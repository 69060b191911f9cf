"""Commands drawn at random, sensible and otherwise, for the property tests."""

from tests.support.world import TG

NAMES = ["Mara", "Tobb", "Zoë", "李明", "**Bo**"]
ITEMS = ["Club", "Potion", "Shield", "Rope, 50 ft", "Ration", "Torch", "@everyone"]
FOES = ["Orc", "Orc A", "Orc B", "Ghost", "Skeleton"]


def game_change(chance, game):
    """A command that may change the game, and its options."""
    pick, number = chance.choice, chance.randint
    ability = pick(["brute", "skulker"] if game == TG else ["body", "mind"])
    name, item, foe = pick(NAMES), pick(ITEMS), pick(FOES)
    who = pick([{}, {"character": name}])
    danger = {"ability": ability, "difficulty": str(number(6, 14)), "dangerous": True}
    fixes = [{"modifier": number(-6, 6)}, {"target": foe}, {"cancel": True}, {"dangerous": False}]
    return pick(
        [
            ("char create", {"name": name, "build": "random", "items": "random"}),
            ("char rename", {"name": pick(NAMES)} | who),
            ("char note", {"text": item} | who),
            ("char hurt", {"amount": number(1, 6)} | who),
            ("char heal", {"amount": number(1, 9)} | who),
            ("char rest", who),
            ("char levelup", {"ability": ability, "gain": "health"} | who),
            ("item add", {"name": item, "count": number(1, 3)} | who),
            ("item tag", {"name": item, "ability": ability} | who),
            (pick(["item use", "item drop", "item take"]), {"name": item} | who),
            ("item give", {"name": item, "to": pick(NAMES)} | who),
            ("loot", {"count": number(1, 3)}),
            ("roll", danger | who),
            *[("attack", {"modifier": number(1, 3)} | pick([{}, {"target": foe}]) | who)] * 4,
            (
                "encounter spawn",
                {"monster": pick(["Orc", "Ghost", "undead"]), "count": number(1, 2)},
            ),
            ("encounter edit", {"foe": foe, "health": number(0, 12)}),
            ("encounter strike", {"foe": foe, "character": name}),
            (pick(["encounter end", "gm rest", "gm clear-loot"]), {}),
            ("gm end-session", {"attendees": pick(["all", name])}),
            (
                "gm edit",
                {
                    "character": name,
                    "field": pick([ability, "max health", "levels"]),
                    "value": number(1, 9),
                },
            ),
            *[("gm fix", pick(fixes))] * 2,
        ]
    )


def anything_else(chance, game):
    pick = chance.choice
    ability = "brute" if game == TG else "body"
    bare = "attack, undo, log, help, odds, roll, char list, char show, char create, char export"
    return pick(
        [
            (pick(bare.split(", ")), {}),
            (pick(["encounter show", "gm party", "gm end-session", "gm fix", "undo"]), {}),
            (pick(["char use", "char delete", "gm dismiss"]), {"character": pick(NAMES)}),
            ("gm call", {"ability": ability, "difficulty": "hard", "dangerous": True}),
            ("roll", {"dice": pick(["4d6kh3", "2d6 3", "d66 vs easy go", "3#d6!"])}),
            ("odds", pick([{"target": pick(FOES)}, {"party": True}])),
            (pick(["gm claim", "gm claim", "gm release", "gm nudge"]), {}),
            ("gm call", {"ability": ability, "difficulty": "9", "hidden": True}),
            (pick(["random add", "random roll", "random remove"]), {"name": "Oracle"}),
            ("encounter prepare", {"name": "Lair", "foes": "2 Orc, Lich H12"}),
            ("encounter spawn", {"monster": "Lair"}),
            (pick(["privacy show", "privacy export"] * 3 + ["privacy delete"]), {}),
        ]
    )
