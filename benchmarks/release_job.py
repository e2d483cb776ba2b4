"""Times one job of ``release.py`` with whichever wordclass this Python has, and prints the figures.

It uses documented names alone, and nothing from this folder, so that it runs on any release.
"""

import gc
import json
import os
import sys
import time
from operator import attrgetter
from pathlib import Path

FIELDS = {"conllu": ["--fields", "upos,tag"], "tsv": []}


def read(path):
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        lines = [line.rstrip("\n") for line in file if line != "\n"]
    return [line.split(" ") for line in lines] if path.endswith(".words") else lines


def drain(results):
    for _ in results:
        pass


def python_job(call, model, path, threads):
    import wordclass

    tagger, items = wordclass.load(model), read(path)
    columns = attrgetter("upos") if path.endswith(".words") else attrgetter("words", "tags")
    if call == "tag_many":
        return lambda some: drain(map(columns, tagger.tag_many(some, threads))), items
    if call == "tokenize":
        return lambda some: drain(map(tagger.tokenize, some)), items
    if call == "tag_arrow":
        import pyarrow

        return lambda some: tagger.tag_arrow(some, threads), pyarrow.array(items)
    return lambda some: drain(map(columns, map(getattr(tagger, call), some))), items


def command_job(output_format, model, path, threads):
    from wordclass import Doc
    from wordclass.cli import main

    options = ["--model", model, "--to", output_format, "--threads", str(threads)]
    if output_format == "conllu" and hasattr(Doc, "lemmas"):
        options += ["--fields", "upos,tag"]

    def work(paths):
        if status := main(["tag", "-i", paths[-1], "-o", f"{path}.out", *options]):
            sys.exit(status)

    Path(f"{path}.short").write_text("A dog barks.", encoding="utf-8")
    return work, [f"{path}.short", path]


def main(call, model, path, threads):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(threads) :])
    if call in ("process", "train"):
        start = time.monotonic()
        import wordclass

        if call == "train":
            has_lemmas = hasattr(wordclass.Doc, "lemmas")
            wordclass.train(
                path, **{"morphology": "none", "segmenter": "none"} if has_lemmas else {}
            )
        else:
            drain(doc.tags for doc in wordclass.load(model).tag_many(read(path), 1))
    else:
        make = (
            command_job if call in ("slash", "jsonl", "vertical", "tsv", "conllu") else python_job
        )
        work, items = make(call, model, path, int(threads))
        work(items[:1])
        gc.collect()
        gc.freeze()
        start = time.monotonic()
        work(items)
    seconds = time.monotonic() - start
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    print(json.dumps({"seconds": seconds, "peak": peak / 1024}))


if __name__ == "__main__":
    main(*sys.argv[1:])
