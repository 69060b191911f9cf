"""Long, odd Unicode for every text option, form field and file key, within Discord's limits."""

import itertools
import json
import random

from tests.support.party import sheet_file
from tests.support.stand_in import Who

_PIECES = [
    "\u0301", "\u0316\u0301", "⨌", "ﷺ", "\u0f73", "🐸", "\u202eא", "\u200d", "*", "(", "a,",
    "1,", "9", " and ", "x ", "d6+", ".a", " · ", "İ", "\\",
]  # fmt: skip
_STRING, _SUBCOMMAND = 3, 1
_FILLERS = {3: "1", 4: 1, 5: False}
_FILE_ROOM = 250_000
_RULESET_LINES = (
    "id = {}", "name = {}", "credit = {}", "extends = {}", "{} = 1", "money = [{}]",
    "words.race = {}", "load.hinders = [{}]", "abilities = [{{name = {}}}]",
    "abilities = [{{name = 'A', about = {}}}]", "races = [{{name = 'A', scores = {{{} = 1}}}}]",
    "difficulties = [{{name = {}, score = 1}}]", "gear.given = [{{name = 'A', ability = {}}}]",
    "monsters = [{{name = 'A', entries = [{{name = {}, health = 1}}]}}]",
    "loot = [{{name = {}, entries = [{{name = 'A'}}]}}]",
)  # fmt: skip


def odd_text(chance, most):
    pieces = chance.sample(_PIECES, chance.choice([1, 1, 2, 5]))
    size = chance.choice([most, most, min(most, 50)])
    return ("a" * chance.randrange(2) + "".join(chance.choices(pieces, k=size)))[:size]


def crowded_sheet():
    items = [{"name": f"{number:03}" + "⨌" * 47, "ability": "brute"} for number in range(99)]
    return sheet_file("Mara", items=[*items, {"name": "a, b"}])


def odd_commands(discord, who, chance):
    """`who()` is asked each time, so that a test can keep clear of the rate limits."""
    for name, options in _leaves(discord.registrations[-1][1]):
        needed = {each["name"]: _FILLERS.get(each["type"]) for each in options if each["required"]}
        needed |= {"ability": "brute"} if name in ("roll", "odds") else {}
        for option in (
            each for each in options if each["type"] == _STRING and "choices" not in each
        ):
            typed = needed | {option["name"]: odd_text(chance, option.get("max_length", 6000))}
            yield f"/{name} {option['name']}", discord.command(who(), name, **typed)
            if option.get("autocomplete"):
                yield (
                    f"/{name} {option['name']}, typing",
                    discord.command(who(), name, typing=option["name"], **typed),
                )


def odd_answers(discord, who, chance, form):
    fields = [each["component"] for each in form["components"]]
    usual = {each["custom_id"]: ["1"] for each in fields if each["type"] == 4}
    for field in (each for each in fields if each["type"] == 4):
        answers = usual | {field["custom_id"]: [odd_text(chance, field["max_length"])]}
        yield (
            f"{form['title']}: {field['custom_id']}",
            discord.submit(who(), form["custom_id"], **answers),
        )


def odd_files(discord, who, chance):
    def text():
        return odd_text(chance, _FILE_ROOM // 6).encode()[:_FILE_ROOM].decode(errors="ignore")

    changes = [
        *({key: text()} for key in ("name", "ruleset", "race", "note", text())),
        *({"items": [{"name": "A"} | {key: text()}]} for key in ("name", "ability", text())),
        {"abilities": {text(): 1}},
        {"stance": {"ability": text()}},
        {"stance": {"items": [text()]}},
    ]
    for change in changes:
        file = json.dumps(json.loads(sheet_file("Odd")) | change, ensure_ascii=False).encode()
        yield (
            f"character file: {next(iter(change))[:9]!a}",
            discord.command(who(), "char import", file=file),
        )
    for line in _RULESET_LINES:
        written = {
            "id": "id = 'odd'",
            "name": "name = 'Odd'",
            "extends": "extends = 'tunnel-goons'",
        }
        written[line.split()[0]] = line.format(json.dumps(text(), ensure_ascii=False))
        yield (
            f"ruleset: {line}",
            discord.command(who(), "setup upload", file="\n".join(written.values()).encode()),
        )


async def odd_exchanges(discord, seed):
    """Sets a table up, and returns each thing to try there, with a name for it."""
    chance, numbers = random.Random(seed), itertools.count(seed * 1000 + 10)
    gm = Who(9_000_000 + 10 * seed, 1 + seed, admin=True)
    await discord.do(gm, "char import", file=crowded_sheet())
    fight = await discord.do(gm, "encounter spawn", monster="⨌" * 50, difficulty="999", count=9)
    roll = await discord.do(gm, "roll", ability="brute")
    call = await discord.do(gm, "gm call", ability="brute", difficulty="8")
    openers = [(fight, "Attack with…"), (roll, "Fix"), (call, "Roll with items…")]
    forms = [
        await discord.ask(discord.click(gm, card, card.address(label))) for card, label in openers
    ]
    forms.append(await discord.do(gm, "char create"))
    return [
        *odd_commands(discord, lambda: gm, chance),
        *(each for form in forms for each in odd_answers(discord, lambda: gm, chance, form.body)),
        *odd_files(discord, lambda: gm._replace(user=next(numbers)), chance),
    ]


def _leaves(commands, prefix=""):
    for command in commands:
        options = command.get("options", [])
        if options and options[0]["type"] == _SUBCOMMAND:
            yield from _leaves(options, f"{command['name']} ")
        else:
            yield prefix + command["name"], options
