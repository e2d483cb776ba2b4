"""Scores taggers against a corpus."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from wordclass.analysis.evaluation import statistics
from wordclass.analysis.evaluation.columns import match_columns
from wordclass.analysis.evaluation.prediction import MISCUT, Prediction
from wordclass.analysis.evaluation.report import Comparison, Report
from wordclass.analysis.evaluation.scores import Marks
from wordclass.errors import DataError, UsageError
from wordclass.readers.corpus import CorpusSource, as_corpus
from wordclass.tagger import Tagger
from wordclass.training.corpus_edits import join_names

if TYPE_CHECKING:
    from wordclass.corpus import CorpusData
    from wordclass.interfaces import OnProgress

__all__ = ["compare", "evaluate"]


def evaluate(
    tagger: Tagger,
    corpus: CorpusSource,
    *,
    raw: bool = False,
    on_progress: OnProgress | None = None,
) -> Report:
    """Score ``tagger`` on a corpus, a path to one, or lists of ``(word, tag)``.

    With ``raw``, it is given the text of each paragraph and must find the words as well.
    """
    if not isinstance(tagger, Tagger):
        raise TypeError(
            f"evaluate takes a Tagger first, as load or train gives, not {tagger!r:.40}"
        )
    trial = _Trial(tagger, as_corpus(corpus), raw, on_progress)
    return trial.report(tagger._engine.name, "tag" if "tag" in trial.marks else "upos")


def compare(
    taggers: Mapping[str, Tagger],
    corpus: CorpusSource,
    *,
    raw: bool = False,
    on_progress: OnProgress | None = None,
) -> Comparison:
    """Score taggers, given by name, side by side, and test each pair's difference."""
    if len(taggers) < 2:
        raise UsageError(f"a comparison takes two or more taggers, not {len(taggers)}")
    corpus = as_corpus(corpus)
    trials = {name: _Trial(tagger, corpus, raw, on_progress) for name, tagger in taggers.items()}
    # Beside a model that has only Universal tags, the others are scored on those too.
    kinds = {trial.columns.tagset == "universal" for trial in trials.values()}
    alike = len(kinds) == 1 and all("tag" in trial.marks for trial in trials.values())
    column = "tag" if alike else "upos"
    if not all(column in trial.marks for trial in trials.values()):
        raise DataError(f"{', '.join(taggers)} have no tag set in common with {corpus.name}")
    return Comparison([trial.report(name, column) for name, trial in trials.items()])


class _Trial:
    """One tagger's run over a corpus, marked in each column that both of them have."""

    def __init__(
        self, tagger: Tagger, corpus: CorpusData, raw: bool, on_progress: OnProgress | None
    ) -> None:
        self._notes = []
        joins = any(model.card.get("names") == "joined" for model in tagger._engine.models)
        self._corpus = join_names(corpus) if joins else corpus
        if self._corpus is not corpus:
            joined = len(corpus.word_ids) - len(self._corpus.word_ids)
            self._notes.append(
                f"Personal names are joined, surname to given name (nr nr), as the model gives "
                f"them: {joined:,} in the corpus."
            )
        corpus = self._corpus
        self._raw = raw
        self._prediction = prediction = Prediction(tagger, corpus, raw, on_progress)
        labels = prediction.models[0].tagger.labels
        self.columns = match_columns(corpus.annotation_counts(), labels)
        self.marks = {
            name: Marks(corpus, prediction, answers, given)
            for name, answers, given in (
                ("tag", self.columns.tags, prediction.tags),
                ("upos", self.columns.upos, prediction.upos),
            )
            if any(answers)
        }
        if not self.marks:
            raise DataError(
                f"{tagger._engine.name} cannot be scored on {corpus.name}. {self.columns.mismatch} "
                "Universal tags are not known for both."
            )

    def report(self, name: str, column: str) -> Report:
        corpus, marks = self._corpus, self.marks[column]
        tallies = {key: each.tally() for key, each in self.marks.items()}
        rates = {
            key: statistics.rate(tallies[key]) if key in tallies else None
            for key in ("tag", "upos")
        }
        tally = tallies[column]
        scored = tally[tally[:, 1] > 0]
        data = {
            "model": name,
            "corpus": corpus.name,
            "raw": self._raw,
            "scored": column,
            "tagset": self.columns.tagset if column == "tag" else "universal",
            "notes": self._notes_on(marks),
            "words": int(marks.labelled.sum()),
            "sentences": len(scored),
            "accuracy": rates[column],
            "interval": statistics.bootstrap_interval(tally),
            "tag_accuracy": rates["tag"],
            "upos_accuracy": rates["upos"],
            "sentence_accuracy": float(np.mean(scored[:, 0] == scored[:, 1])),
            **self._by_familiarity(column),
            "calibration": self._calibration(),
            "words_per_second": len(self._prediction.tags) / self._prediction.seconds,
            "tags": marks.by_tag(),
        }
        if self._raw:
            found = int((self._prediction.matches != MISCUT).sum())
            words = 2 * found / (len(corpus.word_ids) + len(self._prediction.tags))
            data["f1"] = {"words": words, "sentences": self._prediction.sentence_f1, **rates}
        return Report(data, marks)

    def _notes_on(self, marks: Marks) -> list[str]:
        notes = [*self._notes]
        if self.columns.mismatch:
            notes.append(f"{self.columns.mismatch} The Universal tags are scored.")
        if self.columns.mapped and marks is self.marks.get("upos"):
            notes.append(
                "The corpus's Universal tags are mapped from its own, which is approximate."
            )
        if missing := int((~marks.labelled).sum()):
            notes.append(f"Words with no label to score are left out: {missing:,}.")
        if self._raw and self._prediction.sentence_f1 is None:
            notes.append("The corpus marks no paragraphs, so finding sentences is not scored.")
        return notes

    def _by_familiarity(self, column: str) -> dict[str, Any]:
        tag_counts = np.array([self._tags_seen(word, column) for word in self._corpus.vocabulary])
        kinds = {"known": tag_counts > 0, "unseen": tag_counts == 0, "ambiguous": tag_counts > 1}
        return {kind: self.marks[column].among(chosen) for kind, chosen in kinds.items()}

    def _tags_seen(self, word: str, column: str) -> int:
        for model in self._prediction.models:
            if counts := model.tagger.lexicon.counts(model.fold(word)):
                return len({getattr(model.tagger.labels[label], column) for label in counts})
        return 0

    def _calibration(self) -> dict[str, Any] | None:
        """Confidence is about the model's own tag of a word that it has cut rightly."""
        if "tag" not in self.marks:
            return None
        marks, matches = self.marks["tag"], self._prediction.matches
        words = marks.labelled & (matches != MISCUT)
        if not words.any():
            return None
        return statistics.calibration(
            self._prediction.confidence[matches[words]], marks.right[words]
        )
