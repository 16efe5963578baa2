"""The wait between saving a lesson and seeing it."""

import json
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import course
from builds import LESSONS
from measure import Bench, at_most, duration, median, peer, table, targets

SAVES = 21
LESSON = "lesson-0050"

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def get(address: str) -> str:
    with DIRECT.open(address) as response:
        return bytes(response.read()).decode()


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    return match[1] if match else sys.exit(f"expected {pattern} in: {text[-200:]}")


def append(path: Path, text: str) -> None:
    with path.open("a") as file:
        file.write(f"\n{text}\n")


def one_save(address: str, lesson: Path, mark: str) -> float:
    """Does what the page's script does: waits to hear of a change, and then fetches the page."""
    version = found(r'data-version="(\w+)"', get(f"{address}{LESSON}.html"))
    started = time.perf_counter()
    append(lesson, mark)
    answer = {"version": version, "newsVersion": ""}
    while answer["version"] == version:
        answer = json.loads(get(f"{address}.notes-wait/{version}/{answer['newsVersion']}/{LESSON}.html"))
    page = get(f"{address}{LESSON}.html")
    seconds = time.perf_counter() - started
    found(f"({mark})", page)
    return seconds


def watched(bench: Bench, formats: str) -> list[float]:
    folder = course.write("notes", LESSONS, bench.scratch / f"watched-{formats}")
    command = [str(bench.notes), "watch", str(folder), "--port", "0", "--format", formats]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watch:
        try:
            address = found(r"(http:\S+)", watch.stdout.readline() if watch.stdout else "")
            times = []
            for number in range(SAVES):
                time.sleep(0.2)
                times.append(one_save(address, folder / "content" / f"{LESSON}.md", f"Edit number {number}"))
            return times
        finally:
            watch.kill()


def save(bench: Bench) -> None:
    """From a save to the served page"""
    name = peer("mdbook", "--version")
    pages, printing = watched(bench, "html,slides"), watched(bench, "html,slides,pdf,docx")
    folder = course.write("mdbook", LESSONS, bench.scratch / "mdbook-saved")
    mdbook = median(["mdbook", "build", folder], 11, lambda: append(folder / "src" / f"{LESSON}.md", "An edit"))

    def row(work: str, times: list[float]) -> list[str]:
        return ["notes watch", work, duration(statistics.median(times)), duration(max(times))]

    rows = [
        row(f"one of {LESSONS} lessons saved, rebuilt and fetched", pages),
        row("the same, while PDF and Word files are being made", printing),
        [name, "its rebuild alone", duration(mdbook.seconds), ""],
    ]
    table(["Tool", "Work", "Median", "Slowest"], rows)
    targets(at_most("Time against mdBook", statistics.median(pages) / mdbook.seconds, 0.25))
