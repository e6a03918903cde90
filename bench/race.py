#!/usr/bin/env python3
"""Races `life run` against Golly and lifelib, as whole processes, and checks that populations agree."""

import argparse
import gzip
import statistics
import subprocess
from pathlib import Path

import peers
from measure import CACHE, LIFE, Timing, build_life, duration, finished, life_population, life_run, mebibytes, table

#: A pattern from the golly package or a soup's size, and the exponent of the generations to run.
ROWS = [
    ("lidka-predecessor.rle", 15),
    ("2048x2048", 12),
    ("1024x1024", 24),
    ("ark1.rle", 20),
    ("Turing-Machine-3-state.rle", 13),
    ("twinprimes.rle", 19),
    ("metacatacryst.mc", 36),
    ("unlimited-novelty.mc", 20),
    ("metapixel-p216-gun.mc.gz", 22),
    ("linear-propagator-p237228340.mc.gz", 22),
]
#: The rows on which our tiles engine is also compared with QuickLife.
TILE_ROWS = ROWS[:2]
TIME_LIMIT = 60.0


def pattern_file(name: str) -> Path:
    """A file that every program can read: lifelib takes no gzip."""
    if name[0].isdigit():
        soup = CACHE / f"soup-{name}.rle"
        subprocess.run([LIFE, "soup", name, "-o", soup], check=True, capture_output=True)
        return soup
    packaged = next(peers.GOLLY_PATTERNS.rglob(name))
    if packaged.suffix != ".gz":
        return packaged
    plain = CACHE / packaged.stem
    plain.write_bytes(gzip.decompress(packaged.read_bytes()))
    return plain


def fastest_peer(pattern: Path, generations: int, population: int) -> tuple[str, Timing]:
    """A peer is stopped once it is well behind one that has finished."""
    results: list[tuple[str, Timing]] = []
    for peer in peers.PEERS:
        limit = min([TIME_LIMIT] + [1.2 * timing.seconds + 0.1 for _, timing in results])
        if timing := peer.run(pattern, generations, population, limit):
            results.append((peer.name, timing))
    return min(results, key=lambda result: result[1].seconds)


def fastest_engine(pattern: Path, generations: int, auto: Timing, flags: list[str]) -> tuple[str, Timing]:
    results: list[tuple[str, Timing]] = []
    for engine in ["hashlife", "tiles"]:
        limit = min([TIME_LIMIT] + [1.2 * timing.seconds + 0.1 for _, timing in results])
        if timing := life_run(pattern, generations, "--engine", engine, *flags, limit=limit):
            if life_population(timing) != life_population(auto):
                raise RuntimeError(f"our engines disagree on {pattern.name}")
            results.append((engine, timing))
    return min(results, key=lambda result: result[1].seconds)


def race(rows: list[tuple[str, int]], flags: list[str]) -> None:
    add = table(
        "Pattern", "Generations", "Fastest peer", "Its time", "`life run`", "Lead",
        "One thread", "Auto ÷ our best engine", "Peak MiB, ours / peer's",
    )  # fmt: skip
    leads = []
    for name, exponent in rows:
        pattern, generations = pattern_file(name), 2**exponent
        ours = finished(life_run(pattern, generations, *flags))
        alone = finished(life_run(pattern, generations, "--threads", 1, *flags))
        engine, fixed = fastest_engine(pattern, generations, ours, flags)
        peer, theirs = fastest_peer(pattern, generations, life_population(ours))
        leads.append(theirs.seconds / ours.seconds)
        add(
            name, f"2^{exponent}", peer, duration(theirs.seconds), duration(ours.seconds), f"{leads[-1]:.1f}×",
            duration(alone.seconds), f"{ours.seconds / fixed.seconds:.2f} ({engine})",
            f"{mebibytes(ours)} / {mebibytes(theirs)}",
        )  # fmt: skip
    print(f"\nGeometric mean of the leads: {statistics.geometric_mean(leads):.1f}×. The smallest: {min(leads):.1f}×.")


def tiles_against_quicklife(rows: list[tuple[str, int]], flags: list[str]) -> None:
    add = table("Pattern", "Generations", "QuickLife", "`tiles`, one thread", "Lead")
    for name, exponent in rows:
        pattern, generations = pattern_file(name), 2**exponent
        ours = finished(life_run(pattern, generations, "--engine", "tiles", "--threads", 1, *flags))
        theirs = finished(peers.QUICKLIFE.run(pattern, generations, life_population(ours), TIME_LIMIT))
        lead = theirs.seconds / ours.seconds
        add(name, f"2^{exponent}", duration(theirs.seconds), duration(ours.seconds), f"{lead:.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="race only the patterns whose names hold one of these")
    parser.add_argument("--simd", help="an instruction set for life, in place of the best")
    options = parser.parse_args()
    rows = [row for row in ROWS if not options.words or any(word in row[0] for word in options.words)]
    if not rows:
        parser.error("no pattern has such a name")
    flags = ["--simd", options.simd] if options.simd else []
    CACHE.mkdir(parents=True, exist_ok=True)
    build_life()
    peers.install()
    race(rows, flags)
    if tile_rows := [row for row in rows if row in TILE_ROWS]:
        tiles_against_quicklife(tile_rows, flags)


if __name__ == "__main__":
    main()
