"""The lexicons that the tagger trains with, and its training words as each lexicon describes them.

A lexicon that included the sentence being learnt would give its rare words' labels away, and the
model would trust the lexicon more than it can on new text. So each tenth of the corpus is
described by a lexicon of the other nine.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from wordclass.counts import count_pairs
from wordclass.interfaces import Examples
from wordclass.lexicon import Lexicon, build_lexicon, word_keys
from wordclass.perceptron.attributes import describe_words
from wordclass.perceptron.features import LARGE_CORPUS
from wordclass.perceptron.learner import Sequences
from wordclass.section import Array, Arrays, Section

__all__ = ["LexiconCounts", "describe", "extend_lexicon", "folds"]

_FOLDS = 10


class LexiconCounts:
    """How often each word of the examples has each label."""

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._keys = np.asarray(word_keys(examples.vocabulary))
        self._pairs = count_pairs(examples.words, examples.gold)

    def lexicon(self, without: slice = slice(0, 0)) -> Arrays:
        """The lexicon of all tokens but a run of them."""
        words, labels, counts = self._pairs.words, self._pairs.labels, self._pairs.counts.copy()
        left_out = count_pairs(self._examples.words[without], self._examples.gold[without])
        counts[np.searchsorted(self._pairs.keys(), left_out.keys())] -= left_out.counts
        counts[labels >= len(self._examples.labels)] = 0
        kept = counts > 0
        if len(self._examples.words) > LARGE_CORPUS:
            # A word seen once is not worth its place in the model file.
            kept &= np.bincount(words, counts)[words] > 1
        return build_lexicon(self._keys[words[kept]], labels[kept], counts[kept])


def extend_lexicon(base: Lexicon, examples: Examples) -> Arrays:
    """A trained model's lexicon with the examples added."""
    pairs = count_pairs(examples.words, examples.gold)
    added = []
    for word, gold, count in np.transpose(pairs).tolist():
        seen = base.counts(examples.vocabulary[word])
        right = examples.right_labels(gold)
        if len(right) == 1 or 0 < len(right) < len(examples.labels):
            label = next((label for label in seen if label in right), right[0])
            # A correction must make its label a candidate, however frequent the word.
            added.append((word, label, max(count, sum(seen.values()) // 200 - seen.get(label, 0))))
    new_words, labels, counts = np.array(added, np.int64).reshape(-1, 3).T
    new = np.asarray(word_keys(examples.vocabulary))[new_words], labels, counts
    keys, labels, counts = map(np.concatenate, zip(base.items(), new, strict=True))
    return build_lexicon(keys, labels, counts)


def folds(examples: Examples) -> list[slice]:
    """Runs of tokens, in whole sentences, that cover the examples."""
    sentences = np.linspace(0, len(examples.starts) - 1, _FOLDS + 1).astype(np.int64)
    edges = np.unique(examples.starts[sentences]).tolist()
    return list(map(slice, edges[:-1], edges[1:]))


def describe(
    examples: Examples, parts: Iterable[tuple[slice, Mapping[str, object]]], closed_count: int
) -> Sequences:
    """What the learner reads, with each run of tokens described by its own lexicon."""
    items = np.empty_like(examples.words)
    rows: list[Array] = []
    candidates: list[Array] = []
    for tokens, arrays in parts:
        present = np.bincount(examples.words[tokens]) > 0
        places = (np.cumsum(present) - 1)[examples.words[tokens]]
        words = [examples.vocabulary[word] for word in np.flatnonzero(present).tolist()]
        lexicon = Lexicon(Section({}, arrays), len(examples.labels))
        items[tokens] = sum(map(len, rows)) + places
        own_rows, own_candidates = describe_words(words, lexicon, closed_count)
        rows.append(np.reshape(own_rows, (len(words), -1)))
        candidates.append(np.reshape(own_candidates, (len(words), -1)))
    fixed = np.zeros(len(items), bool)
    return Sequences(
        np.vstack(rows), items, examples.gold, examples.starts, fixed, np.vstack(candidates)
    )
