"""Lets Ctrl-C, or the reader of the results, stop a kernel that runs without the GIL.

A word can cost one model a million times what it costs another, so each decoder counts its own
steps. A decoder that is stopped between two words is fit for its next sentence.
"""

from collections.abc import Callable
from contextvars import ContextVar

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals

__all__ = ["IS_CANCELLED"]

# Says whether this thread's work is still wanted. Only the main thread gets signals.
IS_CANCELLED: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=bool)


def check_interrupts() -> cython.int:
    with cython.gil:
        PyErr_CheckSignals()
        if IS_CANCELLED.get()():
            raise InterruptedError
    return 0
