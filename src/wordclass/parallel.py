"""Runs a function over a stream on several threads, without running far ahead of the reader."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from wordclass.errors import UsageError

__all__ = ["ordered_map", "thread_count"]

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# With fewer, threads stand idle while the reader deals with one result.
_ITEMS_AHEAD_PER_THREAD = 3


def thread_count(threads: int | None) -> int:
    """``threads``, checked; for ``None``, the number of cores that this process may run on."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not isinstance(threads, int) or threads < 1:
        raise UsageError(f"threads must be a whole number from 1 up, not {threads!r}")
    return threads


def ordered_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    threads: int | None = None,
    cancel: Callable[[_Item], object] | None = None,
) -> Iterator[_Result]:
    """Like ``map``. The first item is done on the calling thread, so a lone item starts none.

    If reading ``items`` fails, the results so far come first. If the reader stops early,
    ``cancel`` is called with each item that is still under way.
    """
    count = thread_count(threads)
    if count == 1:
        return map(function, items)
    return _threaded_map(function, iter(items), count, cancel)


def _threaded_map(
    function: Callable[[_Item], _Result],
    items: Iterator[_Item],
    threads: int,
    cancel: Callable[[_Item], object] | None,
) -> Iterator[_Result]:
    try:
        first = next(items)
    except StopIteration:
        return
    yield function(first)
    try:
        second = next(items)
    except StopIteration:
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads, "wordclass")
    pending = deque([(second, pool.submit(function, second))])
    failure = None
    try:
        while pending:
            try:
                while not failure and len(pending) < _ITEMS_AHEAD_PER_THREAD * threads:
                    item = next(items)
                    pending.append((item, pool.submit(function, item)))
            except Exception as error:
                failure = error
            yield pending[0][1].result()
            pending.popleft()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        if cancel:
            for item, _ in pending:
                cancel(item)
    if not isinstance(failure, StopIteration | None):
        raise failure
