"""The rows of the table: which run is held against which, and the target."""

from typing import NamedTuple

from benchmarks.runs import FORMATS


class Job(NamedTuple):
    """``measure`` is "x", the rival's time over the run's, which must reach the ``target``.

    Or it is "ms" (more than the rival's, if there is one) or "MB", which must not pass it.
    """

    title: str
    run: str
    rival: str | None
    target: float | None = None
    measure: str = "x"


A_QUARTER_SLOWER = 1 / 1.25

JOBS = {
    "english": [
        Job("English words to tags, `tag_many`", "en-words", "rustling", 5),
        Job("The same, `tag_words`, a sentence a call", "en-calls", "rustling", 4),
        Job("English raw text", "en-raw", "rustling", 4.2),
    ],
    "others": [
        Job("English words to tags, `tag_many`", "en-words", "crfsuite"),
        Job("English raw text", "en-raw", "fastnltk-raw"),
    ],
    "hmm": [
        Job("The default HMM, `--tags upos`", "hmm-upos", "rustling-hmm-upos", 2),
        Job("The default HMM, `--tags xpos`", "hmm-xpos", "rustling-hmm-xpos", 5),
    ],
    "chinese": [
        Job("Chinese `tokenize`", "zh-tokenize", "rjieba-cut", 2),
        Job("Chinese words and tags", "zh-raw", "rjieba-tag", 2),
    ],
    "treebank": [
        Job("The bundled `en`, given words", "en-words", "en-treebank", 0.85),
        Job("The bundled `en`, raw text", "en-raw", "en-raw-treebank", 0.85),
        Job("The bundled `zh`", "zh-raw", "zh-treebank", 0.85),
    ],
    "replacements": [
        Job("The NLTK replacement", "our-nltk", "nltk", 30),
        Job("The jieba replacement, `lcut`", "our-lcut", "jieba-lcut", 15),
        Job("The jieba replacement, `posseg`", "our-posseg", "jieba-posseg", 30),
    ],
    "interfaces": [
        *(Job(f"File to file, `--to {name}`", f"command-{name}", "en-raw", 1) for name in FORMATS),
        Job("`tag_arrow`", "arrow", "en-raw", 1),
        Job("Reading `doc.confidences` too", "en-confidence", "en-raw", A_QUARTER_SLOWER),
        Job("Making a `Token` of every word", "en-tokens", "en-raw"),
    ],
    "dictionary": [
        Job("100,000 dictionary entries, `en`", "en-dictionary", "en-raw", A_QUARTER_SLOWER),
        Job("100,000 dictionary entries, `zh`", "zh-dictionary", "zh-raw", A_QUARTER_SLOWER),
    ],
    "threads": [
        Job("Two threads, `tag_many`, `en`", "en-raw-2", "en-raw", 1.7),
        Job("Two threads, `tag_many`, `zh`", "zh-raw-2", "zh-raw", 1.7),
        Job("Two threads, `tag_arrow`", "arrow-2", "arrow", 1.7),
        Job("Two threads, the command", "command-2", "command-slash", 1.7),
    ],
    "unseen": [
        Job("English full of unseen words", "en-unseen", "rustling-unseen"),
        Job("Chinese full of unseen words", "zh-unseen", "rjieba-unseen"),
    ],
    "short": [
        Job("A short English sentence, raw text", "en-short", "rustling-short"),
        Job("A short Chinese sentence", "zh-short", "rjieba-short"),
    ],
    "file": [
        Job("The big file, two threads", "big-file-2", "big-file", 1.7),
        Job("The big file, resident memory", "big-file", None, 300, "MB"),
    ],
    "training": [
        Job("Training the perceptron on EWT, per epoch", "train", "train-rustling", 2),
        Job("The same, `--tags upos`", "train-upos", "train-rustling", 2),
        Job("Training an HMM on People's Daily", "train-hmm", "train-rustling-hmm", 1),
    ],
    "training-memory": [
        Job("Memory to train on People's Daily, with a segmenter", "train-zh", None, 1000, "MB"),
    ],
    "start": [
        Job(
            "From starting Python to a tagged sentence, `en`", "start-en", "start-python", 60, "ms"
        ),
        Job("The same, `zh`", "start-zh", "start-python", 60, "ms"),
        Job("The same, the command", "start-command", "start-python", 120, "ms"),
    ],
    "memory": [
        Job("Resident memory after the whole text, `en`", "en-memory", None, 120, "MB"),
        Job("The same, `zh`", "zh-memory", None, 120, "MB"),
    ],
    "analysis": [
        Job("The first `explain` of a 30-word sentence", "explain", None, 50, "ms"),
        Job("`evaluate` on 100,000 words", "evaluate", None, 1000, "ms"),
    ],
}
