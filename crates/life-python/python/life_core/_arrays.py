"""NumPy arrays as boards."""

from __future__ import annotations

import typing
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import PathLike, Progress, WrongType, limits, whole
from ._rule import LIFE, native_rule


def as_array(array: ArrayLike, dimensions: tuple[int, ...], shapes: str) -> NDArray[typing.Any]:
    if isinstance(array, np.ma.MaskedArray) and array.mask.any():
        raise ValueError("the array has masked cells, which have no state")
    cells = np.asarray(array)
    if cells.dtype.kind not in "biuf":
        raise WrongType(f"the array must hold integers or booleans, not {cells.dtype}")
    if cells.ndim not in dimensions:
        raise ValueError(f"the array's shape must be {shapes}, not {cells.shape}")
    return cells


def flat_states(cells: NDArray[typing.Any], rule: _native.Rule) -> NDArray[np.uint8]:
    """A byte for each cell, row by row. It may be a view."""
    # The compiled side checks bytes, but would not see a value that does not fit one.
    if cells.dtype.char not in "?B" and cells.size > 0:
        is_in_range = (cells.dtype.kind == "u" or cells.min() >= 0) and cells.max() < rule.states
        if not is_in_range or cells.dtype.kind == "f" and (cells % 1).any():
            index = np.unravel_index(np.isin(cells, range(rule.states)).argmin(), cells.shape)
            raise ValueError(
                f"array[{', '.join(map(str, index))}] is {cells[index]}, "
                f"but the states of {rule} are 0 to {rule.states - 1}"
            )
    return np.ascontiguousarray(cells, np.uint8).reshape(-1)


def evolve(
    array: ArrayLike,
    generations: SupportsIndex = 1,
    rule: PathLike = LIFE,
    wrap: bool | None = None,
    *,
    threads: int | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
) -> NDArray[typing.Any]:
    """Advance a board of shape (height, width), or each of a batch of shape (count, height, width).

    The board is a torus, unless `wrap` is False: then the cells outside it are dead. A rule may name a grid of the
    board's size instead, such as a Klein bottle. The result is a new array with the true state of every cell, under
    rules with B0 too. It has the same shape and type, or a wider type if that is too narrow for the rule's states.

    >>> evolve([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 1, wrap=False).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    cells = as_array(array, (2, 3), "(height, width) or (count, height, width)")
    count, allowed = whole("generations", generations, 0), limits(threads, max_memory, progress)
    own_rule = native_rule(rule)
    states = flat_states(cells, own_rule)
    if states.size > 0:
        height, width = cells.shape[-2:]
        states = _native.evolve(states, on_grid(own_rule, width, height, wrap), count, allowed)
    last_state = 1 if cells.dtype.kind == "b" else 127 if cells.dtype == np.int8 else 255
    dtype = cells.dtype if own_rule.states - 1 <= last_state else np.promote_types(cells.dtype, np.uint8)
    return states.reshape(cells.shape).astype(dtype, copy=states.size == 0)


def on_grid(rule: _native.Rule, width: int, height: int, wrap: bool | None) -> _native.Rule:
    if wrap not in (None, True, False):
        raise WrongType(f"wrap must be True or False, not {wrap!r}")
    if rule.grid_size == (None, None):
        return rule.with_grid(f"{'T' if wrap is None or wrap else 'P'}{width},{height}")
    if rule.grid_size != (width, height):
        raise ValueError(f"the grid of {rule} does not fit a board of shape {(height, width)}")
    if wrap is not None and wrap == (rule == rule.with_grid(f"P{width},{height}")):
        raise ValueError(f"wrap={wrap} contradicts the grid of {rule}")
    return rule
