"""Discord's limits on what a bot sends. discord.py and simcord each miss some of them."""

import re

from tests.support.stand_in import walk


def units(text):
    return len(text.encode("utf-16-le")) // 2


def within(text, most, least=1):
    assert least <= units(text) <= most, f"{units(text)} is outside {least} to {most}: {text!r}"


def check_message(components):
    everything = list(walk(components))
    assert len(everything) <= 40
    within("".join(each.get("content", "") for each in everything), 4000)
    _check_components(everything)


def check_form(form):
    within(form["title"], 45)
    within(form["custom_id"], 100)
    assert 1 <= len(form["components"]) <= 5
    _check_components(list(walk(form["components"])))


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        within(choice["name"], 100)
        within(choice["value"], 100)


def check_command(command):
    """Returns how many characters it counts toward its top-level command's 8,000."""
    assert re.fullmatch(r"[a-z][a-z-]{0,31}", command["name"])
    within(command["description"], 100)
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25
    assert len(choices) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    size = units(command["name"] + command["description"]) + sum(map(check_command, options))
    size += sum(units(choice["name"] + str(choice["value"])) for choice in choices)
    assert size <= 8000
    return size


def _check_components(components):
    addresses = [each["custom_id"] for each in components if "custom_id" in each]
    assert len(set(addresses)) == len(addresses)
    for address in addresses:
        within(address, 100)
    for each in components:
        _check_component(each)


def _check_component(each):
    match each["type"]:
        case 1:
            assert 1 <= len(each["components"]) <= 5
        case 2:
            within(each["label"], 80)
        case 3:
            _check_options(each, 1, 25)
            within(each.get("placeholder") or "", 150, least=0)
        case 4:
            assert len(each.get("value") or "") <= each["max_length"] <= 4000
        case 10:
            within(each["content"].strip(), 4000)
        case 13:
            assert re.fullmatch(r"[\w.-]+", each["file"]["url"].rpartition("/")[2], re.ASCII)
        case 18:
            within(each["label"], 45)
            within(each.get("description") or "", 100, least=0)
        case 21:
            _check_options(each, 2, 10)
        case 22:
            _check_options(each, 1, 10)


def _check_options(component, fewest, most):
    options = component["options"]
    assert fewest <= len(options) <= most
    assert len({option["value"] for option in options}) == len(options)
    assert component.get("max_values", 1) <= len(options)
    for option in options:
        within(option["label"], 100)
        within(option["value"], 100)
