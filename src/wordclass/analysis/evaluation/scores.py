"""One column of a prediction, scored against the corpus word by word."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordclass.analysis.evaluation.figures import Confusion, Example, SubsetAccuracy, TagScores
from wordclass.analysis.evaluation.prediction import UNALIGNED, Prediction
from wordclass.corpus import CorpusData
from wordclass.readers.builder import Numbering

__all__ = ["ColumnScores"]

_EXAMPLES = 3
_CONTEXT_WORDS = 8
_UNLABELLED = -1


class ColumnScores:
    """``gold_tags`` has the tag for each of the corpus's tag pairs, or ``None``."""

    def __init__(
        self,
        corpus: CorpusData,
        prediction: Prediction,
        gold_tags: Sequence[str | None],
        predicted: Sequence[str],
    ) -> None:
        self._corpus = corpus
        self._prediction = prediction
        numbers: Numbering[str] = Numbering()
        by_pair = [_UNLABELLED if tag is None else numbers[tag] for tag in gold_tags]
        self._gold = np.array(by_pair)[np.asarray(corpus.tag_ids)]
        self._predicted = np.fromiter(map(numbers.__getitem__, predicted), np.int64, len(predicted))
        self._names = list(numbers)
        self._aligned = np.append(self._predicted, UNALIGNED)[prediction.alignment]
        self.labelled: NDArray[np.bool_] = self._gold != _UNLABELLED
        self.correct: NDArray[np.bool_] = self.labelled & (self._aligned == self._gold)
        # A word that is tokenized correctly, but has no gold tag, counts for nothing.
        self._ignored = ~self.labelled & (self._aligned != UNALIGNED)

    def sentence_counts(self) -> NDArray[np.int64]:
        """Each sentence's F1 as a fraction. On pre-tokenized text, F1 is accuracy."""
        correct, labelled, ignored = (
            np.add.reduceat(words.astype(np.int64), np.asarray(self._corpus.starts)[:-1])
            for words in (self.correct, self.labelled, self._ignored)
        )
        return np.stack(
            [2 * correct, labelled + self._prediction.sentence_lengths - ignored], axis=1
        )

    def accuracy_of(self, chosen: NDArray[np.bool_]) -> SubsetAccuracy:
        """Over the words whose place in the vocabulary is ``chosen``."""
        correct = self.correct[self.labelled & chosen[np.asarray(self._corpus.word_ids)]]
        return {"words": len(correct), "accuracy": float(correct.mean()) if len(correct) else None}

    def by_tag(self) -> list[TagScores]:
        """Precision, recall and F1, commonest tag first."""
        gold, predicted, ignored, correct = (
            np.bincount(tags, minlength=len(self._names)).tolist()
            for tags in (
                self._gold[self.labelled],
                self._predicted,
                self._aligned[self._ignored],
                self._gold[self.correct],
            )
        )
        rows: list[TagScores] = [
            {
                "tag": name,
                "words": gold[tag],
                "precision": correct[tag] / predictions if predictions else None,
                "recall": correct[tag] / gold[tag] if gold[tag] else None,
                "f1": 2 * correct[tag] / (gold[tag] + predictions),
            }
            for tag, name in enumerate(self._names)
            if (predictions := predicted[tag] - ignored[tag]) or gold[tag]
        ]
        return sorted(rows, key=lambda row: (-row["words"], row["tag"]))

    def confusions(self) -> list[Confusion]:
        """Every pair of a gold tag and a wrong one, commonest first, with examples spread out."""
        errors: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for token in np.flatnonzero(self.labelled & ~self.correct).tolist():
            errors[self._gold.item(token), self._aligned.item(token)].append(token)
        confusions: list[Confusion] = []
        for (gold, predicted), tokens in sorted(errors.items()):
            examples = tokens[:: max(len(tokens) // _EXAMPLES, 1)][:_EXAMPLES]
            confusions.append(
                {
                    "gold": self._names[gold],
                    "predicted": None if predicted == UNALIGNED else self._names[predicted],
                    "count": len(tokens),
                    "examples": list(map(self._example, examples)),
                }
            )
        return sorted(confusions, key=lambda confusion: -confusion["count"])

    def _example(self, token: int) -> Example:
        corpus = self._corpus
        sentence = bisect_right(corpus.starts, token)
        start, end = corpus.starts[sentence - 1], corpus.starts[sentence]
        first, stop = max(start, token - _CONTEXT_WORDS), min(end, token + 1 + _CONTEXT_WORDS)
        words = [corpus.vocabulary[word] for word in corpus.word_ids[first:stop]]
        return {
            "sentence": sentence,
            "before": " ".join(["…"] * (first > start) + words[: token - first]),
            "word": words[token - first],
            "after": " ".join(words[token - first + 1 :] + ["…"] * (stop < end)),
        }
