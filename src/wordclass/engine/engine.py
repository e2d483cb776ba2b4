"""Lends a worker to each thread that tags.

Taking a worker from a list and putting it back are single steps under the GIL. So there is no
lock to be left held by a fork: a worker that was busy then is simply missing from the child.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.wordclass.engine.batch import TEXT, Batch
from cython.cimports.wordclass.engine.worker import Worker

__all__ = ["Pool"]

_MOST_SCRATCH_KEPT = cython.declare(cython.Py_ssize_t, 1 << 19)  # characters


@cython.final
@cython.cclass
class Pool:
    _idle: list  # type: ignore[type-arg]
    _arguments: tuple  # type: ignore[type-arg]

    def __init__(
        self, openers: Sequence[Callable[[], Any]], dictionary: object, conventions: object
    ) -> None:
        self._arguments = (openers, dictionary, conventions)
        self._idle = []

    def tag(self, text: object, /) -> Any:
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_text(text, TEXT)
            worker.run(worker.scratch, True)
            return worker.scratch.doc(0)
        finally:
            self._give_back(worker)

    def tokenize(self, text: object, /) -> Any:
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_text(text, TEXT)
            worker.run(worker.scratch, False)
            return worker.scratch.words(0)
        finally:
            self._give_back(worker)

    def tag_words(self, words: object, /) -> Any:
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_words(words)
            worker.run(worker.scratch, True)
            return worker.scratch.doc(0)
        finally:
            self._give_back(worker)

    def tag_batch(self, batch: Batch, /) -> None:
        worker: Worker = self._borrow()
        try:
            worker.run(batch, True)
        finally:
            self._give_back(worker)

    @cython.cfunc
    def _borrow(self) -> Worker:
        return self._idle.pop() if self._idle else Worker(*self._arguments)

    @cython.cfunc
    def _give_back(self, worker: Worker) -> cython.int:
        if worker.scratch.length > _MOST_SCRATCH_KEPT:
            worker.scratch = Batch()
        worker.scratch.clear()
        self._idle.append(worker)
        return 0
