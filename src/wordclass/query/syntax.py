"""Groups, alternatives and repeats, which are written alike for tokens and for characters."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from wordclass.errors import UsageError
from wordclass.printable import visible

__all__ = ["Group", "Reader", "Syntax"]

_BOUNDS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


class Group(NamedTuple):
    """Alternative sequences, repeated. A number is a test of one token or character."""

    options: list[list[Group | int]]
    least: int = 1
    most: int | None = 1


class Syntax(NamedTuple):
    """Regular expressions for the pieces that differ."""

    skipped: str  # before any piece
    opening: str
    repeat: str  # with the groups least, comma and most


class Reader:
    """A place in a pattern."""

    def __init__(self, source: str, syntax: Syntax) -> None:
        self.source, self._syntax = source, syntax
        self.place = self.start = 0  # the latter is that of the last piece to be looked for

    def take(self, piece: str) -> re.Match[str] | None:
        skipped = re.compile(self._syntax.skipped).match(self.source, self.place)
        self.start = skipped.end() if skipped else self.place
        found = re.compile(piece, re.DOTALL).match(self.source, self.start)
        self.place = found.end() if found else self.place
        return found

    def expect(self, piece: str, name: str) -> re.Match[str]:
        if found := self.take(piece):
            return found
        raise self.error(f"expected {name}")

    def error(self, cause: str, place: int | None = None) -> UsageError:
        from rich.cells import cell_len

        place = self.start if place is None else place
        before = visible(self.source[max(place - 60, 0) : place])
        shown = f"{before}{visible(self.source[place : place + 40])}\n  {' ' * cell_len(before)}^"
        return UsageError(f"in the pattern, at character {place + 1}: {cause}\n  {shown}")

    def group(self, atom: Callable[[], int]) -> Group:
        """Read up to a closing bracket or the end."""
        options: list[list[Group | int]] = [[]]
        while not self.take(r"(?=\))|\Z"):
            if self.take(r"\|"):
                options.append([])
                continue
            if self.take(self._syntax.opening):
                part: Group | int = self.group(atom)
                self.expect(r"\)", "a closing )")
            else:
                part = atom()
            if repeat := self.take(self._syntax.repeat):
                part = Group([[part]], *self._bounds(repeat))
            options[-1].append(part)
        return Group(options)

    def _bounds(self, repeat: re.Match[str]) -> tuple[int, int | None]:
        if repeat[0][0] in _BOUNDS:
            return _BOUNDS[repeat[0][0]]
        least = int(repeat[1] or 0)
        most = int(repeat[3]) if repeat[3] else None if repeat[2] else least
        if most is not None and most < least:
            raise self.error("the smaller number comes first, as in {1,3}")
        return least, most
