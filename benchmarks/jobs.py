"""The rows of the tables: which run is held against which."""

from typing import NamedTuple

from benchmarks.report import PEERS
from benchmarks.runs import FORMATS, LANGUAGES


class Job(NamedTuple):
    """``measure`` is "x", the ratio of the two speeds; "ms", beyond any rival's; "s" or "MB"."""

    title: str
    run: str
    rival: str | None
    measure: str = "x"


JOBS = {
    "english": [
        Job("English words to tags, `tag_many`", "en-words", "rustling"),
        Job("The same, `tag_words`, a sentence a call", "en-calls", "rustling"),
        Job("English raw text", "en-raw", "rustling"),
    ],
    "others": [
        Job("English words to tags, `tag_many`", "en-words", "crfsuite"),
        Job("English raw text", "en-raw", "fastnltk-raw"),
    ],
    "hmm": [
        Job("The default HMM, `--tags upos`", "hmm-upos", "rustling-hmm-upos"),
        Job("The default HMM, `--tags xpos`", "hmm-xpos", "rustling-hmm-xpos"),
    ],
    "chinese": [
        Job("Chinese `tokenize`", "zh-tokenize", "rjieba-cut"),
        Job("Chinese words and tags", "zh-raw", "rjieba-tag"),
    ],
    "treebank": [
        Job("The bundled `en`, pre-tokenized", "en-words", "en-treebank"),
        Job("The bundled `en`, raw text", "en-raw", "en-raw-treebank"),
        Job("The bundled `zh`", "zh-raw", "zh-treebank"),
    ],
    "replacements": [
        Job("The NLTK replacement", "our-nltk", "nltk"),
        Job("The jieba replacement, `lcut`", "our-lcut", "jieba-lcut"),
        Job("The jieba replacement, `posseg`", "our-posseg", "jieba-posseg"),
        Job("The jieba replacement, search mode", "our-search", "jieba-search"),
        Job("The jieba replacement, `cut_all`", "our-cut-all", "jieba-cut-all"),
        Job("`add_word` and a cut, with 100,000 entries", "our-add-word", "jieba-add-word"),
        Job("`Pool(2).imap(jieba.lcut, rows)`, with 100,000 entries", "our-pool", "jieba-pool"),
        Job("The NLTK replacement, `sent_tokenize`", "our-sentences", "nltk-sentences"),
    ],
    "interfaces": [
        *(Job(f"File to file, `--to {name}`", f"command-{name}", "en-raw") for name in FORMATS),
        Job("`tag_arrow`", "arrow", "en-raw"),
        Job("Reading `doc.confidences` too", "en-confidence", "en-raw"),
        Job("Making a `Token` of every word", "en-tokens", "en-raw"),
    ],
    "dictionary": [
        Job("100,000 dictionary entries, `en`", "en-dictionary", "en-raw"),
        Job("100,000 dictionary entries, `zh`", "zh-dictionary", "zh-raw"),
    ],
    "threads": [
        Job("Two threads, `tag_many`, `en`", "en-raw-2", "en-raw"),
        Job("Two threads, `tag_many`, `zh`", "zh-raw-2", "zh-raw"),
        Job("Two threads, `tag_arrow`", "arrow-2", "arrow"),
        Job("Two threads, the command", "command-2", "command-slash"),
    ],
    "unseen": [
        Job("English full of out-of-vocabulary words", "en-unseen", "rustling-unseen"),
        Job("Chinese full of out-of-vocabulary words", "zh-unseen", "rjieba-unseen"),
    ],
    "short": [
        Job("A short English sentence, raw text", "en-short", "rustling-short"),
        Job("A short Chinese sentence", "zh-short", "rjieba-short"),
    ],
    "file": [
        Job("The big file, two threads", "big-file-2", "big-file"),
        Job("The big file, resident memory", "big-file", None, "MB"),
    ],
    "training": [
        Job("Training the perceptron on EWT, per epoch", "train", "train-rustling"),
        Job("The same, `--tags upos`", "train-upos", "train-rustling"),
        Job("Training an HMM on People's Daily", "train-hmm", "train-rustling-hmm"),
    ],
    "training-memory": [
        Job("Memory to train on People's Daily, with a segmenter", "train-zh", None, "MB"),
    ],
    "start": [
        Job("From starting Python to a tagged sentence, `en`", "start-en", "start-python", "ms"),
        Job("The same, `zh`", "start-zh", "start-python", "ms"),
        Job("The same, the command", "start-command", "start-python", "ms"),
    ],
    "memory": [
        Job("Resident memory after the whole text, `en`", "en-memory", None, "MB"),
        Job("The same, `zh`", "zh-memory", None, "MB"),
    ],
    "analysis": [
        Job("The first `explain` of a 30-word sentence", "explain", None, "ms"),
        Job("`evaluate` on 100,000 words", "evaluate", None, "ms"),
    ],
    "lemmas": [
        Job("Raw text, reading `doc.lemmas` instead of tags", "en-raw-lemmas", "en-raw"),
        Job("Raw text, reading `doc.feats` instead of tags", "en-raw-feats", "en-raw"),
        Job("English words to lemmas", "en-lemmas", "simplemma"),
        Job("English words to lemmas", "en-lemmas", "spacy"),
        Job("English raw text to full CoNLL-U", "en-conllu", "udpipe-en"),
        Job("Training on Korean (GSD), time", "train-ko", None, "s"),
        Job("The same, resident memory", "train-ko", None, "MB"),
    ],
    "languages": [
        Job(f"{name} raw text to {result}", f"{code}-{run}", f"udpipe-{code}")
        for run, result in [("raw", "tags"), ("conllu", "full CoNLL-U")]
        for code, name in LANGUAGES.items()
    ],
}
JOBS["smaller"] = [*JOBS["english"], *JOBS["chinese"], JOBS["hmm"][0]]


def by_table(groups):
    """The jobs of these groups, under the name of the table that they stand in."""
    tables = {}
    for group in filter(groups.__contains__, JOBS):
        tables.setdefault(group if group in PEERS else "speed", []).extend(JOBS[group])
    return tables
