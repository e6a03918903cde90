#!/usr/bin/env python3
"""Times this tree against an earlier commit, in turns, on the jobs of race.py and dense.py."""

import argparse
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

import dense
import peers
import race
from limit import instruction_sets
from measure import CACHE, CORES, ROOT, Command, build_life, duration, in_turns, life_run, mebibytes, table


def build(commit: str) -> Path:
    def git(*words: str) -> bytes:
        return subprocess.run(["git", *words], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout

    folder = CACHE / git("rev-parse", "--short", commit).decode().strip()
    program = folder / "target" / "release" / "life"
    if not program.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=git("archive", commit), check=True)
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=folder, check=True)
    return program


def jobs() -> Iterator[tuple[str, Command]]:
    for name, exponent in race.ROWS:
        yield f"{name} to 2^{exponent}", life_run(race.pattern_file(name), 2**exponent)
    for name, exponent in race.CAPPED_ROWS:
        for cap in race.CAPS:
            yield f"{name} in {cap}", life_run(race.pattern_file(name), 2**exponent, "--max-memory", cap)
    for simd in instruction_sets():
        for side, generations in dense.SIZES:
            for threads in sorted({1, CORES}):
                yield f"dense {side}², {simd}, threads: {threads}", dense.torus(side, generations, simd, threads)
        for rule in dense.RULES:
            yield f"dense {rule}, {simd}", dense.torus(4096, 3000, simd, 1, rule)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="what to compare with")
    parser.add_argument("words", nargs="*", help="run only the jobs whose names hold one of these")
    options = parser.parse_args()
    earlier = build(options.commit)
    build_life()
    peers.install_packages()
    add = table("Job", options.commit, "This tree", "Ratio of times", "Peak MiB, then / now")
    ratios = []
    for name, command in jobs():
        if not options.words or any(word in name for word in options.words):
            then, now = in_turns([earlier, *command[1:]], command)
            race.check_ours(then, now)
            ratios.append(now.seconds / then.seconds)
            peaks = f"{mebibytes(then)} / {mebibytes(now)}"
            add(name, duration(then.seconds), duration(now.seconds), f"{ratios[-1]:.2f}", peaks)
    if not ratios:
        parser.error("no job has such a name")
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}. The largest: {max(ratios):.2f}.")


if __name__ == "__main__":
    main()
