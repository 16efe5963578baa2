"""Whole courses, built from nothing."""

import course
from measure import Bench, Cost, at_least, at_most, deleting, median, peer, table, targets

LESSONS = 100
QUARTO_LESSONS = 10
HEAD = ["Tool", "Work", "Time", "CPU time", "Peak memory"]


def notes_build(bench: Bench, lessons: int, runs: int) -> Cost:
    folder = course.write("notes", lessons, bench.scratch / f"notes-{lessons}")
    return median([bench.notes, "build", folder, "--strict"], runs, deleting(folder / "output"))


def cold(bench: Bench) -> None:
    """A cold build"""
    names = peer("hugo", "version"), peer("mdbook", "--version"), peer("quarto", "--version")
    notes = notes_build(bench, LESSONS, 11)

    folder = course.write("hugo", LESSONS, bench.scratch / "hugo")
    command = ["hugo", "--source", str(folder), "--cacheDir", str(folder / "cache")]
    hugo = median(command, 3, deleting(folder / "public", folder / "cache"))
    cached = median(command, 3, deleting(folder / "public"))

    folder = course.write("mdbook", LESSONS, bench.scratch / "mdbook")
    mdbook = median(["mdbook", "build", folder], 11, deleting(folder / "book"))

    quarto = median(["quarto", "render", course.write("quarto", QUARTO_LESSONS, bench.scratch / "quarto")], 1)

    rows = [
        ["notes", f"{LESSONS} lessons: handouts, slides, maths, inference, plots, search", *notes.cells()],
        [names[0], f"{LESSONS} lessons: handouts and maths", *hugo.cells()],
        [names[0], "the same, from its cache of formulas", *cached.cells()],
        [names[1], f"{LESSONS} lessons: handouts and search", *mdbook.cells()],
        [names[2], f"{QUARTO_LESSONS} lessons: handouts, slides, R, search", *quarto.cells()],
    ]
    table(HEAD, rows)
    targets(
        at_least("Speed against cold Hugo", hugo.seconds / notes.seconds, 10),
        at_least("Speed against Quarto, per lesson", quarto.seconds / QUARTO_LESSONS / (notes.seconds / LESSONS), 500),
        at_least("Speed against mdBook", mdbook.seconds / notes.seconds, 1),
        at_most("Memory against Hugo", notes.megabytes / hugo.megabytes, 1),
    )


def scale(bench: Bench) -> None:
    """Ten times the lessons"""
    small, large = notes_build(bench, LESSONS, 11), notes_build(bench, 10 * LESSONS, 3)
    table(["Lessons", *HEAD[2:]], [[f"{LESSONS:,}", *small.cells()], [f"{10 * LESSONS:,}", *large.cells()]])
    targets(
        at_most("Time", large.seconds / small.seconds, 12),
        at_most("Memory", large.megabytes / small.megabytes, 12),
    )
