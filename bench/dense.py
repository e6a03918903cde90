#!/usr/bin/env python3
"""Measures the dense engine, as a whole process, against the machine's limit and across kinds of rule."""

import argparse
import json
import os
import subprocess

from measure import LIFE, ROOT, Timing, build_life, finished, life_run, table

#: The logic operations that B3/S23 takes for each vector of cells, by the usual count.
OPERATIONS = {"avx2": 19, "avx512": 8}
#: A torus's side, and the generations to run it for.
SIZES = [(20, 1_000_000), (256, 200_000), (4096, 20_000), (32768, 1_000)]
RULES = ["B3/S23", "B36/S23", "B3678/S34678", "B0137/S1258", "B2-a/S12", "B2ce3aiy4krz6i/S1e23-q5jn7c"]
CORES = os.cpu_count() or 1


def limits() -> dict[str, float]:
    """Cell updates a second on one core, for each instruction set that the probe knows."""
    command = ["cargo", "bench", "--quiet", "--locked", "--bench", "limit"]
    rates = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
    return {name: bits / OPERATIONS[name] for name, bits in rates.items()}


def instruction_sets() -> list[str]:
    def works(name: str) -> bool:
        return subprocess.run([LIFE, "run", "glider", "-g", "1", "--simd", name], capture_output=True).returncode == 0

    return [name for name in ["avx2", "avx512", "neon"] if works(name)] or ["portable"]


def run_torus(side: int, generations: int, simd: str, threads: int, rule: str = "B3/S23") -> Timing:
    flags = ["--rule", f"{rule}:T{side},{side}", "--engine", "dense", "--simd", simd, "--threads", threads]
    return finished(life_run(f"soup:{side}x{side}", generations, *flags))


def billions(rate: float) -> str:
    return f"{rate / 1e9:.1f}" if rate < 1e10 else f"{rate / 1e9:.0f}"


def sizes(sets: list[str]) -> None:
    add = table("Instructions", "Torus", "One core", "Of the limit", f"{CORES} cores", "Speed-up", "Peak bits a cell")
    for simd in sets:
        limit = limits().get(simd)
        add(simd, "the limit", billions(limit) if limit else "unmeasured", "", "", "", "")
        for side, generations in SIZES:
            one, every = (run_torus(side, generations, simd, threads) for threads in (1, CORES))
            rate, shared = (side * side * generations / timing.seconds for timing in (one, every))
            share = f"{rate / limit:.0%}" if limit else ""
            bits = f"{8 * every.peak_bytes / side**2:.2f}" if side > 10_000 else ""
            add(simd, f"{side}²", billions(rate), share, billions(shared), f"{shared / rate:.2f}×", bits)
    plain = finished(life_run("soup:1024x1024", 100, "--engine", "bitmap"))
    add("`--engine bitmap`", "1024², plane", f"{1024 * 1024 * 100 / plain.seconds / 1e9:.2f}", "", "", "", "")


def rules(sets: list[str]) -> None:
    add = table("Rule", *(f"Share of B3/S23's rate, {simd}" for simd in sets))
    seconds = {rule: [run_torus(4096, 4000, simd, 1, rule).seconds for simd in sets] for rule in RULES}
    for rule in RULES[1:]:
        add(f"`{rule}`", *(f"{life / other:.2f}" for life, other in zip(seconds["B3/S23"], seconds[rule], strict=True)))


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
