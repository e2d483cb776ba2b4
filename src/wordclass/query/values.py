"""A field's value as a regular expression: Python's, but with no runaway backtracking."""

from __future__ import annotations

import math
import re
import sys
import warnings
from functools import partial

from wordclass.errors import UsageError
from wordclass.query.automaton import states_of
from wordclass.query.scanning import Memo, matches_whole
from wordclass.query.syntax import Group, Reader, Syntax

__all__ = ["Value"]

_CHARACTER = (
    r"\[\^?\]?(?:\\.|[^\]\\])*\]|\\(?:x..|u.{4}|U.{8}|N\{.*?\}|0[0-7]{0,2})|\(\?P=\w+\)|\\?."
)
_SYNTAX = Syntax(
    skipped=r"\A\^|\$\Z",
    opening=r"\((?!\?P=)(?:\?(?:P<\w+>|<?[=!]|[:>]|[-a-zA-Z]+:?|\(\w+\)))?",
    repeat=r"(?:[?*+]|\{(?!\})([0-9]*)(,?)([0-9]*)\})[?+]?",
)
# What no automaton can do, or ours does not: references, look-around, flags and the like.
_IRREGULAR = re.compile(r"\\[1-9AZbBz]|[$^]|\(\?(?!:|P<)|[?*+}]\+")
_ANY_OTHER = re.compile(r"\\[^1-9AZbBz]|\[\^?\]?(?:\\.|[^\]\\])*\]|\A\^|\$\Z", re.DOTALL)
# How many paths ``re`` may have to try: before the automaton is quicker, and before it is hopeless.
_FEW, _MANY, _TOO_MANY = 2e3, 1e5, 1e8
_LONG_WORD = 30


class Value:
    """``re.error`` or ``OverflowError`` says what is wrong with the expression.

    For a text no longer than ``longest_safe``, ``fullmatch`` is a short cut past ``matches``.
    """

    def __init__(self, source: str, ignores_case: bool) -> None:
        self.source = source
        flags = re.DOTALL | (re.IGNORECASE if ignores_case else 0)
        if posix := re.search(r"\[:[a-z]+:\]", source):
            raise re.error(r"write a class as \w, \d or [a-z]", source, posix.start())
        if comment := re.search(r"(?<!\\)\(\?(#|[-a-z]*x)", source):
            raise re.error("comments and the flag x are not read", source, comment.start())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            self.fullmatch = re.compile(source, flags).fullmatch
        reader, atoms = Reader(source, _SYNTAX), list[str]()

        def atom() -> int:
            atoms.append(reader.expect(_CHARACTER, "a character")[0])
            return len(atoms) - 1

        group = reader.group(atom)
        self._paths = Memo(partial(_paths, group))
        self.longest_safe = next((n for n in (256, 64, 24) if self._paths[n] <= _FEW), -1)
        self._passes = Memo(lambda char: bytes(bool(re.match(a, char, flags)) for a in atoms))
        self._states = None
        if _IRREGULAR.search(_ANY_OTHER.sub("a", source)):
            if self._paths[_LONG_WORD] > _MANY:
                raise re.error(
                    "beside a backreference, look-around or flag, repeat less", source, 0
                )
        elif self._paths[sys.maxsize] > _FEW:
            try:
                self._states = states_of(group, True)
            except OverflowError:
                # A long list of words is too big for the automaton, but safe for ``re``.
                if self._paths[sys.maxsize] > _MANY:
                    raise

    def matches(self, text: str) -> bool:
        paths = self._paths[len(text)]
        if paths > _FEW and self._states is not None:
            return matches_whole(self._states, [self._passes[char] for char in text])
        if paths > _TOO_MANY:
            raise UsageError(
                f"{self.source!r:.80} would take too long on a word of {len(text):,} characters; "
                "limit its repeats, as in .{0,20}"
            )
        return self.fullmatch(text) is not None


def _paths(group: Group, length: int) -> float:
    """A bound on the steps back that ``re`` takes on a text of this length."""
    once = sum(
        math.prod(_paths(part, length) for part in option if isinstance(part, Group))
        for option in group.options
    )
    most = group.least + length if group.most is None else min(group.most, group.least + length)
    ways = (1 + most - min(group.least, 1)) * math.exp(min(most * math.log(once), 100))
    return min(ways, 2 * _TOO_MANY)
