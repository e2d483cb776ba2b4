"""The two kinds of run, and how one is measured in a process of its own."""

import gc
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.texts import Text

RESULTS_KEPT = 1000
WARM_UP = {"en": ["A", "dog", "barks", "."], "zh": ["狗", "叫", "了", "。"]}


class RunFailed(Exception):
    pass


class Stream(NamedTuple):
    """``open(cache)`` gives a function from a text's items to their results, one for each.

    ``scored`` names the kind of tag in a result (see ``scoring``). A slow peer gets only a
    ``share`` of the text. A ``lazy`` run reads its text while it is timed, and so never holds it.
    """

    title: str
    open: Callable
    text: Text
    scored: str | None = None
    share: float = 1
    cores: int = 1
    lazy: bool = False
    once = False

    @property
    def unit(self):
        return "calls" if self.text.variant == "short" else "words"

    def measure(self, cache, with_accuracy):
        words = round(cache.words * self.share)
        self.text.path(cache, words)
        items = self.text.read(cache, words)
        items = items if self.lazy else list(items)
        results_of = self.open(cache)
        sentence = WARM_UP[self.text.language]
        space = " " if self.text.language == "en" else ""
        list(results_of([space.join(sentence) if self.text.raw else sentence]))

        def work():
            results = iter(results_of(items))
            while list(islice(results, RESULTS_KEPT)):
                pass
            return len(items) if self.unit == "calls" else words

        figures = _timed(work)
        if with_accuracy and self.scored:
            from benchmarks.scoring import score

            figures["accuracy"] = score(results_of, cache, self.text, self.scored)
        return figures


class Task(NamedTuple):
    """``open(cache)`` gives the work, which returns how many of the ``unit`` it has done.

    The best of ``repeats`` counts. Work that takes long is measured only ``once``.
    ``share`` tells the report how much of the text the work covers.
    """

    title: str
    open: Callable
    unit: str = "words"
    cores: int = 1
    repeats: int = 1
    once: bool = False
    share: float = 1
    scored = None

    def measure(self, cache, with_accuracy):
        work = self.open(cache)
        return min((_timed(work) for _ in range(self.repeats)), key=lambda each: each["wall"])


def measure(name, cache, with_accuracy=False, under=()):
    """One run's figures from a fresh process, which may be started ``under`` a profiler."""
    command = [*under, sys.executable, "-m", "benchmarks.worker", name, str(int(with_accuracy))]
    threads = dict.fromkeys(["RAYON_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    done = subprocess.run(
        command + cache.arguments(), capture_output=True, text=True, env=os.environ | threads
    )
    if done.returncode:
        raise RunFailed(f"{name} failed with status {done.returncode}:\n{done.stderr[-1500:]}")
    figures = json.loads(done.stdout.splitlines()[-1])
    # A process that had to make its own inputs was neither fresh nor small.
    return figures if figures["fresh"] else measure(name, cache, with_accuracy, under)


def _timed(work):
    # The collector stays on, as it does for users, but need not walk the input.
    gc.collect()
    gc.freeze()
    cpu, start = cpu_seconds(), time.monotonic()
    amount = work()
    wall, cpu = time.monotonic() - start, cpu_seconds() - cpu
    return {"amount": amount, "start": start, "wall": wall, "cpu": cpu, "peak": _peak_bytes()}


def cpu_seconds():
    # Windows lacks this module, and needs this file for all but the timing.
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(jobs, repeats, clock=cpu_seconds):
    """The jobs take turns, so that they meet the same load."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            started = clock()
            job()
            taken.append(clock() - started)
    return list(map(min, times))


def _peak_bytes():
    # getrusage would count the memory of the process that started this one.
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])
