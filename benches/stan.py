"""Effective draws for each CPU second, beside CmdStan on the same models and data."""

import csv
import hashlib
import json
import os
import statistics
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import models
from measure import Bench, at_least, at_most, duration, median, once, table, targets

# Compiled models and Stan's figures are kept here, since they take many minutes. Delete it to measure Stan again.
KEPT = Path(__file__).parent.parent / "target" / "stan"


@dataclass(frozen=True)
class Result:
    """The least bulk effective sample size, and the time for it."""

    size: float
    cpu_seconds: float

    def rate(self) -> float:
        return self.size / self.cpu_seconds

    def cells(self) -> list[str]:
        return [f"{self.size:,.0f}", duration(self.cpu_seconds)]


def by_notes(bench: Bench, model: models.Model) -> Result:
    block = bench.scratch / "block.txt"
    block.write_text(model.text())
    command: list[str | Path] = [bench.notes, "eval", "--json", block]
    unknowns = json.loads(subprocess.check_output(command))[0]["value"]["unknowns"]
    return Result(min(row["ess_bulk"] for row in unknowns), median(command, 5).cpu_seconds)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def by_stan(bench: Bench, model: models.Model, source: str) -> Result:
    sizes = {"N": len(model.data["y"]), "J": max(model.data.get("g", [1]))}
    program, data = KEPT / f"model_{digest(source)}", json.dumps({**model.data, **sizes})
    figures = KEPT / f"{digest(source + data)}.json"
    if figures.exists():
        return Result(**json.loads(figures.read_text()))
    if "CMDSTAN" not in os.environ:
        sys.exit("CMDSTAN is not set; docs/performance.md says how to install the peers")
    cmdstan, inputs, summary = Path(os.environ["CMDSTAN"]), bench.scratch / "data.json", bench.scratch / "summary.csv"
    if not program.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        program.with_suffix(".stan").write_text(source)
        once(["make", "-C", cmdstan, "STANCFLAGS=--O1", program.resolve()])
    inputs.write_text(data)
    chains = [bench.scratch / f"chain{seed}.csv" for seed in range(1, 5)]
    options = ["sample", "num_samples=2500", "data", f"file={inputs}", "random"]
    costs = [once([program, *options, f"seed={k + 1}", "output", f"file={chain}"]) for k, chain in enumerate(chains)]
    summary.unlink(missing_ok=True)
    once([cmdstan / "bin" / "stansummary", "-c", summary, *chains])
    rows = csv.DictReader(line for line in summary.read_text().splitlines() if not line.startswith("#"))
    found = {row["name"]: row for row in rows}
    size = min(float(found[name]["ESS_bulk"]) for name in model.in_stan or model.unknowns)
    result = Result(size, sum(cost.cpu_seconds for cost in costs))
    figures.write_text(json.dumps(asdict(result)))
    return result


def stan(bench: Bench) -> None:
    """Sampling beside Stan"""
    rows, ratios = [], []
    for model in models.every():
        ours = by_notes(bench, model)
        theirs = max((by_stan(bench, model, source) for source in model.programs), key=Result.rate)
        ratios.append(ours.rate() / theirs.rate())
        rows.append([model.name, *ours.cells(), *theirs.cells(), f"{ratios[-1]:.1f}×"])
    table(["Model", "Our ESS", "Our CPU time", "Stan's ESS", "Stan's CPU time", "Ratio of ESS a second"], rows)
    few, many = (by_notes(bench, models.normal(groups)).cpu_seconds for groups in [400, 4000])
    targets(
        at_least("Geometric mean, over Stan", statistics.geometric_mean(ratios), 10),
        at_least("The worst, over Stan", min(ratios), 2),
        at_most("CPU time for 4,000 normal groups, over that for 400", many / few, 12),
    )
