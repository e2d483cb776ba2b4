"""A field's value as a regular expression: Python's, but with no runaway backtracking."""

from __future__ import annotations

import math
import re
import sys
import warnings
from bisect import bisect
from contextlib import suppress
from functools import lru_cache, partial

from wordclass._native.light_typing import Any
from wordclass.errors import UsageError
from wordclass.query.automaton import Group, states_of
from wordclass.query.scanning import matches_at_start

__all__ = ["Value"]

# Only `re`'s own parser is sure to read an expression as `re` does. Python 3.11 renamed it.
_NAMES = ("_parser", "_compiler") if sys.version_info >= (3, 11) else ("sre_parse", "sre_compile")
_parser, _compiler = (getattr(re, name) for name in _NAMES)
_REGULAR = {"LITERAL", "NOT_LITERAL", "ANY", "IN", "BRANCH", "MAX_REPEAT", "MIN_REPEAT"}
# How many paths `re` may have to try: before the automaton is quicker, and before it is hopeless.
_FEW, _MANY, _TOO_MANY = 2e3, 1e5, 1e8
_LONG_WORD = 30


class Value:
    """``re.error`` or ``OverflowError`` says what is wrong with the expression."""

    def __init__(self, source: str, ignores_case: bool = False) -> None:
        if posix := re.search(r"\[:[a-z]+:\]", source):
            raise re.error(r"write a class as \w, \d or [a-z]", source, posix.start())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            self._expression = re.compile(source, re.DOTALL | re.IGNORECASE * ignores_case)
            tree = _parser.parse(re.sub(r"\A\^|(?<!\\)\$\Z", "", source), self._expression.flags)
        self._atoms, self._is_regular, self._states = list[Any](), True, None
        group = Group([list(map(self._part, tree))])
        if (worst := _paths(group, sys.maxsize)) > _FEW and self._is_regular:
            with suppress(OverflowError):  # a long list of words is too big, but safe for `re`
                self._states = states_of(Group([[group, len(self._atoms)]]))
        if self._states is None and _paths(group, _LONG_WORD) > _MANY:
            raise re.error("it would take too long, so repeat less", source, 0)
        most = _FEW if self._states else _TOO_MANY
        paths = partial(_paths, group)
        self._too_long = bisect(range(1 << 30), most, key=paths) if worst > most else math.inf
        atoms = [_parser.SubPattern(tree.state, [atom]) for atom in self._atoms if self._states]
        tests = [_compiler.compile(atom).match for atom in atoms]
        # The last test is for the end of the text, which is given as an empty character.
        self._passes = lru_cache(4096)(lambda c: bytes([*(bool(t(c)) for t in tests), not c]))

    def matches(self, text: str) -> bool:
        if len(text) < self._too_long:
            return self._expression.fullmatch(text) is not None
        if self._states is None:
            raise UsageError(
                f"{self._expression.pattern!r:.80} would take too long on a word of "
                f"{len(text):,} characters; limit its repeats, as in .{{0,20}}"
            )
        return matches_at_start(self._states, list(map(self._passes, [*text, ""])))

    def _part(self, node: Any) -> Group | int:
        kind, given = node[0].name, node[1]
        # No automaton can refer back, and ours does not look around or change its flags.
        self._is_regular &= kind in _REGULAR or (kind == "SUBPATTERN" and not any(given[1:3]))
        items = given[1] if kind == "BRANCH" else given if isinstance(given, tuple) else [given]
        inner = [item for item in items if isinstance(item, _parser.SubPattern)]
        if not inner:
            self._atoms.append(node)
            return len(self._atoms) - 1
        least, most = given[:2] if kind.endswith("REPEAT") else (1, 1)
        options = [list(map(self._part, option)) for option in inner]
        return Group(options, least, None if most == _parser.MAXREPEAT else most)


def _paths(group: Group, length: int) -> float:
    """A bound on the steps back that ``re`` takes on a text of this length."""
    once = sum(
        math.prod(_paths(part, length) for part in option if isinstance(part, Group))
        for option in group.options
    )
    most = group.least + length if group.most is None else min(group.most, group.least + length)
    ways = (1 + most - min(group.least, 1)) * math.exp(min(most * math.log(once), 100))
    return min(ways, 2 * _TOO_MANY)
