#!/usr/bin/env python3
"""Races `life solve` against rlifesrc, and times the problems that rlifesrc does not take."""

import argparse
import json
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from measure import CACHE, CORES, LIFE, Command, Timing, build_life, duration, finished, in_turns, table

RLIFESRC_VERSION = "0.6.1"
RLIFESRC = CACHE / "bin" / "rlifesrc"
#: How long each of the hard boxes gets.
SECONDS = 60


@dataclass(frozen=True)
class Box:
    name: str
    width: int
    height: int
    period: int
    climb: int = 0
    is_mirrored: bool = False

    def __str__(self) -> str:
        return f"{self.name} in {self.width}×{self.height}{', mirrored' * self.is_mirrored}"

    def ours(self) -> Command:
        motion = ["--period", self.period, "--move", f"0,{self.climb}"]
        return solve("--box", f"{self.width}x{self.height}", *motion, *["--symmetry", "flip-x"] * self.is_mirrored)

    def theirs(self) -> Command:
        box = [self.width, self.height, self.period, 0, self.climb, "-n", *["-s", "D2|"] * self.is_mirrored]
        # Its status is 1 when there is none.
        return ["sh", "-c", '"$@" || [ $? = 1 ]', "-", RLIFESRC, *box]


#: rlifesrc's time for this is the unit for what it cannot do itself.
YARDSTICK = Box("c/4", 9, 9, 4, 1)
RACED = [
    Box("c/3", 12, 8, 3, 1),
    Box("c/2", 16, 16, 2, 1),
    YARDSTICK,
    Box("Period 3", 6, 6, 3),
    Box("Period 5", 5, 5, 5),
    Box("2c/5", 15, 12, 5, 2, is_mirrored=True),
]
#: Each holds a known pattern.
HARD = [
    Box("Period 5", 8, 7, 5),
    Box("Period 6", 9, 9, 6),
    Box("2c/5", 13, 12, 5, 2),
    Box("c/4", 21, 10, 4, 1, is_mirrored=True),
    Box("c/7", 10, 10, 7, 1),
]


def solve(*flags: object) -> Command:
    return [LIFE, "solve", "--json", *flags]


def alone(command: Command) -> Command:
    return [*command, "--threads", 1]


def result(timing: Timing) -> str:
    return str(json.loads(timing.output.splitlines()[0])["result"])


def race() -> None:
    add, leads = table("Problem", "Answer", "rlifesrc", "One thread", "Lead", f"{CORES} threads"), []
    for box in RACED:
        theirs, one, every = in_turns(box.theirs(), alone(box.ours()), box.ours())
        if {result(one), result(every)} != {"none" if "Not found" in theirs.output else "found"}:
            raise SystemExit(f"the answers for {box} differ")
        lead = theirs.seconds / one.seconds
        leads += [lead] * (result(one) == "none")
        add(box, result(one), duration(theirs.seconds), duration(one.seconds), f"{lead:.1f}×", duration(every.seconds))
    print(f"\nGeometric mean of the leads where the answer is `none`: {statistics.geometric_mean(leads):.1f}×.")


def others(edens: list[Path]) -> None:
    problems = {
        "Copperhead: c/10 at width 10, mirrored": solve("--width=10", "--period=10", "--move=0,1", "--symmetry=flip-x")
    }
    for back in (1, 2, 3):
        # It is older than `back`, so it has a predecessor.
        soup = CACHE / f"soup-{back}.rle"
        finished([LIFE, "run", "soup:25x25", "--seed", back, "-g", 5 + back, "-o", soup])
        name = f"A 25×25 window of a soup, {back} back"
        problems[name] = solve("--parent", soup, "--back", back, "--window=0,0,25,25")
    for eden in [Path("Garden of Eden"), *edens]:
        bounds = json.loads(finished([LIFE, "info", eden, "--json"]).output)["bounds"]
        window = ",".join(str(bounds[key]) for key in ("x", "y", "width", "height"))
        name = f"{eden.stem}, {bounds['width']}×{bounds['height']}"
        problems[name] = solve("--parent", eden, f"--window={window}")
    add = table("Problem", "Answer", "One thread", f"Share of rlifesrc's time for {YARDSTICK}", f"{CORES} threads")
    for name, problem in problems.items():
        unit, one, every = in_turns(YARDSTICK.theirs(), alone(problem), problem)
        add(name, result(one), duration(one.seconds), f"{one.seconds / unit.seconds:.2f}", duration(every.seconds))


def hard() -> None:
    add = table("Problem", "Answer", f"{CORES} threads")
    for box in HARD:
        timing = finished([*box.ours(), "--max-time", SECONDS])
        add(box, result(timing), duration(timing.seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edens", nargs="*", type=Path, help="more Gardens of Eden, each filling its bounding box")
    edens = parser.parse_args().edens
    build_life()
    subprocess.run(["cargo", "install", "--quiet", f"rlifesrc@{RLIFESRC_VERSION}", "--root", CACHE], check=True)
    race()
    others(edens)
    hard()


if __name__ == "__main__":
    main()
