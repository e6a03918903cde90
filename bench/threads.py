#!/usr/bin/env python3
"""Measures what each engine gains from all cores, and how it bears more threads than cores."""

import argparse

import peers
from measure import CACHE, CORES, LIFE, Command, build_life, duration, in_turns, life_run, table
from race import pattern_file


def jobs() -> dict[str, Command]:
    hashlife = ["--engine", "hashlife"]
    return {
        "`hashlife`, metacatacryst.mc to 2^36": life_run(pattern_file("metacatacryst.mc"), 2**36, *hashlife),
        "`hashlife`, unlimited-novelty.mc to 2^20": life_run(pattern_file("unlimited-novelty.mc"), 2**20, *hashlife),
        "`tiles`, a 4096² soup to 2^12": life_run("soup:4096x4096", 2**12, "--engine", "tiles"),
        "`dense`, a 4096² torus to 2^13": life_run("soup:4096x4096", 2**13, "-rB3/S23:T4096,4096", "--engine", "dense"),
        "search, 20,000 soups": [LIFE, "search", "--soups", 20_000],
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if CORES == 1:
        raise SystemExit("this machine has only one core")
    CACHE.mkdir(parents=True, exist_ok=True)
    build_life()
    peers.install_packages()
    add = table("Job", "One thread", f"Speed-up on {CORES}", "Serial share", f"Speed-up with `--threads {8 * CORES}`")
    for name, job in jobs().items():
        one, every, crowded = in_turns(*([*job, "--threads", count] for count in (1, CORES, 8 * CORES)))
        gain = one.seconds / every.seconds
        # Karp and Flatt's measure: the share that, by Amdahl's law, would give this speed-up.
        serial = max((CORES / gain - 1) / (CORES - 1), 0)
        add(name, duration(one.seconds), f"{gain:.2f}×", f"{serial:.0%}", f"{one.seconds / crowded.seconds:.2f}×")


if __name__ == "__main__":
    main()
