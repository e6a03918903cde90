#!/usr/bin/env python3
"""Races `life run` against Golly's HashLife, and lifelib's HashLife and StreamLife, on large constructions under Life.

They are listed in a file of tab-separated values. After a heading, each line has a macrocell file beside the list, and
the exponent of the generations to run.
"""

import argparse
import gzip
import statistics
import subprocess
from pathlib import Path

import peers
from measure import CACHE, CORES, ROOT, build_life, duration, in_turns, life_run, mebibytes, table
from race import check, check_ours
from sweep import fastest

RIVALS = [peers.lifelib("streams"), peers.golly("HashLife"), peers.lifelib("hashlife")]
#: The first peer is stopped after this long, and each later one when it has lost.
TIME_LIMIT = 60.0


def jobs(listing: Path, words: list[str]) -> list[tuple[Path, int]]:
    """Each file is one that every program can read: lifelib takes no gzip."""
    found = []
    for name, exponent, *_ in (line.split("\t") for line in listing.read_text().splitlines()[1:]):
        if not words or any(word in name for word in words):
            plain, contents = CACHE / name.removesuffix(".gz"), (listing.parent / name).read_bytes()
            plain.write_bytes(gzip.decompress(contents) if name.endswith(".gz") else contents)
            found.append((plain, int(exponent)))
    return found


def race(listed: list[tuple[Path, int]]) -> None:
    add = table(
        "Pattern", "Generations", "Fastest peer", "Its time", "`life run`", "Lead",
        f"Speed-up on {CORES} threads", "Peak MiB, ours / peer's",
    )  # fmt: skip
    leads, gains, rivals = [], [], RIVALS
    for file, exponent in listed:
        best = fastest({peer: peer.command(file, 2**exponent) for peer in rivals}, TIME_LIMIT)
        if best is None:
            raise SystemExit(f"no peer finished {file.name}")
        peer, auto = best[0], life_run(file, 2**exponent)
        ours, alone, theirs = in_turns(auto, [*auto, "--threads", 1], peer.command(file, 2**exponent))
        check_ours(ours, alone)
        check(peer, theirs, ours)
        leads.append(theirs.seconds / ours.seconds)
        gains.append(alone.seconds / ours.seconds)
        add(
            file.stem, f"2^{exponent}", peer.name, duration(theirs.seconds), duration(ours.seconds),
            f"{leads[-1]:.1f}×", f"{gains[-1]:.2f}×", f"{mebibytes(ours)} / {mebibytes(theirs)}",
        )  # fmt: skip
        # The likely winner goes first, so that the others are stopped soonest.
        rivals = sorted(rivals, key=lambda rival: rival != peer)
    lead, gain = map(statistics.geometric_mean, (leads, gains))
    print(f"\nGeometric means: a lead of {lead:.1f}×, and a speed-up of {gain:.2f}×.")


def model(listed: list[tuple[Path, int]]) -> None:
    add = table("Pattern", "Generations", "Steps", "Critical path", "Modelled speed-up on 2", "On 16")
    count = ["cargo", "bench", "--locked", "--quiet", "-p", "life-engines", "--bench", "critical_path", "--"]
    for file, exponent in listed:
        output = subprocess.run([*count, file, str(exponent)], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True)
        steps, rounds, on_two, on_sixteen = output.stdout.split()
        add(file.stem, f"2^{exponent}", f"{int(steps):,}", f"{int(rounds):,}", f"{on_two}×", f"{on_sixteen}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listing", type=Path, help="the list of jobs")
    parser.add_argument("words", nargs="*", help="take only the patterns whose names hold one of these")
    parser.add_argument("--model", action="store_true", help="count each job's critical path, in place of the race")
    options = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    listed = jobs(options.listing, options.words)
    if not listed:
        parser.error("no pattern has such a name")
    if options.model:
        model(listed)
    else:
        build_life()
        peers.install()
        race(listed)


if __name__ == "__main__":
    main()
