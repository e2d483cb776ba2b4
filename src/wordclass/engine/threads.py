"""Runs a function over a stream on several threads, without running far ahead of the consumer."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.errors import UsageError

if TYPE_CHECKING:
    from typing import TypeVar

    _Item = TypeVar("_Item")
    _Result = TypeVar("_Result")

__all__ = ["ordered_map", "thread_count"]

# Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise every item's
# buffers are fresh pages from the system.
bytes(4 << 20)


def thread_count(threads: int | None) -> int:
    """``threads``, checked; for ``None``, the number of cores that this process may run on."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not hasattr(threads, "__index__") or threads < 1:
        raise UsageError(f"threads must be a whole number from 1 up, not {threads!r}")
    return int(threads)


def ordered_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    threads: int | None = None,
    *,
    may_block: bool = False,
    is_huge: Callable[[_Item], bool] = lambda _: False,
) -> Iterator[_Result]:
    """Like ``map``. The calling thread is one of the ``threads``, so a lone item starts none.

    If reading ``items`` fails, the results so far come first. If the consumer stops early,
    the kernels that are still at work give up.

    ``may_block`` is for items from a pipe, whose writer may wait for a result before it sends
    more. They are read on a thread of their own, so that no result or error waits for them.

    Nothing is read after an item that ``is_huge`` until the consumer has dealt with its result.
    """
    count = thread_count(threads)
    if count == 1:
        return map(function, items)
    return _shared_out(function, iter(items), count, may_block, is_huge)


def _shared_out(
    function: Callable[[_Item], _Result],
    items: Iterator[_Item],
    threads: int,
    may_block: bool,
    is_huge: Callable[[_Item], bool],
) -> Iterator[_Result]:
    """Only a second item makes it worth importing the threads."""
    held = list(islice(items, 1))
    if held and (may_block or is_huge(held[0])):
        yield function(held.pop())
    try:
        held.append(next(items))
    except Exception as error:
        yield from map(function, held)
        if isinstance(error, StopIteration):
            return
        raise
    from wordclass.engine.pool import Pool

    first = (held.pop(0) for _ in range(len(held)))  # so that none is kept alive
    yield from Pool(function, threads, is_huge).results(chain(first, items), may_block)
