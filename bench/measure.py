"""Times whole processes."""

import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIFE = ROOT / "target" / "release" / "life"
#: Peers and generated patterns are kept here between runs.
CACHE = ROOT / "target" / "bench"


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    output: str


def build_life() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)


def run_once(command: Sequence[object], limit: float) -> Timing | None:
    """None if the command was still running after `limit` seconds."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as usage:
        # A child of this interpreter would start out with the interpreter's peak memory as its own.
        timed = ["/usr/bin/time", "--format=%M", f"--output={usage.name}", *words]
        start = time.perf_counter()
        process = subprocess.Popen(timed, stdout=output, stderr=subprocess.STDOUT, start_new_session=True)
        alarm = threading.Timer(limit, os.killpg, [process.pid, 9])
        alarm.start()
        try:
            status = process.wait()
        finally:
            alarm.cancel()
        seconds = time.perf_counter() - start
        output.seek(0)
        if seconds >= limit:
            return None
        if status != 0:
            raise RuntimeError(f"{' '.join(words)} failed: {output.read()[-500:]}")
        return Timing(seconds, 1024 * int(usage.read()), output.read())


def best_of(command: Sequence[object], limit: float = 600) -> Timing | None:
    """The fastest of up to seven runs; fewer once they have taken three seconds."""
    timings: list[Timing] = []
    while len(timings) < 7 and sum(timing.seconds for timing in timings) < 3:
        timing = run_once(command, limit)
        if timing is None:
            break
        timings.append(timing)
    return min(timings, key=lambda timing: timing.seconds, default=None)


def life_run(pattern: object, generations: int, *flags: object, limit: float = 600) -> Timing | None:
    return best_of([LIFE, "run", pattern, "-g", generations, "--json", *flags], limit)


def finished(timing: Timing | None) -> Timing:
    if timing is None:
        raise RuntimeError("life ran out of time")
    return timing


def life_population(timing: Timing) -> int:
    return int(json.loads(timing.output.splitlines()[-1])["population"])


def table(*headings: str) -> Callable[..., None]:
    """Starts a Markdown table, and returns the function that adds a row."""

    def row(*cells: object) -> None:
        print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)

    print()
    row(*headings)
    print("|---" * len(headings) + "|")
    return row


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def mebibytes(timing: Timing) -> str:
    return f"{timing.peak_bytes / 2**20:,.0f}"
