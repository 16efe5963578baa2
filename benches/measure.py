"""Times whole processes, and prints Markdown tables."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Bench:
    """What every part of the benchmark is given."""

    notes: Path
    scratch: Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float

    def cells(self) -> list[str]:
        return [duration(self.seconds), duration(self.cpu_seconds), f"{self.megabytes:.0f} MB"]


def once(command: Command) -> Cost:
    """Runs a command, which must succeed. Memory is the peak of its largest process."""
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{log.read().decode(errors='replace')[-2000:]}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def median(command: Command, runs: int, before: Callable[[], object] = lambda: None) -> Cost:
    """The median of each figure over several runs. `before` prepares each run, and is not timed."""
    costs = []
    for _ in range(runs):
        before()
        costs.append(once(command))
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
    )


def deleting(*folders: Path) -> Callable[[], None]:
    def delete() -> None:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)

    return delete


def peer(program: str, *version_arguments: str) -> str:
    """The program's name and version, such as "hugo 0.162.0"."""
    if shutil.which(program) is None:
        sys.exit(f"{program} is not on the PATH; docs/performance.md says how to install the peers")
    text = subprocess.check_output([program, *version_arguments], text=True)
    version = next(word for word in text.split() if word.lstrip("v")[:1].isdigit())
    return f"{program} {version.lstrip('v').split('+')[0].split('-')[0]}"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def at_least(name: str, ratio: float, target: float) -> list[str]:
    return [name, f"{ratio:,.1f}×", f"at least {target:g}×", "yes" if ratio >= target else "**no**"]


def at_most(name: str, ratio: float, target: float) -> list[str]:
    return [name, f"{ratio:,.2f}×", f"at most {target:g}×", "yes" if ratio <= target else "**no**"]


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in [head, ["---"] * len(head), *rows]:
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def targets(*rows: Sequence[str]) -> None:
    table(["Ratio", "Measured", "Target", "Met"], rows)
