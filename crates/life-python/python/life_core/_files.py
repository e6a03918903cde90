"""Reading what a user has typed."""

from __future__ import annotations

import re
import typing
import warnings

from . import _native


class Reading(typing.NamedTuple):
    """The arguments of `read`."""

    rule: _native.Rule | None
    format: str | None = None
    symbols: str | None = None
    keep_states: bool = True


def parse(text: str | bytes, rule: _native.Rule | None) -> tuple[_native.Pattern, list[str]]:
    """The pattern that `text` names or spells, and the warnings about it."""
    if isinstance(text, bytes):
        return _native.parse(text, False, Reading(rule))
    try:
        pattern, doubts = _native.parse(text.encode(), True, Reading(rule))
    except ValueError:
        refuse_if_name(text)
        raise
    # A few letters can pass for RLE that lacks its end.
    if doubts:
        refuse_if_name(text)
    return pattern, doubts


def refuse_if_name(text: str) -> None:
    if re.fullmatch(r"[^\n!$]*\w\.[A-Za-z]\w+", text):
        raise ValueError(f"{text!r} is not a pattern; to open a file, use read()") from None
    is_like_a_name = re.fullmatch(r"[\w '-]{1,100}|\w[\w ./'-]{0,98}\w", text) and not re.match(r"x[spq]\d+_", text)
    if is_like_a_name and (near := _native.names_like(text)) is not None:
        advice = f"did you mean {' or '.join(map(repr, near))}?" if near else "names() lists those there are"
        raise ValueError(f"no pattern is called {text!r}; {advice}") from None


def warn(messages: list[str], depth: int = 0) -> None:
    """For a function that the user calls, or one that is `depth` calls further in."""
    for message in messages:
        warnings.warn(message, stacklevel=3 + depth)
