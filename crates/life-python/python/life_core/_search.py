"""Soup search."""

from __future__ import annotations

from . import _files, _native
from ._arguments import U64_MAX, PathLike, Progress, limits, of_type, optional_count, whole
from ._results import Find, Haul, LongLived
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
    fields, cramped = _native.search(
        of_type("root", root, str), start, count, recipe, limits(threads, max_memory, progress)
    )
    if cramped:
        _files.warn([f"{cramped} of the soups reached the memory limit; raise it with max_memory"])
    if fields["soups"] < count:
        _files.warn([f"the search ended after {fields['soups']} soups, as their counts filled the memory limit"])
    fields["objects"] = [Find(**find) for find in fields["objects"]]
    fields["longest_lived"] = [LongLived(**soup) for soup in fields["longest_lived"]]
    return Haul(root=root, first=start, rule=Rule._of(own_rule), **fields)
