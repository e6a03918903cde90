"""Rules."""

from __future__ import annotations

import functools
import os

from . import _native
from ._arguments import PathLike, of_type


class Rule(str):
    """A rule with its grid. It is the string of its canonical spelling.

    Whatever takes a rule also takes the text for one: any notation or name that the `life` command knows, or the
    path of a ``.rule`` file, with any grid after a colon. A Rule saves reading that again, and remembers the file
    that defined it.

    >>> Rule("HighLife:T64")
    'B36/S23:T64,64'
    >>> Rule("WireWorld").states
    4
    """

    _rule: _native.Rule

    def __new__(cls, text: PathLike = "B3/S23") -> Rule:
        return cls._of(native_rule(text))

    @classmethod
    def _of(cls, native: _native.Rule) -> Rule:
        rule = str.__new__(cls, str(native))
        rule._rule = native
        return rule

    @property
    def states(self) -> int:
        """How many states a cell can be in, from 2 to 256."""
        return self._rule.states

    @property
    def grid_size(self) -> tuple[int | None, int | None]:
        """The grid's width and height. None is an infinite side."""
        return self._rule.grid_size

    def __reduce__(self) -> tuple[object, ...]:
        return Rule._restore, (str(self), self._rule.file_text)

    @classmethod
    def _restore(cls, spelling: str, file_text: str | None) -> Rule:
        """Stored pickles call this, so its name and arguments must stay."""
        return cls._of(_native.Rule.restore(spelling, file_text))


def native_rule(rule: PathLike) -> _native.Rule:
    if isinstance(rule, Rule):
        return rule._rule
    text = of_type("rule", os.fspath(rule) if isinstance(rule, os.PathLike) else rule, str)
    return lasting_rule(text) or _native.Rule(text)


@functools.lru_cache(maxsize=256)
def lasting_rule(text: str) -> _native.Rule | None:
    """None for a rule from a file, which may be edited. Reading a rule costs as much as a step of a small board."""
    rule = _native.Rule(text)
    return None if rule.file_text else rule


#: The default wherever cells come with no rule.
LIFE = Rule()
