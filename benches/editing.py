"""The wait between a keystroke and its diagnostic."""

import json
import statistics
import subprocess
import sys
import time
from typing import IO, Any

import course
from builds import LESSONS
from measure import Bench, duration, median, peer, table

KEYSTROKES = 41
TARGET = 0.02

SAMPLED = """
```bayes
mu ~ Normal(0, sd = 5)
tau ~ HalfCauchy(5)
theta[j] ~ Normal(mu, sd = tau)
y[j] ~ Normal(theta[j], sd = 10)
y = [28, 8, -3, 7, -1, 1, 18, {k}]
summary(theta)
```
"""


def send(server: IO[bytes], method: str, params: object, **rest: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
    server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.flush()


def receive(server: IO[bytes]) -> Any:
    length = int(server.readline().split(b":")[1])
    server.readline()
    return json.loads(server.read(length))


def keystrokes(bench: Bench, addition: str) -> list[float]:
    """Each edit adds `addition` and a reference to nothing, and ends when the warning about that arrives."""
    lesson = course.write("notes", LESSONS, bench.scratch / f"edited-{len(addition)}") / "content" / "lesson-0050.md"
    text, document, times = lesson.read_text(), {"uri": lesson.as_uri()}, []
    with subprocess.Popen([bench.notes, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        if server.stdin is None or server.stdout is None:
            sys.exit("the server has no pipes")
        send(server.stdin, "initialize", {}, id=0)
        send(server.stdin, "initialized", {})
        send(server.stdin, "textDocument/didOpen", {"textDocument": {**document, "text": text}})
        for k in range(KEYSTROKES + 1):
            time.sleep(0.1)
            changes = [{"text": f"{text}{addition.format(k=k)}\nSee @fig-nothing-{k}.\n"}]
            started = time.perf_counter()
            send(server.stdin, "textDocument/didChange", {"textDocument": document, "contentChanges": changes})
            while f"`fig-nothing-{k}`" not in str(receive(server.stdout)):
                pass
            times.append(time.perf_counter() - started)
        server.stdin.close()
    # The first waits for the whole course to be read.
    return times[1:]


def editing(bench: Bench) -> None:
    """From a keystroke to its diagnostic"""
    rows = []
    for work, addition in [(f"prose in one of {LESSONS} lessons", ""), ("the data of a sampled model", SAMPLED)]:
        times = keystrokes(bench, addition)
        middle = statistics.median(times)
        rows.append(["notes lsp", work, duration(middle), duration(max(times)), "yes" if middle < TARGET else "**no**"])
    name = peer("mdbook", "--version")
    rebuild = median(["mdbook", "build", course.write("mdbook", LESSONS, bench.scratch / "mdbook-edited")], 11)
    rows.append([name, "a rebuild, which needs a save", duration(rebuild.seconds), "", ""])
    table(["Tool", "Edit", "Median", "Slowest", f"Under {duration(TARGET)}"], rows)
