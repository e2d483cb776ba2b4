"""Sends a large object to ``multiprocessing``'s workers once, and not again with every task.

``pool.imap(jieba.lcut, rows)`` pickles the dictionary for each row. A worker may have started
without it, so the task names a file that holds it. Any other pickle holds the object itself.
"""

from __future__ import annotations

import contextlib
import os
import pickle
from functools import lru_cache
from multiprocessing import parent_process
from multiprocessing.reduction import ForkingPickler
from typing import Any

__all__ = ["SentOnce"]

_LEAST_FILE = 4096  # bytes
# A task may be waiting for any file, so all stay until the process ends. Past this, none is added.
_MOST_ON_DISK = 1 << 28
_on_disk = 0


class SentOnce:
    """``version`` must change whenever the object does, and a shared one must not change."""

    version = 0
    is_shared = False
    _parcel: tuple[int, bytes | str] | None = None

    def __init_subclass__(cls) -> None:
        ForkingPickler.register(cls, _send)


def _send(value: SentOnce) -> tuple[Any, ...]:
    if value._parcel is None or value._parcel[0] != value.version:
        value._parcel = None  # which is not to be part of the next
        value._parcel = value.version, _stored(pickle.dumps(value))
    return _receive, (value._parcel[1],)


def _stored(data: bytes) -> bytes | str:
    global _on_disk
    # A worker may end before what it has sent is read.
    if _LEAST_FILE <= len(data) <= _MOST_ON_DISK - _on_disk and parent_process() is None:
        from multiprocessing.util import get_temp_dir
        from tempfile import mkstemp

        _on_disk += len(data)
        with contextlib.suppress(OSError):
            descriptor, path = mkstemp(dir=get_temp_dir())
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
            return path
    return data


@lru_cache(4)
def _receive(parcel: bytes | str) -> SentOnce:
    if isinstance(parcel, str):
        with open(parcel, "rb") as file:  # noqa: PTH123
            parcel = file.read()
    value: SentOnce = pickle.loads(parcel)
    value.is_shared = True
    return value
