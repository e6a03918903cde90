#!/usr/bin/env python3
"""Races `life run` against Golly and lifelib, as whole processes, and checks that populations agree."""

import argparse
import gzip
import statistics
import subprocess
from pathlib import Path

import peers
from measure import (
    CACHE,
    LIFE,
    Command,
    Timing,
    build_life,
    duration,
    in_turns,
    life_population,
    life_run,
    mebibytes,
    run_once,
    table,
)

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
#: The rows that are also run in little memory.
CAPPED_ROWS = [ROWS[5]]
CAPS = ["128M", "64M"]
TIME_LIMIT = 60.0
#: A program within this factor of the fastest stays in the race.
NEAR = 1.5


def pattern_file(name: str) -> Path:
    """A file that every program can read: lifelib takes no gzip."""
    if name[0].isdigit():
        soup = CACHE / f"soup-{name}.rle"
        subprocess.run([LIFE, "soup", name, "-o", soup], check=True, capture_output=True)
        return soup
    packaged = next(peers.GOLLY_PATTERNS.rglob(name), None)
    if packaged is None:
        raise SystemExit(f"Golly's collection has no {name}")
    if packaged.suffix != ".gz":
        return packaged
    plain = CACHE / packaged.stem
    plain.write_bytes(gzip.decompress(packaged.read_bytes()))
    return plain


def contenders(commands: dict[str, Command]) -> dict[str, Command]:
    """Those that come near the fastest in one run each. The others are stopped early."""
    seconds: dict[str, float] = {}
    for name, command in commands.items():
        if timing := run_once(command, min([TIME_LIMIT] + [NEAR * time + 0.1 for time in seconds.values()])):
            seconds[name] = timing.seconds
    return {name: commands[name] for name, time in seconds.items() if time <= NEAR * min(seconds.values())}


def check(peer: peers.Peer, theirs: Timing, ours: Timing) -> None:
    if not peer.agrees(theirs.output, life_population(ours)):
        raise RuntimeError(f"{peer.name} disagrees: {theirs.output} against {ours.output}")


def check_ours(*timings: Timing) -> None:
    if len({life_population(timing) for timing in timings}) != 1:
        raise RuntimeError(f"our runs disagree: {timings}")


def against_best_engine(auto: Command) -> str:
    """These times are close, so it takes more turns to tell them from noise."""
    engines = contenders({engine: [*auto, "--engine", engine] for engine in ["hashlife", "tiles"]})
    ours, *fixed = in_turns(auto, *engines.values(), fewest=9)
    check_ours(ours, *fixed)
    seconds, engine = min((timing.seconds, engine) for timing, engine in zip(fixed, engines, strict=True))
    return f"{ours.seconds / seconds:.2f} ({engine})"


def race(rows: list[tuple[str, int]], flags: list[str]) -> None:
    add = table(
        "Pattern", "Generations", "Fastest peer", "Its time", "`life run`", "Lead",
        "One thread", "Auto ÷ our best engine", "Peak MiB, ours / peer's",
    )  # fmt: skip
    leads = []
    for name, exponent in rows:
        pattern, generations = pattern_file(name), 2**exponent
        able = {peer.name: peer for peer in peers.PEERS if peer.reads_macrocell or pattern.suffix != ".mc"}
        rivals = contenders({name: peer.command(pattern, generations) for name, peer in able.items()})
        auto = life_run(pattern, generations, *flags)
        ours, alone, *others = in_turns(auto, [*auto, "--threads", 1], *rivals.values())
        timings = dict(zip(rivals, others, strict=True))
        check_ours(ours, alone)
        for peer, timing in timings.items():
            check(able[peer], timing, ours)
        peer, theirs = min(timings.items(), key=lambda entry: entry[1].seconds)
        leads.append(theirs.seconds / ours.seconds)
        add(
            name, f"2^{exponent}", peer, duration(theirs.seconds), duration(ours.seconds), f"{leads[-1]:.1f}×",
            duration(alone.seconds), against_best_engine(auto), f"{mebibytes(ours)} / {mebibytes(theirs)}",
        )  # fmt: skip
    print(f"\nGeometric mean of the leads: {statistics.geometric_mean(leads):.1f}×. The smallest: {min(leads):.1f}×.")


def tiles_against_quicklife(rows: list[tuple[str, int]], flags: list[str]) -> None:
    add = table("Pattern", "Generations", "QuickLife", "`tiles`, one thread", "Lead")
    for name, exponent in rows:
        pattern, generations = pattern_file(name), 2**exponent
        tiles = life_run(pattern, generations, "--engine", "tiles", "--threads", 1, *flags)
        ours, theirs = in_turns(tiles, peers.QUICKLIFE.command(pattern, generations))
        check(peers.QUICKLIFE, theirs, ours)
        lead = theirs.seconds / ours.seconds
        add(name, f"2^{exponent}", duration(theirs.seconds), duration(ours.seconds), f"{lead:.1f}×")


def in_little_memory(rows: list[tuple[str, int]], flags: list[str]) -> None:
    add = table("Pattern", "Generations", "`--max-memory`", "Time", "Peak MiB")
    for name, exponent in rows:
        free = life_run(pattern_file(name), 2**exponent, *flags)
        timings = in_turns(free, *([*free, "--max-memory", cap] for cap in CAPS))
        check_ours(*timings)
        for cap, timing in zip(["the default", *CAPS], timings, strict=True):
            add(name, f"2^{exponent}", cap, duration(timing.seconds), mebibytes(timing))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="race only the patterns whose names hold one of these")
    parser.add_argument(
        "--row", nargs=2, action="append", metavar=("PATTERN", "N"), help="race this to 2^N, in place of the usual rows"
    )
    parser.add_argument("--simd", help="an instruction set for life, in place of the best")
    options = parser.parse_args()
    chosen = [(name, int(exponent)) for name, exponent in options.row or []]
    rows = [row for row in chosen or ROWS if not options.words or any(word in row[0] for word in options.words)]
    if not rows:
        parser.error("no pattern has such a name")
    flags = ["--simd", options.simd] if options.simd else []
    CACHE.mkdir(parents=True, exist_ok=True)
    build_life()
    peers.install()
    race(rows, flags)
    if tile_rows := [row for row in rows if row in TILE_ROWS]:
        tiles_against_quicklife(tile_rows, flags)
    if capped_rows := [row for row in rows if row in CAPPED_ROWS]:
        in_little_memory(capped_rows, flags)


if __name__ == "__main__":
    main()
