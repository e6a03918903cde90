"""Times whole processes."""

import contextlib
import json
import os
import signal
import statistics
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
CORES = os.cpu_count() or 1

Command = Sequence[object]


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    output: str


def build_life() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)


def kill(group: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


def run_once(command: Command, limit: float = 600) -> Timing | None:
    """None if the command was still running after `limit` seconds."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as usage:
        # A child of this interpreter would start out with the interpreter's peak memory as its own.
        timed = ["/usr/bin/time", "--format=%M", f"--output={usage.name}", *words]
        start = time.perf_counter()
        process = subprocess.Popen(timed, stdout=output, stderr=subprocess.STDOUT, start_new_session=True)
        alarm = threading.Timer(limit, kill, [process.pid])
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


def in_turns(*commands: Command, fewest: int = 3) -> list[Timing]:
    """Each command's median run. They take turns, so that a busy spell slows them all alike.

    There are as many turns as fit ten seconds, from `fewest` to 25.
    """
    turns: list[list[Timing]] = []
    start = time.perf_counter()
    while len(turns) < fewest or len(turns) < 25 and time.perf_counter() - start < 10:
        turns.append([finished(command) for command in commands])
    return [median(timings) for timings in zip(*turns, strict=True)]


def median(timings: Sequence[Timing]) -> Timing:
    seconds = statistics.median_low(timing.seconds for timing in timings)
    return next(timing for timing in timings if timing.seconds == seconds)


def finished(command: Command) -> Timing:
    timing = run_once(command)
    if timing is None:
        raise RuntimeError(f"{command} ran out of time")
    return timing


def life_run(pattern: object, generations: int, *flags: object) -> Command:
    return [LIFE, "run", pattern, "-g", generations, "--json", *flags]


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
