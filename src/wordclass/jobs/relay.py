"""Lets threads work on the blocks of one stream at once, and still write them in order.

Each thread writes its own block. So an answer never waits for the thread that reads, which may
be waiting for input that another program will send only once it has that answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import groupby
from queue import SimpleQueue
from typing import TypeVar

from wordclass.parallel import ordered_map

__all__ = ["Turn", "relay"]

_Block = TypeVar("_Block")


class _Abandoned(Exception):
    """An earlier block has failed, and it is that failure which is reported."""


class Turn:
    """One block's place in the stream. Blocks pass each of two gates in order, one at a time."""

    def __init__(self, before: Turn | None) -> None:
        # Each gets a baton for the next block: whether this one came through.
        self._gates: tuple[SimpleQueue[bool], ...] = (SimpleQueue(), SimpleQueue())
        self._gates_before: tuple[SimpleQueue[bool], ...] = before._gates if before else ()

    def to_count(self) -> AbstractContextManager[None]:
        return self._through(0)

    def to_write(self) -> AbstractContextManager[None]:
        return self._through(1)

    def abandon(self) -> None:
        for gate in self._gates:
            gate.put(False)

    @contextmanager
    def _through(self, gate: int) -> Iterator[None]:
        if self._gates_before and not self._gates_before[gate].get():
            raise _Abandoned
        yield
        self._gates[gate].put(True)


def relay(
    work: Callable[[_Block, Turn], object],
    blocks: Iterable[_Block],
    threads: int,
    is_huge: Callable[[_Block], bool],
) -> None:
    """Call ``work`` with each block. It must pass both of its turn's gates.

    Huge blocks go one at a time on the calling thread, to save memory and to let Ctrl-C in.
    """
    last: Turn | None = None

    def in_turn(group: Iterable[_Block]) -> Iterator[tuple[_Block, Turn]]:
        nonlocal last
        for block in group:
            last = Turn(last)
            yield block, last

    def run(leg: tuple[_Block, Turn]) -> None:
        block, turn = leg
        try:
            work(block, turn)
        except BaseException:
            turn.abandon()
            raise

    for alone, group in groupby(blocks, is_huge):
        legs = in_turn(group)
        for _ in ordered_map(run, legs, 1 if alone else threads, lambda leg: leg[1].abandon()):
            pass
