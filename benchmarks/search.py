"""Measures how many of the documents that contain a word are found by searching for it.

    python -m benchmarks.search DATA [--texts FILE ...]

The queries are the words that jieba or the replacement cuts in 30 or more documents. A document is
found if its search terms include every word that the same tool cuts the query into.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks import report
from benchmarks.cache import HELD_OUT_WORDS, Cache
from benchmarks.texts import Text
from wordclass.files import open_text
from wordclass.integrations.jieba import Tokenizer
from wordclass.readers.corpus import as_corpus

LEAST_DOCUMENTS = 30
MUCH_WORSE = 20  # points
HEADER = ["Text", "Queries", "jieba's recall", "Recall here", "20 points worse", "Index size"]
TEXTS = ["People's Daily", "Mixed genres"]


class Recall(NamedTuple):
    """Percentages, and the ratio of our terms to jieba's, each counted once for a document."""

    queries: int
    theirs: float
    ours: float
    much_worse: float
    size: float


def documents_of(cache, name):
    if name == "Mixed genres":
        return list(Text("zh", raw=True).read(cache, cache.words))
    corpora = [as_corpus(cache.treebank("zh", split)) for split in ("dev", "test")]
    return ["".join(words) for corpus in corpora for words in corpus.word_lists()]


def measure(documents, shortest=2):
    """``shortest`` is the fewest characters in a query."""
    import jieba

    documents, tools = list(dict.fromkeys(documents)), [jieba.Tokenizer(), Tokenizer()]
    queries = {
        word
        for tool in tools
        for word, count in Counter(w for each in documents for w in set(tool.lcut(each))).items()
        if count >= LEAST_DOCUMENTS and len(word) >= shortest and any(map(str.isalnum, word))
    }
    containing = _containing(queries, documents)
    recalls, sizes = [], []
    for tool in tools:
        terms = [set(tool.lcut_for_search(each)) for each in documents]
        cuts = {query: set(tool.lcut(query)) for query in containing}
        recalls.append([100 * fmean(cuts[q] <= terms[i] for i in containing[q]) for q in cuts])
        sizes.append(sum(map(len, terms)))
    worse = fmean(ours <= theirs - MUCH_WORSE for theirs, ours in zip(*recalls, strict=True))
    return Recall(len(queries), *map(fmean, recalls), 100 * worse, sizes[1] / sizes[0])


def _containing(queries, documents):
    with_character = defaultdict(list)
    for number, document in enumerate(documents):
        for character in set(document):
            with_character[character].append(number)
    return {
        query: [i for i in min(map(with_character.get, query), key=len) if query in documents[i]]
        for query in sorted(queries)
    }


def _row(name, found):
    shares = [f"{found.theirs:.1f}", f"{found.ours:.1f}", f"{found.much_worse:.1f}%"]
    return [name, f"{found.queries:,}", *shares, f"{found.size:.2f}x"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("data", type=Path, help="the folder of corpora")
    add("--texts", nargs="+", type=Path, help="use these files, a document a line, as one text")
    add("--shortest", type=int, default=2, help="characters in a query (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.texts:
        texts = {"Your text": []}
        for path in arguments.texts:
            with open_text(path, None) as file:
                texts["Your text"] += filter(None, map(str.strip, file))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            cache = Cache(arguments.data, Path(scratch), HELD_OUT_WORDS, "test")
            texts = {name: documents_of(cache, name) for name in TEXTS}
    rows = [_row(name, measure(each, arguments.shortest)) for name, each in texts.items()]
    print(report.table(HEADER, rows))


if __name__ == "__main__":
    main()
