"""Does one job of ``release.py`` with whichever wordclass this Python has.

It prints the seconds that the job took, and the process's peak memory in kilobytes. It uses nothing
from this folder, so that it runs on any release, and imports little, since start-up is timed too.
"""

import gc
import os
import sys
import time

import wordclass

HAS_LEMMAS = "lemmas" in dir(wordclass.Doc)


def read(path):
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        lines = [line.rstrip("\n") for line in file if line != "\n"]
    return [line.split(" ") for line in lines] if path.endswith(".words") else lines


def in_python(call, tagger, path, threads):
    def read_docs(docs):
        for doc in docs:
            _ = doc.upos if path.endswith(".words") else (doc.words, doc.tags)

    def tokenize(texts):
        for text in texts:
            tagger.tokenize(text)

    if call == "tag_arrow":
        import pyarrow

        return lambda some: tagger.tag_arrow(some, threads), pyarrow.array(read(path))
    if call == "tag_many":
        return lambda some: read_docs(tagger.tag_many(some, threads)), read(path)
    if call == "tokenize":
        return tokenize, read(path)
    return lambda some: read_docs(map(getattr(tagger, call), some)), read(path)


def command(output_format, model, path, threads, folder):
    from wordclass.cli import main

    options = ["-o", f"{folder}/output", "--model", model, "--to", output_format]
    options += ["--threads", str(threads)]
    if output_format == "conllu" and HAS_LEMMAS:
        options += ["--fields", "upos,tag"]

    def work(inputs):
        if status := main(["tag", *inputs[-1], *options]):
            sys.exit(status)

    return work, [["A dog barks."], ["-i", path]]


def trained(algorithm, treebank):
    tags_alone = {"morphology": "none", "segmenter": "none"} if HAS_LEMMAS else {}
    return wordclass.train(treebank, algorithm=algorithm, **tags_alone)


def main(call, model, path, threads, treebank, folder):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(threads) :])
    start = time.monotonic()
    if call == "train":
        trained(model, treebank)
    elif call == "process":
        work, items = in_python("tag_many", wordclass.load(model), path, 1)
        work(items)
    else:
        if call.startswith("--to "):
            work, items = command(call[5:], model, path, int(threads), folder)
        else:
            tagger = trained(model, treebank) if model == "hmm" else wordclass.load(model)
            work, items = in_python(call, tagger, path, int(threads))
        work(items[:1])
        gc.collect()
        gc.freeze()
        start = time.monotonic()
        work(items)
    seconds = time.monotonic() - start
    with open("/proc/self/status", encoding="utf-8") as status:  # noqa: PTH123
        print(seconds, status.read().partition("VmHWM:")[2].split()[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
