import re
from pathlib import Path

import pytest

from rules.dice.parser import read
from rules.rulesets.file import read_upload
from tests.support.commands import leaf_commands

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


async def test_the_reference_has_every_command_with_exactly_its_options(world):
    def usage(name, command):
        options = (
            each.display_name if each.required else f"[{each.display_name}]"
            for each in command.parameters
        )
        return " ".join([f"/{name}", *options])

    documented = re.findall(r"^\| `(/[^`]+)` \|", text_of("docs/commands.md"), re.MULTILINE)
    assert set(documented) == {usage(*each) for each in leaf_commands(world.env.bot).items()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_toml_examples_upload(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        assert read_upload(example.encode())
    assert page.name == "README.md" or page.name in text_of("README.md")


def test_the_dice_page_shows_only_notation_that_works():
    table = text_of("docs/dice.md").split("##")[1]
    examples = [
        each
        for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
        for each in re.findall("`(.*?)`", row)
    ]
    assert len(examples) > 15
    assert all(map(read, examples))
