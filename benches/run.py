#!/usr/bin/env python3
"""Times notes beside its peers, and prints the tables of docs/performance.md."""

import argparse
import json
import os
import platform
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import blocks
import builds
import editing
import papers
import printing
import sampling
import saving
import stan
from measure import Bench

# A part's docstring is its heading.
PARTS: dict[str, Callable[[Bench], None]] = {
    "cold": builds.cold,
    "save": saving.save,
    "edit": editing.editing,
    "scale": builds.scale,
    "print": printing.one_lesson,
    "papers": papers.exam,
    "blocks": blocks.quadrature,
    "replicates": blocks.replicates,
    "sampling": sampling.sampling,
    "stan": stan.stan,
}


def release_binary() -> Path:
    command = ["cargo", "build", "--release", "--locked", "--message-format", "json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(command, cwd=Path(__file__).parent).splitlines())
    return Path(next(message["executable"] for message in messages if message.get("executable")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--notes", type=Path, help="the binary to time; by default a release build is made")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    notes = arguments.notes.resolve() if arguments.notes else release_binary()
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before.\n")
    for name in arguments.parts or PARTS:
        print(f"### {PARTS[name].__doc__}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Bench(notes, Path(scratch)))


if __name__ == "__main__":
    main()
