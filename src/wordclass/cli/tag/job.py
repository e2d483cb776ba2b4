"""Carries out ``wordclass tag``: opens each planned input and output, and reports what failed."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from itertools import groupby

from wordclass._native.light_typing import TYPE_CHECKING, cast
from wordclass.cli.tag.plan import STANDARD, Options, Task, input_format, make_plan
from wordclass.cli.tag.sources import source_of
from wordclass.cli.tag.streams import StreamTagger
from wordclass.cli.tag.warnings import Warnings
from wordclass.engine.threads import ordered_map, thread_count
from wordclass.errors import DataError, UsageError
from wordclass.fields import chosen_fields
from wordclass.files import TextFile, atomic_output, is_replaced
from wordclass.interfaces import OnProgress
from wordclass.markup import SUFFIXES
from wordclass.tagger import Tagger

if TYPE_CHECKING:
    from typing import IO

    from wordclass.cli.find.search import Search

    _MakeSearch = Callable[[Tagger, Warnings], Search]

__all__ = ["tag_inputs"]

# Threads share out files up to this many bytes, and the blocks of a larger one.
_SMALL_FILE = 1 << 19
# On files that average less, threads would mostly wait for the GIL.
_TINY_FILE = 1 << 12
# With more, reading and writing set the pace, and each thread only adds its caches.
_MOST_DEFAULT_THREADS = 8


def tag_inputs(
    options: Options,
    load: Callable[[], Tagger],
    on_progress: OnProgress,
    search: _MakeSearch | None = None,
) -> None:
    """A folder run goes on past a bad file, and ends with a ``DataError`` that lists them.

    With ``search``, what that makes takes the place of the writers.
    """
    job = _Job(options, load, on_progress, search)
    job.run()
    if job.faults:
        count = "1 file was" if len(job.faults) == 1 else f"{len(job.faults)} files were"
        kept = f", so {options.output} is left as it was" if job.has_kept_output else ""
        raise DataError("\n  ".join([f"{count} not tagged{kept}:", *sorted(map(str, job.faults))]))
    if options.skip:
        job.check_skipped()


class _Incomplete(Exception):
    """Leaves an atomic output without putting it in place."""


class _Job:
    def __init__(
        self,
        options: Options,
        load: Callable[[], Tagger],
        on_progress: OnProgress,
        search: _MakeSearch | None,
    ) -> None:
        self.faults: list[DataError] = []
        self.has_kept_output = False
        self._options, self._threads = options, thread_count(options.threads)
        if options.threads is None:
            self._threads = min(self._threads, _MOST_DEFAULT_THREADS)
        # An unknown encoding is bad usage, whatever the inputs are.
        TextFile(io.BytesIO(), "", options.encoding)
        self._plan = make_plan(options, self.faults.append, search is not None)
        self._warnings = Warnings()
        self._tagger = load()
        self._sizes = {path: self._size(path) for task in self._plan.tasks for path in task.inputs}
        self._meter = _Meter(sum(self._sizes.values()), on_progress)
        self._layouts = layouts = {input_format(path, options) for path in self._sizes}
        self._streams: StreamTagger | Search | None = None
        if search is not None:
            self._streams = search(self._tagger, self._warnings)
        elif options.fields is not None and options.columns:
            chosen_fields(options.fields)
        elif not options.columns:
            format = self._plan.tasks[0].format
            self._streams = StreamTagger(
                self._tagger, format, options.fields, layouts, self._warnings
            )

    def run(self) -> None:
        if not self._plan.makes_folders:
            on_error = self.faults.append if self._plan.is_folder_run else None
            try:
                self._write(self._plan.tasks[0], self._threads, self._meter.reach, on_error)
            except _Incomplete:
                self.has_kept_output = True
            return
        os.makedirs(cast(str, self._options.output), exist_ok=True)
        for are_small, group in groupby(self._plan.tasks, self._is_small):
            tasks = list(group)
            are_tiny = sum(self._sizes[task.inputs[0]] for task in tasks) < _TINY_FILE * len(tasks)
            attempt = partial(self._attempt, is_shared_out=are_small)
            for path in ordered_map(
                attempt, tasks, self._threads if are_small and not are_tiny else 1
            ):
                self._meter.reach(path, self._sizes[path])

    def check_skipped(self) -> None:
        from wordclass.markup.reading import unmatched

        kinds = {*self._layouts, self._options.markup or "text"}
        if names := unmatched(self._options.skip, kinds.intersection(SUFFIXES.values())):
            self._warnings.warn("skip", f"--skip found no element named {' or '.join(names)}")

    def _is_small(self, task: Task) -> bool:
        return self._sizes[task.inputs[0]] < _SMALL_FILE

    def _attempt(self, task: Task, is_shared_out: bool) -> str:
        try:
            # If this fails, so does the writing, with the better message.
            with suppress(OSError):
                os.makedirs(os.path.dirname(task.output), exist_ok=True)
            if is_shared_out:
                self._write(task, 1, lambda path, position: None, None)
            else:
                self._write(task, self._threads, self._meter.reach, None)
        except DataError as error:
            # Without its traceback, which would keep the file's text alive.
            self.faults.append(DataError(str(error)))
        return task.inputs[0]

    def _write(
        self,
        task: Task,
        threads: int,
        on_read: Callable[[str, int], None],
        on_error: Callable[[DataError], None] | None,
    ) -> None:
        sources = [
            source_of(path, self._options, self._warnings, partial(on_read, path))
            for path in task.inputs
        ]
        with _open_output(task.output) as output:
            if self._streams is not None:
                self._streams.write(sources, output, threads, on_error)
                if (
                    on_error
                    and self.faults
                    and task.output != STANDARD
                    and is_replaced(task.output)
                ):
                    raise _Incomplete
                return
            from wordclass.cli.tag.tables import TableTagger

            tables = TableTagger(self._tagger, self._options, threads, self._warnings)
            kind = input_format(task.inputs[0], self._options)
            tables.write(sources[0], kind, output, task.format)

    def _size(self, path: str) -> int:
        with suppress(OSError):
            if self._options.text is None:
                return os.stat(0 if path == STANDARD else path).st_size
        return 0


class _Meter:
    """Adds up how far the inputs, which come one after another, have been read."""

    def __init__(self, total: int, on_progress: OnProgress) -> None:
        self._total, self._on_progress = total, on_progress
        self._path, self._done, self._position = "", 0, 0

    def reach(self, path: str, position: int) -> None:
        if path != self._path:
            self._path, self._done = path, self._done + self._position
        self._position = position
        self._on_progress("tagging", self._done + position, self._total)


def _open_output(path: str) -> AbstractContextManager[IO[bytes]]:
    if path != STANDARD:
        return atomic_output(path)
    if sys.stdout is None:
        raise UsageError("standard output is closed; name a file with -o")
    return nullcontext(sys.stdout.buffer)
