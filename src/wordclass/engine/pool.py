"""The threads of ``ordered_map``.

The consumer is one of them: it works while it waits for a result. Any other lives only while there
is work for it. So nothing is left to shut down at exit, and a stream goes on in a forked child.
"""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator

from wordclass._native.interrupts import IS_CANCELLED
from wordclass._native.light_typing import Any

__all__ = ["Pool"]

# With fewer, threads stand idle while the consumer deals with one result.
_ITEMS_AHEAD_PER_THREAD = 3
# On Windows, Ctrl-C is seen only between waits.
_SECONDS_A_WAIT = 0.2

_forking = threading.Lock()


class _Task:
    def __init__(self, item: Any) -> None:
        self.item = item
        self.result: Any = None
        self.error: BaseException | None = None
        self.running = threading.Lock()
        self.running.acquire()


class _Worker(threading.Thread):
    """A class of its own, so that a fork can find these threads."""


class Pool:
    def __init__(
        self, function: Callable[[Any], Any], threads: int, is_huge: Callable[[Any], bool]
    ) -> None:
        self._function, self._threads, self._is_huge = function, threads, is_huge
        self._waiting: deque[_Task] = deque()  # for a thread
        self._pending: deque[_Task] = deque()  # for the consumer
        self._workers: list[_Worker] = []
        self._is_closed = False

    def results(self, items: Iterator[Any], may_block: bool) -> Iterator[Any]:
        try:
            for task in (self._read_on_a_thread if may_block else self._read_ahead)(items):
                while task.running.locked() and self._run_next():
                    pass
                while not task.running.acquire(timeout=_SECONDS_A_WAIT):
                    pass
                if task.error is not None:
                    raise task.error
                yield task.result
                self._pending.popleft()
        finally:
            self._is_closed = True

    def _read_ahead(self, items: Iterator[Any]) -> Iterator[_Task]:
        try:
            for item in items:
                self._submit(item)
                most = self._most_pending(item)
                while len(self._pending) >= most:
                    yield self._pending[0]
        except Exception:
            while self._pending:
                yield self._pending[0]
            raise
        while self._pending:
            yield self._pending[0]

    def _read_on_a_thread(self, items: Iterator[Any]) -> Iterator[_Task]:
        from queue import Empty, SimpleQueue

        arrivals: SimpleQueue[_Task | Exception | None] = SimpleQueue()
        room = threading.Condition()

        def read() -> None:
            try:
                for item in items:
                    arrivals.put(self._submit(item))
                    most = self._most_pending(item)
                    with room:
                        while len(self._pending) >= most and not self._is_closed:
                            room.wait()
                    if self._is_closed:
                        return
                arrivals.put(None)
            except Exception as error:
                arrivals.put(error)

        def next_arrival() -> _Task | Exception | None:
            while True:
                try:
                    return arrivals.get(timeout=_SECONDS_A_WAIT)
                except Empty:
                    pass

        threading.Thread(target=read, name="wordclass reader", daemon=True).start()
        try:
            while isinstance(arrival := next_arrival(), _Task):
                yield arrival
                with room:
                    room.notify()
        finally:
            self._is_closed = True
            with room:
                room.notify()
        if arrival is not None:
            raise arrival

    def _most_pending(self, item: Any) -> int:
        """Nothing is read after this item while so many results are pending."""
        return 1 if self._is_huge(item) else _ITEMS_AHEAD_PER_THREAD * self._threads

    def _submit(self, item: Any) -> _Task:
        task = _Task(item)
        self._pending.append(task)
        self._waiting.append(task)
        self._workers = [worker for worker in self._workers if worker.is_alive()]
        if len(self._workers) < self._threads - 1:
            worker = _Worker(target=self._work, name="wordclass", daemon=False)
            try:
                worker.start()
            except RuntimeError:  # Python may refuse new threads while it exits
                return task
            self._workers.append(worker)
        return task

    def _work(self) -> None:
        IS_CANCELLED.set(lambda: self._is_closed)
        while not (self._is_closed or _forking.locked()) and self._run_next(BaseException):
            pass

    def _run_next(self, kept: type[BaseException] = Exception) -> bool:
        """Whether there was a task. An error that is ``kept`` is raised in its result's turn."""
        try:
            task = self._waiting.popleft()
        except IndexError:
            return False
        try:
            task.result = self._function(task.item)
        except kept as error:
            task.error = error
        task.running.release()
        return True


def _finish_running_tasks() -> None:
    """A child has no threads, so a task that was half done at the fork would never end there."""
    _forking.acquire()
    for thread in threading.enumerate():
        if isinstance(thread, _Worker) and thread.is_alive():
            thread.join()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_running_tasks,
        after_in_parent=_forking.release,
        after_in_child=_forking.release,
    )
