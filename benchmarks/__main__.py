"""Run the benchmarks and print their figures as Markdown tables."""

import argparse
import asyncio
import gc
import json
import os
import platform
import sqlite3
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import databases, measures, worst_cases
from benchmarks.measures import Row
from benchmarks.quiet_table import after_a_pause

SECTIONS = (
    "pause",
    "throughput",
    "paths",
    "dice",
    "large",
    "limits",
    "odd-text",
    "migration",
    "memory",
    "start",
)


async def dice_against_d20(d20_python: str) -> AsyncIterator[Row]:
    async def timed(python: str, library: str) -> dict[str, list[float]]:
        arguments = (python, "-m", "benchmarks.dice", library)
        process = await asyncio.create_subprocess_exec(*arguments, stdout=asyncio.subprocess.PIPE)
        return json.loads((await process.communicate())[0])

    theirs = await timed(d20_python, "d20")
    for library, label in (("tunnelbot", "Dice"), ("mersenne", "With d20's generator")):
        for kind, own in (await timed(sys.executable, library)).items():
            ratios = [other / mine for mine, other in zip(own, theirs[kind], strict=True)]
            spread = f"{min(ratios):.1f}× to {max(ratios):.1f}× by expression"
            yield f"{label}, {kind}", f"{sum(theirs[kind]) / sum(own):.1f}× d20's speed ({spread})"


async def main(sections: list[str], d20_python: str, folder: Path) -> None:
    ordinary, aged = folder / "ordinary.db", folder / "aged.db"
    await databases.ordinary(ordinary)
    if {"large", "limits"} & set(sections):
        databases.aged(ordinary, aged)
    rows = {
        "pause": after_a_pause(ordinary),
        "throughput": measures.throughput(ordinary),
        "paths": measures.every_path(ordinary),
        "dice": dice_against_d20(d20_python),
        "large": measures.large_database(ordinary, aged),
        "limits": worst_cases.at_the_limits(aged),
        "odd-text": worst_cases.odd_text(ordinary),
        "migration": worst_cases.migration(folder),
        "memory": measures.memory(ordinary),
        "start": measures.start(ordinary),
    }
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, {versions}")
    for section in sections:
        gc.collect()
        print(f"\n| {section.capitalize()} | |\n|---|---|")
        async for name, figure in rows[section]:
            print(f"| {name} | {figure} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--d20-python", required=True, help="an interpreter that has d20")
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)}")
    options = parser.parse_args()
    # The stand-in's own pauses count against the bots, so each is kept short.
    gc.set_threshold(20_000, 1, 1_000_000)
    with TemporaryDirectory() as name:
        asyncio.run(main(options.sections or list(SECTIONS), options.d20_python, Path(name)))
