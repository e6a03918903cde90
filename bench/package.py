#!/usr/bin/env python3
"""Races the Python package against a NumPy loop, and against lifelib's package.

It runs in an environment that has ours: `pip install . && python bench/package.py`.
"""

import importlib
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import life_core as life
import numpy as np
import peers
from measure import table
from numpy.typing import NDArray

Board = NDArray[np.uint8]


def roll_loop(board: Board, generations: int) -> Board:
    """Life as it is usually written in NumPy, with a roll for each of the eight neighbours."""
    shifts = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
    for _ in range(generations):
        neighbours = sum(np.roll(board, shift, (-2, -1)) for shift in shifts)
        board = ((neighbours == 3) | (board == 1) & (neighbours == 2)).astype(np.uint8)
    return board


def in_turns(*jobs: Callable[[], Any]) -> list[float]:
    """Each job's median seconds, over as many turns as fit five seconds and at least three. All must agree."""
    turns: list[list[float]] = []
    start = time.perf_counter()
    while len(turns) < 3 or len(turns) < 1000 and time.perf_counter() - start < 5:
        seconds, results = [], []
        for job in jobs:
            began = time.perf_counter()
            results.append(job())
            seconds.append(time.perf_counter() - began)
        if not all(np.array_equal(result, results[0]) for result in results):
            raise RuntimeError(f"the results differ: {results}")
        turns.append(seconds)
    return [statistics.median(seconds) for seconds in zip(*turns, strict=True)]


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def race_numpy(shape: tuple[int, ...], generations: int, row: Callable[..., None]) -> None:
    board = np.random.default_rng(0).integers(0, 2, shape, np.uint8)
    theirs, ours, alone = in_turns(
        lambda: roll_loop(board, generations),
        lambda: life.evolve(board, generations),
        lambda: life.evolve(board, generations, threads=1),
    )
    leads = [f"{theirs / seconds:.0f}×" for seconds in (ours, alone)]
    row(" × ".join(map("{:,}".format, shape)), f"{generations:,}", milliseconds(theirs), milliseconds(ours), *leads)


def race_lifelib() -> None:
    sys.path.append(str(peers.install_lifelib_package("b3s23")))
    session = importlib.import_module("lifelib").load_rules("b3s23")

    def theirs(pattern: life.Pattern) -> Any:
        """In a new tree, so that nothing is remembered from an earlier turn."""
        return session.lifetree(memory=peers.PEER_MEGABYTES).pattern(pattern.at(0, 0).rle())

    def advancing(pattern: life.Pattern, generations: int) -> list[float]:
        text = pattern.at(0, 0).rle()
        return in_turns(
            lambda: session.lifetree(memory=peers.PEER_MEGABYTES).pattern(text)[generations].population,
            lambda: life.Pattern(text).advance(generations).population,
        )

    def finding(needle: life.Pattern, haystack: life.Pattern) -> list[float]:
        tree = theirs(haystack)
        turns = ["identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"]
        views = [tree.owner.pattern(needle.rle())(turn) for turn in turns]
        return in_turns(
            lambda: sum(tree.match(view, halo="3o$3o$3o!").population for view in views),
            lambda: len(haystack.find(needle)),
        )

    row = table("Job", "lifelib", "`life_core`", "Lead")
    ash = life.soup(5400, 5400).advance(2000)
    jobs: dict[str, Callable[[], list[float]]] = {
        "Acorn to 5,206": lambda: advancing(life.Pattern("acorn"), 5206),
        "Gosper gun to 2^40": lambda: advancing(life.Pattern("gosper-gun"), 2**40),
        "A 512² soup to 1,000": lambda: advancing(life.soup(512, 512), 1000),
        f"Each eater among {ash.population:,} cells": lambda: finding(life.Pattern("eater"), ash),
    }
    for name, job in jobs.items():
        peer, ours = job()
        row(name, milliseconds(peer), milliseconds(ours), f"{peer / ours:.1f}×")


def main() -> None:
    row = table("Array", "Steps", "NumPy", "`evolve`", "Lead", "On one thread")
    for shape, generations in [((512, 512), 1), ((512, 512), 1000), ((10_000, 20, 20), 100)]:
        race_numpy(shape, generations, row)
    race_lifelib()


if __name__ == "__main__":
    main()
