"""What one `bayes` block adds to a build."""

from measure import Bench, duration, median, table

COPIES = 20

# Each copy gets its own `k`, so that none is answered from another's fit.
BLOCKS = [
    (
        "One parameter by quadrature, with its plot",
        0.005,
        "p ~ LogitNormal(0, sd = 1.5)\ny ~ Binomial(91, p)\ny = 40 + {k}\nplot(p)\nsummary(p)",
    ),
    (
        "Two parameters by quadrature, with contours and marginals",
        0.1,
        "mu ~ Normal(0, sd = 10)\nsigma ~ HalfCauchy(5)\ny ~ Normal(mu, sd = sigma)\n"
        "y = [2.1, 3.4, 1.9, 5.2, 4.4, 2.8, 3.9, 3 + {k} / 10]\nplot(mu, sigma)\nsummary(mu, sigma)",
    ),
]


def quadrature(bench: Bench) -> None:
    """One block"""

    def cpu_seconds(block: str, copies: int) -> float:
        folder = bench.scratch / "blocks"
        folder.mkdir(exist_ok=True)
        fences = (f"```bayes\n#| method: quadrature\n{block.format(k=k)}\n```\n" for k in range(copies))
        (folder / "lesson.md").write_text("\n".join(fences))
        return median([bench.notes, "check", folder, "--strict"], 5).cpu_seconds

    rows = []
    for name, target, block in BLOCKS:
        each = (cpu_seconds(block, COPIES + 1) - cpu_seconds(block, 1)) / COPIES
        rows.append([name, duration(each), f"under {duration(target)}", "yes" if each < target else "**no**"])
    table(["Block", "CPU time", "Target", "Met"], rows)


STUDY = """truth = 1
x = simulate(Normal(truth, sd = 1), n = 20)
mu ~ Normal(0, sd = 1)
x ~ Normal(mu, sd = 1)
mean(replicate(2000, interval(mu)[1] < truth and truth < interval(mu)[2]))
"""

STUDY_IN_R = """covers <- function() {
  ends <- qnorm(c(0.025, 0.975), sum(rnorm(20, 1)) / 21, sqrt(1 / 21))
  ends[1] < 1 && 1 < ends[2]
}
mean(replicate(2000, covers()))
"""


def replicates(bench: Bench) -> None:
    """2,000 conjugate replicates"""
    block, script = bench.scratch / "study.bayes", bench.scratch / "study.R"
    block.write_text(STUDY)
    script.write_text(STUDY_IN_R)
    ours, theirs = median([bench.notes, "eval", block], 11).cpu_seconds, median(["Rscript", script], 11).cpu_seconds
    rows = [
        ["notes", duration(ours), "yes" if ours < 0.1 else "**no**"],
        ["R, with the update worked out by hand", duration(theirs), ""],
    ]
    table(["Tool", "CPU time", "Under 100 ms"], rows)
