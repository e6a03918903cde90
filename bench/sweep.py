#!/usr/bin/env python3
"""Races `life run` against Golly and lifelib on every pattern of two states and range 1 in Golly's collection.

Those that need a rule file are left out. Each is run to 2^6, 2^10, 2^14 and so on, for as long as that takes us under
a second.
"""

import argparse
import json
import re
import statistics
import subprocess
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import peers
from measure import CACHE, LIFE, Command, Timing, build_life, duration, finished, life_run, median, run_once, table
from race import check, check_ours

EXPONENTS = range(6, 31, 4)
LONGEST_JOB = 1.0
#: Shorter jobs are mostly the start of a process, and are summed up apart.
SHORT_JOB = 0.02
#: A peer is stopped at this many times our time on one thread, and then counts as having taken that long.
PATIENCE = 4
#: A lead below this is measured three times, in turns.
CLOSE = 2.5
LISTED = 15


@dataclass(frozen=True)
class Entry:
    name: str
    #: A copy that every program can read.
    file: Path
    generation: int
    rivals: list[peers.Peer]


@dataclass(frozen=True)
class Job:
    name: str
    exponent: int
    peer: str
    theirs: float
    ours: float
    one_thread: float


def entries(words: list[str]) -> Iterator[Entry]:
    folder = CACHE / "sweep"
    folder.mkdir(parents=True, exist_ok=True)
    for packaged in sorted(peers.GOLLY_PATTERNS.rglob("*.*")):
        name = str(packaged.relative_to(peers.GOLLY_PATTERNS))
        if packaged.suffix not in {".rle", ".lif", ".mc", ".gz"} or words and not any(word in name for word in words):
            continue
        described = subprocess.run([LIFE, "info", packaged, "--json"], capture_output=True)
        info = json.loads(described.stdout) if described.returncode == 0 else {}
        if info.get("states") != 2 or not re.match(r"B[\d/]|MAP", info["rule"]):
            continue
        file = folder / (packaged.name.split(".")[0] + (".mc" if ".mc" in packaged.suffixes else ".rle"))
        subprocess.run([LIFE, "convert", packaged, file], check=True, capture_output=True)
        # lifelib is compiled for one rule, and Golly's HashLife refuses a background that flashes.
        able = [peer for peer in peers.PEERS if info["rule"] == "B3/S23" or peer.name.startswith("Golly")]
        able = [peers.QUICKLIFE] if info["rule"].startswith("B0") else able
        rivals = [peer for peer in able if peer.reads_macrocell or file.suffix != ".mc"]
        yield Entry(name, file, int(info["generation"]), rivals)


def fastest(commands: dict[peers.Peer, Command], limit: float) -> tuple[peers.Peer, Timing] | None:
    best = None
    for peer, command in commands.items():
        if timing := run_once(command, limit):
            best, limit = (peer, timing), timing.seconds
    return best


def jobs(entry: Entry, flags: list[str]) -> Iterator[Job]:
    rivals = entry.rivals
    for exponent in EXPONENTS:
        auto = life_run(entry.file, 2**exponent, *flags)
        solo = [*auto, "--threads", 1]
        ours = run_once(auto, LONGEST_JOB)
        alone = ours and run_once(solo)
        if not ours or not alone:
            return
        check_ours(ours, alone)
        limit = PATIENCE * alone.seconds
        commands = {peer: peer.command(entry.file, 2**exponent, entry.generation) for peer in rivals}
        best = fastest(commands, limit)
        if best is None:
            yield Job(entry.name, exponent, "none finished", limit, ours.seconds, alone.seconds)
            continue
        peer, theirs = best
        check(peer, theirs, ours)
        if theirs.seconds < CLOSE * ours.seconds:
            turns = [(theirs, ours, alone)] + [tuple(map(finished, (commands[peer], auto, solo))) for _ in range(2)]
            theirs, ours, alone = (median(timings) for timings in zip(*turns, strict=True))
        yield Job(entry.name, exponent, peer.name, theirs.seconds, ours.seconds, alone.seconds)
        # The likely winner goes first, so that the others are stopped soonest.
        rivals = sorted(rivals, key=lambda rival: rival != peer)


def report(done: list[Job]) -> None:
    add = table("Jobs", "Count", "Threads", "Median lead", "Under 0.9×", "2× or more", "3× or more", "The least")
    long = [job for job in done if job.ours >= SHORT_JOB]
    short = [job for job in done if job.ours < SHORT_JOB]
    for title, group in [("All", done), (f"{duration(SHORT_JOB)} or more", long), ("Shorter", short)]:
        for threads, times in [("all", [job.ours for job in group]), ("1", [job.one_thread for job in group])]:
            if leads := [job.theirs / time for job, time in zip(group, times, strict=True)]:
                shares = (f"{sum(lead >= least for lead in leads) / len(leads):.0%}" for least in (2, 3))
                losses = sum(lead < 0.9 for lead in leads)
                add(
                    title,
                    len(leads),
                    threads,
                    f"{statistics.median(leads):.1f}×",
                    losses,
                    *shares,
                    f"{min(leads):.2f}×",
                )
    add = table("Pattern", "Generations", "Fastest peer", "Its time", "`life run`", "Lead")
    for job in sorted(long, key=lambda job: job.theirs / job.ours)[:LISTED]:
        lead = f"{job.theirs / job.ours:.2f}×"
        add(job.name, f"2^{job.exponent}", job.peer, duration(job.theirs), duration(job.ours), lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="race only the patterns whose paths hold one of these")
    parser.add_argument("--simd", help="an instruction set for life, in place of the best")
    parser.add_argument("--save", type=argparse.FileType("w"), help="write every job to this file, as lines of JSON")
    options = parser.parse_args()
    build_life()
    peers.install()
    done = []
    for entry in entries(options.words):
        for job in jobs(entry, ["--simd", options.simd] if options.simd else []):
            done.append(job)
            if options.save:
                print(json.dumps(asdict(job)), file=options.save, flush=True)
    if not done:
        parser.error("no pattern has such a name")
    report(done)


if __name__ == "__main__":
    main()
