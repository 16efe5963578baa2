"""Exam papers with their solutions, as one process."""

import shutil
import sys
from pathlib import Path

from measure import Bench, at_most, once, table, targets

CONTENT = Path(__file__).parent.parent / "content"
COUNTS = [200, 2000]
MOST_SECONDS, MOST_MEGABYTES = 15, 500


def exam(bench: Bench) -> None:
    """Papers of the example course's midterm"""
    content = bench.scratch / "content"
    content.mkdir()
    shutil.copy(CONTENT / "_macros.tex", content)
    (content / "_course.yml").write_text("macros: _macros.tex\n")
    source = (CONTENT / "exams" / "midterm.md").read_text()
    costs = []
    for count in COUNTS:
        lesson = content / "midterm.md"
        lesson.write_text(source.replace("variants: 4\n", f"variants: {count}\n"))
        output = bench.scratch / f"papers-{count}"
        costs.append(once([bench.notes, "papers", lesson, "--strict", "--output", output]))
        if len(list((output / "solutions").iterdir())) != count:
            sys.exit(f"{output} does not hold {count} solutions")
    rows = [[f"{count:,}", *cost.cells()] for count, cost in zip(COUNTS, costs, strict=True)]
    table(["Papers", "Time", "CPU time", "Memory"], rows)
    few, many = costs
    targets(
        at_most(f"Time of {COUNTS[0]} papers, over {MOST_SECONDS} s", few.seconds / MOST_SECONDS, 1),
        at_most(f"Their memory, over {MOST_MEGABYTES} MB", few.megabytes / MOST_MEGABYTES, 1),
        at_most("Time of ten times the papers", many.seconds / few.seconds, 12),
    )
