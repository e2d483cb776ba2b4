"""One column of a prediction, marked against the corpus word by word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordclass.analysis.evaluation.prediction import MISCUT, Prediction
from wordclass.corpus import CorpusData
from wordclass.readers.builder import Numbering

__all__ = ["Confusion", "Marks"]

EXAMPLES_SHOWN = 3
_CONTEXT = 8
_UNLABELLED = -1


class Confusion(NamedTuple):
    gold: str
    predicted: str | None  # None where the word was cut differently
    tokens: NDArray[Any]


class Marks:
    """``answers`` has the right tag for each of the corpus's annotations, or ``None``."""

    def __init__(
        self,
        corpus: CorpusData,
        prediction: Prediction,
        answers: Sequence[str | None],
        given: Sequence[str],
    ) -> None:
        self._corpus = corpus
        self._prediction = prediction
        numbers: Numbering[str] = Numbering()
        by_annotation = [_UNLABELLED if tag is None else numbers[tag] for tag in answers]
        self._gold = np.array(by_annotation)[np.asarray(corpus.annotation_ids)]
        self._given = np.fromiter(map(numbers.__getitem__, given), np.int64, len(given))
        self._names = list(numbers)
        self._guess = np.append(self._given, MISCUT)[prediction.matches]
        self.labelled: NDArray[np.bool_] = self._gold != _UNLABELLED
        self.right: NDArray[np.bool_] = self.labelled & (self._guess == self._gold)
        # A word that was cut as the corpus has it, but has no label there, counts for nothing.
        self._ignored = ~self.labelled & (self._guess != MISCUT)

    def tally(self) -> NDArray[Any]:
        """Each sentence's F1 as a fraction. With given words, F1 is accuracy."""
        right, labelled, ignored = (
            np.add.reduceat(words.astype(np.int64), np.asarray(self._corpus.starts)[:-1])
            for words in (self.right, self.labelled, self._ignored)
        )
        return np.stack([2 * right, labelled + self._prediction.sentence_lengths - ignored], axis=1)

    def among(self, chosen: NDArray[np.bool_]) -> dict[str, Any]:
        """The share that is right of the words whose place in the vocabulary is ``chosen``."""
        right = self.right[self.labelled & chosen[np.asarray(self._corpus.word_ids)]]
        return {"words": len(right), "accuracy": float(right.mean()) if len(right) else None}

    def by_tag(self) -> list[dict[str, Any]]:
        """Precision, recall and F1, commonest tag first."""
        gold, given, ignored, right = (
            np.bincount(tags, minlength=len(self._names)).tolist()
            for tags in (
                self._gold[self.labelled],
                self._given,
                self._guess[self._ignored],
                self._gold[self.right],
            )
        )
        rows = [
            {
                "tag": name,
                "words": gold[tag],
                "precision": right[tag] / claimed if claimed else None,
                "recall": right[tag] / gold[tag] if gold[tag] else None,
                "f1": 2 * right[tag] / (gold[tag] + claimed),
            }
            for tag, name in enumerate(self._names)
            if (claimed := given[tag] - ignored[tag]) or gold[tag]
        ]
        return sorted(rows, key=lambda row: (-row["words"], row["tag"]))

    def confusions(self) -> list[Confusion]:
        """Every pair of a right tag and a wrong one, commonest first."""
        wrong = np.flatnonzero(self.labelled & ~self.right)
        pairs = self._gold[wrong] * (len(self._names) + 1) + self._guess[wrong]
        order = np.argsort(pairs, kind="stable")
        firsts = np.unique(pairs[order], return_index=True)[1]
        names = [*self._names, None]
        confusions = [
            Confusion(self._names[self._gold[tokens[0]]], names[self._guess[tokens[0]]], tokens)
            for tokens in np.split(wrong[order], firsts)[1:]
        ]
        return sorted(confusions, key=lambda confusion: -len(confusion.tokens))

    def describe(self, confusion: Confusion) -> dict[str, Any]:
        """A confusion with a few examples, spread over the corpus."""
        gold, predicted, tokens = confusion
        step = max(len(tokens) // EXAMPLES_SHOWN, 1)
        examples = [self._example(token) for token in tokens[::step][:EXAMPLES_SHOWN].tolist()]
        return {"gold": gold, "predicted": predicted, "count": len(tokens), "examples": examples}

    def _example(self, token: int) -> dict[str, Any]:
        corpus = self._corpus
        sentence = int(np.searchsorted(corpus.starts, token, "right"))
        start, end = corpus.starts[sentence - 1], corpus.starts[sentence]
        first, stop = max(start, token - _CONTEXT), min(end, token + 1 + _CONTEXT)
        words = [corpus.vocabulary[word] for word in corpus.word_ids[first:stop]]
        return {
            "sentence": sentence,
            "before": " ".join(["…"] * (first > start) + words[: token - first]),
            "word": words[token - first],
            "after": " ".join(words[token - first + 1 :] + ["…"] * (stop < end)),
        }
