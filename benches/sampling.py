"""Effective draws for each CPU second, beside JAGS. Both are timed as whole processes with four chains."""

import json
import math
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, Cost, at_least, duration, median, table, targets

CHAINS = 4

# Reads JAGS's files, and prints the least bulk and tail effective sizes as notes defines them.
EFFECTIVE_SIZES = """
chains <- lapply(1:4, function(k) coda::read.coda(sprintf("%s/CODAchain%d.txt", commandArgs(TRUE), k),
  file.path(commandArgs(TRUE), "CODAindex.txt"), quiet = TRUE))
draws <- lapply(colnames(chains[[1]]), function(name) sapply(chains, function(chain) chain[, name]))
cat(min(sapply(draws, posterior::ess_bulk)), min(sapply(draws, posterior::ess_tail)))
"""


@dataclass(frozen=True)
class Problem:
    name: str
    data: dict[str, list[float]]
    block: str
    # The fastest form for JAGS, the unknowns whose draws it must write, and how many in each chain.
    bugs: str
    monitored: list[str]
    length: int


@dataclass(frozen=True)
class Result:
    cost: Cost
    bulk: float
    tail: float

    def rate(self) -> float:
        return self.bulk / self.cost.cpu_seconds

    def cells(self) -> list[str]:
        return [duration(self.cost.cpu_seconds), *(f"{x:,.0f}" for x in [self.bulk, self.tail, self.rate()])]


SCHOOLS = Problem(
    "Eight schools",
    {"y": [28, 8, -3, 7, -1, 1, 18, 12], "s": [15, 10, 16, 11, 9, 11, 10, 18]},
    "mu ~ Normal(0, sd = 5)\ntau ~ HalfCauchy(5)\ntheta[j] ~ Normal(mu, sd = tau)\ny[j] ~ Normal(theta[j], sd = s[j])",
    "mu ~ dnorm(0, 1 / 25)\ntau ~ dt(0, 1 / 25, 1) T(0, )\n"
    "for (j in 1:8) {\nz[j] ~ dnorm(0, 1)\ny[j] ~ dnorm(mu + tau * z[j], 1 / s[j]^2)\n}",
    ["mu", "tau"],
    25_000,
)


def logistic() -> Problem:
    draw, slopes = random.Random(1), [1, -0.5, 0.3, 0, 0.8]
    rows = [[round(draw.gauss(0, 1), 3) for _ in slopes] for _ in range(1000)]
    odds = (math.exp(sum(b * x for b, x in zip(slopes, row, strict=True)) - 0.3) for row in rows)
    data = {f"x{k + 1}": [row[k] for row in rows] for k in range(5)}
    data["y"] = [int(draw.random() < own / (1 + own)) for own in odds]
    names, line = [f"b{k}" for k in range(6)], " + ".join(["b0", *(f"b{k} * x{k}[i]" for k in range(1, 6))])
    block = "".join(f"{name} ~ Normal(0, sd = 2.5)\n" for name in names) + f"y[i] ~ Bernoulli(inv_logit({line}))"
    bugs = "".join(f"{name} ~ dnorm(0, 0.16)\n" for name in names)
    bugs += f"for (i in 1:1000) {{\nlogit(p[i]) <- {line}\ny[i] ~ dbern(p[i])\n}}"
    return Problem("Logistic regression", data, block, bugs, names, 2000)


def by_notes(bench: Bench, problem: Problem) -> Result:
    block = bench.scratch / "block.txt"
    data = "".join(f"{name} = {values}\n" for name, values in problem.data.items())
    block.write_text(f"{problem.block}\n{data}diagnostics()\n")
    command: list[str | Path] = [bench.notes, "eval", "--json", block]
    unknowns = json.loads(subprocess.check_output(command))[0]["value"]["unknowns"]
    return Result(median(command, 9), *(min(row[key] for row in unknowns) for key in ["ess_bulk", "ess_tail"]))


def by_jags(folder: Path, problem: Problem, modules: str) -> Result:
    (folder / "model.bug").write_text(f"model {{\n{problem.bugs}\n}}\n")
    data = (f"{name} <- c({', '.join(map(str, values))})\n" for name, values in problem.data.items())
    (folder / "data.R").write_text("".join(data))
    script = [modules, f'cd "{folder}"', 'model in "model.bug"', 'data in "data.R"', f"compile, nchains({CHAINS})"]
    script += ["initialize", "update 200", *(f"monitor {name}" for name in problem.monitored)]
    (folder / "run.cmd").write_text("\n".join([*script, f"update {problem.length}", "coda *", ""]))
    cost = median(["jags", folder / "run.cmd"], 3)
    sizes = subprocess.run(["Rscript", "-e", EFFECTIVE_SIZES, folder], capture_output=True, text=True, check=False)
    if sizes.returncode:
        sys.exit(f"this part needs R with coda and posterior:\n{sizes.stderr}")
    return Result(cost, *map(float, sizes.stdout.split()))


def sampling(bench: Bench) -> None:
    """Sampling beside JAGS"""
    rows, ratios = [], []
    for problem in [SCHOOLS, logistic()]:
        ours = by_notes(bench, problem)
        runs = [by_jags(bench.scratch, problem, modules) for modules in ["", "load glm"]]
        theirs = max(runs, key=Result.rate)
        rows += [[problem.name, "notes", *ours.cells()], [problem.name, "JAGS", *theirs.cells()]]
        ratio = ours.rate() / theirs.rate()
        ratios.append(at_least(f"{problem.name}: effective draws a CPU second, over JAGS", ratio, 1))
    table(["Model", "Program", "CPU time", "Bulk ESS", "Tail ESS", "Bulk a CPU second"], rows)
    targets(*ratios)
