"""Finding patterns to order."""

from __future__ import annotations

import json
from collections import abc
from dataclasses import dataclass
from typing import SupportsIndex

from . import _native
from ._arguments import U64_MAX, PathLike, Progress, area, limits, of_type, real, whole, wholes
from ._pattern import Pattern
from ._results import Record
from ._rule import LIFE, native_rule

U32_MAX = 2**32 - 1


@dataclass(frozen=True)
class Answer(Record):
    """The outcome of `solve`.

    `result` is found, none (which is proved, for the `problem` that it words) or unknown. It is unknown if a `limit`,
    time or memory, came first. Then the `solutions` are the best so far, or else `partial` may be the front of a ship.
    They come by rising population, and `names` and `apgcodes` have an entry for each.
    """

    result: str
    solutions: list[Pattern]
    limit: str | None
    names: list[str | None]
    apgcodes: list[str | None]
    partial: Pattern | None
    problem: str


def solve(
    *,
    box: abc.Iterable[SupportsIndex] | None = None,
    width: int | None = None,
    complete: str | None = None,
    period: int | None = None,
    move: abc.Iterable[SupportsIndex] | None = None,
    parent: Pattern | None = None,
    back: int | None = None,
    margin: int | None = None,
    window: abc.Iterable[SupportsIndex] | None = None,
    symmetry: str | abc.Iterable[str] = (),
    rule: PathLike | None = None,
    max_population: int | None = None,
    smallest: bool = False,
    all: bool = False,
    max_time: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """Find a still life, oscillator, spaceship or predecessor, or prove that there is none, as `life solve` does.

    Give one of these four. A `box` is a width and a height, a `width` has any number of rows, and `complete` is the
    text of a drawing in ``O``, ``.`` and ``?``. What lies there first recurs after `period` generations, moved right
    and down by `move`. Or ask what becomes `parent` after `back` generations, within a `margin` of it or as seen in a
    `window` (x, y, width, height).

    `symmetry` names one or more transforms that leave every generation unchanged. `max_population` and `smallest` go
    by generation 0. With `all`, each solution comes once up to position, phase and the rule's own symmetries.
    `progress` counts solutions.

    >>> solve(box=(4, 4), period=4, move=(1, 1)).names
    ['glider']
    >>> solve(box=(5, 5), period=3).result
    'none'
    """
    if [box is None, width is None, complete is None, parent is None].count(False) != 1:
        raise ValueError("give one of box, width, complete and parent")
    others = {"back": back, "margin": margin, "window": window} if parent is None else {"period": period, "move": move}
    if strays := [name for name, value in others.items() if value is not None]:
        raise ValueError(f"{strays[0]} is {'only' if parent is None else 'not'} for a parent")
    question: _native._Question
    if parent is not None:
        target = of_type("parent", parent, Pattern)
        question = (
            (target if rule is None else target.with_rule(rule))._cells,
            whole("back", 1 if back is None else back, 1, U32_MAX),
            None if margin is None else whole("margin", margin, 0, U32_MAX),
            None if window is None else area("window", window),
        )
    else:
        parts = wholes("move", (0, 0) if move is None else move, "dx, dy")
        dx, dy = (whole("move", part, -U32_MAX, U32_MAX) for part in parts)
        length = whole("period", 1 if period is None else period, 1, U32_MAX)
        question = (_room(box, width, complete), length, (dx, dy), native_rule(LIFE if rule is None else rule))
    given = symmetry if isinstance(symmetry, abc.Iterable) and not isinstance(symmetry, str) else [symmetry]
    most = None if max_population is None else whole("max_population", max_population, 0, U64_MAX)
    wishes = (most, bool(smallest), bool(all), None if max_time is None else real("max_time", max_time))
    names = [of_type("symmetry", name, str) for name in given]
    text, found, partial = _native.solve(question, names, wishes, limits(threads, max_memory, progress))
    front = None if partial is None else Pattern._of(partial)
    return Answer(**{**json.loads(text), "solutions": [Pattern._of(cells) for cells in found], "partial": front})


def _room(
    box: abc.Iterable[SupportsIndex] | None, width: int | None, complete: str | None
) -> str | tuple[int, int] | int:
    if box is not None:
        columns, rows = (whole("a side of box", side, 1, U64_MAX) for side in wholes("box", box, "width, height"))
        return columns, rows
    return of_type("complete", complete, str) if width is None else whole("width", width, 1, U64_MAX)


def parent_of(answer: Answer) -> Pattern | None:
    """None only if that is proved."""
    if answer.solutions or answer.result == "none":
        return next(iter(answer.solutions), None)
    raise (TimeoutError if answer.limit == "time" else MemoryError)(
        f"the {answer.limit} limit was reached with no {answer.problem}"
    )
