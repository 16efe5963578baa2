"""One lesson as PDF and as Word, each as a whole process."""

import course
from builds import HEAD
from measure import Bench, at_least, deleting, median, peer, table, targets

# Our name for each format, Quarto's, and how much faster we mean to be.
FORMATS = [("pdf", "typst", 10), ("docx", "docx", 50)]


def one_lesson(bench: Bench) -> None:
    """One lesson in print"""
    name = peer("quarto", "--version")
    ours = course.write("notes", 1, bench.scratch / "notes-print")
    theirs = course.write("quarto", 1, bench.scratch / "quarto-print") / "lesson-0001.qmd"
    rows, ratios = [], []
    for own, quartos, target in FORMATS:
        notes = median([bench.notes, "build", ours, "--strict", "--format", own], 11, deleting(ours / "output"))
        quarto = median(["quarto", "render", theirs, "--to", quartos], 3)
        rows += [["notes", own.upper(), *notes.cells()], [name, f"`--to {quartos}`", *quarto.cells()]]
        ratios.append(at_least(f"Speed against Quarto, {own.upper()}", quarto.seconds / notes.seconds, target))
    table(HEAD, rows)
    targets(*ratios)
