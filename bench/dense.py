#!/usr/bin/env python3
"""Measures the dense engine, as a whole process, against the machine's limit and across kinds of rule."""

import argparse

from limit import instruction_sets, limit, probe
from measure import CORES, Command, build_life, in_turns, life_run, table

#: A torus's side, and the generations to run it for.
SIZES = [(20, 1_000_000), (256, 200_000), (4096, 20_000), (32768, 1_000)]
RULES = ["B36/S23", "B3678/S34678", "B0137/S1258", "B3/S2-i34q", "B2-a/S12", "B2ce3aiy4krz6i/S1e23-q5jn7c"]


def torus(side: int, generations: int, simd: str, threads: int, rule: str = "B3/S23") -> Command:
    flags = ["--rule", f"{rule}:T{side},{side}", "--engine", "dense", "--simd", simd, "--threads", threads]
    return life_run(f"soup:{side}x{side}", generations, *flags)


def billions(rate: float) -> str:
    return f"{rate / 1e9:.1f}" if rate < 1e10 else f"{rate / 1e9:.0f}"


def sizes(sets: list[str]) -> None:
    add = table(
        "Instructions", "Torus", "Generations", "The limit", "One core", "Of the limit",
        f"{CORES} cores", "Speed-up", "Peak bits a cell",
    )  # fmt: skip
    for simd in sets:
        for side, generations in SIZES:
            probed, one, every = in_turns(probe(), *(torus(side, generations, simd, count) for count in (1, CORES)))
            rate, shared = (side * side * generations / timing.seconds for timing in (one, every))
            most = limit(probed, simd)
            add(
                simd, f"{side}²", f"{generations:,}", billions(most) if most else "unmeasured", billions(rate),
                f"{rate / most:.0%}" if most else "", billions(shared), f"{shared / rate:.2f}×",
                f"{8 * every.peak_bytes / side**2:.2f}" if side > 10_000 else "",
            )  # fmt: skip
    [plain] = in_turns(life_run("soup:1024x1024", 100, "--engine", "bitmap"))
    print(f"\nThe bitmap engine, on a 1024² soup on the plane: {1024 * 1024 * 100 / plain.seconds / 1e9:.2f}.")


def rules(sets: list[str]) -> None:
    add = table("Rule", *(f"Share of B3/S23's rate, {simd}" for simd in sets))
    for rule in RULES:
        pairs = (in_turns(torus(4096, 3000, simd, 1), torus(4096, 3000, simd, 1, rule)) for simd in sets)
        add(f"`{rule}`", *(f"{life.seconds / other.seconds:.2f}" for life, other in pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sizes", "rules"], help="print one of the two tables")
    parser.add_argument("--simd", help="one instruction set, in place of all")
    options = parser.parse_args()
    build_life()
    sets = [options.simd] if options.simd else instruction_sets()
    if options.only != "rules":
        print("Rates are in billions of cell updates a second.")
        sizes(sets)
    if options.only != "sizes":
        rules(sets)


if __name__ == "__main__":
    main()
