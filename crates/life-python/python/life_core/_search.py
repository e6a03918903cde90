"""Soup search."""

from __future__ import annotations

import dataclasses
from collections import abc

from . import _files, _native
from ._arguments import U64_MAX, PathLike, Progress, limits, of_type, optional_count, whole
from ._pattern import Pattern
from ._results import Haul, from_json
from ._rule import LIFE, Rule, native_rule


def search(
    root: str,
    soups: int,
    *,
    first: int = 0,
    rule: PathLike = LIFE,
    symmetry: str = "C1",
    max_generations: int | None = None,
    max_population: int | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
) -> Haul:
    """Take the census of so many random soups, as apgsearch does. Their ids are `root` and a number from `first` on.

    `symmetry` is one of Catagolue's, and the rule has two states and range 1. A soup counts as ``zz_UNKNOWN`` if it
    is not understood within about `max_generations` (100,000), or grows beyond about `max_population` (20,000). So it
    does if it reaches the memory limit, and then there is a warning.

    >>> search("demo", 100).objects[0].name
    'block'
    """
    start = whole("first", first, 0, U64_MAX)
    count, own_rule = whole("soups", soups, 0, U64_MAX - start), native_rule(rule)
    most = optional_count("max_generations", max_generations), optional_count("max_population", max_population)
    recipe = (own_rule, of_type("symmetry", symmetry, str), *most)
    text = _native.search(of_type("root", root, str), start, count, recipe, limits(threads, max_memory, progress))
    return haul(text, count, own_rule)


def search_patterns(
    patterns: abc.Iterable[Pattern],
    *,
    max_generations: int | None = None,
    max_population: int | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
) -> Haul:
    """Like `search`, with patterns of your own as the soups. They share one rule, and their ids count from "0".

    >>> search_patterns([Pattern("block"), Pattern("r-pentomino")]).longest_lived[0]
    LongLived(id='1', lifespan=1103)
    """
    given = [of_type("each pattern", pattern, Pattern) for pattern in patterns]
    if any(pattern.rule != given[0].rule for pattern in given):
        raise ValueError("the patterns of a search must have one rule")
    own_rule = native_rule(given[0].rule if given else LIFE)
    most = optional_count("max_generations", max_generations), optional_count("max_population", max_population)
    cells = [pattern._cells for pattern in given]
    text = _native.search_patterns(cells, (own_rule, "C1", *most), limits(threads, max_memory, progress))
    return haul(text, len(given), own_rule)


def haul(text: str, wanted: int, rule: _native.Rule) -> Haul:
    """The haul in the library's JSON, with warnings of what the memory limit has cost it."""
    found: Haul = from_json(text)
    warnings = []
    if cramped := sum(soup.limit == "memory" for soup in found.unsettled):
        warnings.append(f"{cramped} of the soups reached the memory limit; raise it with max_memory")
    if found.soups < wanted:
        warnings.append(f"the search ended after {found.soups} soups, as their counts filled the memory limit")
    _files.warn(warnings, depth=1)
    # A rule from a file is more than its name.
    return dataclasses.replace(found, rule=Rule._of(rule))
