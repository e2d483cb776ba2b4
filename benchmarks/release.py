"""Times two installations of wordclass side by side, such as a release and a change to it.

python -m benchmarks.release DATA OLD_PYTHON NEW_PYTHON
"""

import argparse
import os
import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import report
from benchmarks.cache import HELD_OUT_WORDS, SMALLER_WORDS, Cache
from benchmarks.runs import CHINESE, ENGLISH, FORMATS, WORDS
from benchmarks.texts import Text


class Job(NamedTuple):
    """``release_job.py`` says what each ``call`` does. That of "process" is timed whole."""

    call: str
    model: str
    text: Text
    words: int
    threads: int = 1

    def __str__(self):
        kind = "raw text" if self.text.raw else "given words"
        variant = "" if self.text.variant == "plain" else f", {self.text.variant}"
        more = f", {self.threads} threads" if self.threads > 1 else ""
        text = "EWT" if self.call == "train" else f"{self.words:,} words, {kind}{variant}{more}"
        return f"`{self.call}`, `{self.model}`, {text}"


def _jobs():
    for words in (SMALLER_WORDS, HELD_OUT_WORDS):
        for text in (WORDS, WORDS._replace(variant="unseen"), ENGLISH, CHINESE):
            yield Job("tag_many", text.language, text, words)
        yield Job("tag_words", "en", WORDS, words)
        yield Job("tokenize", "zh", CHINESE, words)
        yield Job("tag_many", "hmm", WORDS, words)
        for call in ("tag_arrow", *(f"--to {name}" for name in [*FORMATS, "conllu"])):
            yield Job(call, "en", ENGLISH, words)
    for text in (ENGLISH, CHINESE):
        yield from (Job("process", text.language, text, words) for words in (5, 30_000))
        yield Job("tag", text.language, text._replace(variant="short"), HELD_OUT_WORDS)
        for call in ("tag_many", "tag_arrow", "--to slash"):
            yield from (Job(call, text.language, text, HELD_OUT_WORDS, count) for count in (1, 2))
    yield from (Job("train", algorithm, WORDS, 5) for algorithm in ("perceptron", "hmm"))


def measure(python, job, cache):
    """Seconds, and the peak memory in MB."""
    script = Path(__file__).with_name("release_job.py")
    path, treebank = job.text.path(cache, job.words), cache.treebank("en", "train")
    arguments = [job.call, job.model, path, str(job.threads), treebank, cache.folder]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin after NumPy is imported
    start = time.monotonic()
    output = subprocess.check_output([python, script, *arguments], env=environment)
    whole, (seconds, kilobytes) = time.monotonic() - start, map(float, output.split())
    return whole if job.call == "process" else seconds, kilobytes * 1.024e-3


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.release", description=__doc__.splitlines()[0]
    )
    Cache.add_arguments(parser)
    add = parser.add_argument
    add("pythons", nargs=2, metavar="PYTHON", help="one that has the old wordclass, then the new")
    add("--rounds", type=int, default=5, help="the best counts (default: %(default)s)")
    add("--only", default="", metavar="REGEX", help="only the jobs whose titles have a match")
    arguments = parser.parse_args()
    cache, rows = Cache.from_arguments(parser, arguments), []
    for job in dict.fromkeys(_jobs()):
        if re.search(arguments.only, str(job)):
            rounds = [
                [measure(python, job, cache) for python in arguments.pythons]
                for _ in range(arguments.rounds)
            ]
            old, new = map(min, zip(*rounds, strict=True))
            cells = [f"{1000 * seconds:.1f} ms, {peak:.0f} MB" for seconds, peak in (old, new)]
            rows.append([str(job), *cells, f"{old[0] / new[0]:.2f}x"])
    print(report.table(["Job", "Old", "New", "Faster by"], rows), report.machine(), sep="\n")


if __name__ == "__main__":
    main()
