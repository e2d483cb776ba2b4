"""Cuts a sentence that is too long for an encoder into overlapping windows."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

__all__ = ["Window", "windows"]


class Window(NamedTuple):
    """The units that the encoder reads, and those among them that it labels."""

    read: range
    labelled: range


def windows(sizes: Sequence[int], limit: int) -> Iterator[Window]:
    """Label each unit once, reading at most ``limit`` pieces. No size may pass half of that."""
    before = [0, *accumulate(sizes)]
    start = 0
    while start < len(sizes):
        first = bisect_left(before, before[start] - limit // 4)
        last = end = bisect_right(before, before[first] + limit) - 1
        if last < len(sizes):
            # The last quarter is only context; the next window labels it.
            end = bisect_right(before, before[first] + limit - limit // 4) - 1
        yield Window(range(first, last), range(start, end))
        start = end
