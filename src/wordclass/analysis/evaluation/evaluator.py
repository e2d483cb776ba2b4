"""``evaluate`` and ``compare``."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np

from wordclass.analysis.evaluation import statistics
from wordclass.analysis.evaluation.columns import match_columns
from wordclass.analysis.evaluation.figures import (
    Calibration,
    Difference,
    RawTextFigures,
    ReportDict,
)
from wordclass.analysis.evaluation.morphology import morphology_scores
from wordclass.analysis.evaluation.prediction import UNALIGNED, Prediction
from wordclass.analysis.evaluation.report import Comparison, Report
from wordclass.analysis.evaluation.scores import ColumnScores
from wordclass.corpus import CorpusData
from wordclass.errors import DataError, UsageError
from wordclass.interfaces import OnProgress
from wordclass.readers.corpus import CorpusSource, as_corpus
from wordclass.tagger import Tagger
from wordclass.training.corpus_edits import as_model_has_it

__all__ = ["compare", "evaluate"]

_CONFUSIONS_LISTED = 50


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
    corpus = as_corpus(corpus)
    run = _Run(tagger, corpus, raw, _has_only_words(corpus, [tagger]), on_progress)
    return run.report(tagger._engine.name, next(iter(run.scores)))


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
    bare = _has_only_words(corpus, taggers.values())
    runs = {name: _Run(tagger, corpus, raw, bare, on_progress) for name, tagger in taggers.items()}
    # Beside a model that has only Universal tags, the others are scored on those too.
    kinds = {run.columns.tagset == "universal" for run in runs.values()}
    alike = len(kinds) == 1 and all("tag" in run.scores for run in runs.values())
    column = "words" if bare else "tag" if alike else "upos"
    if not all(column in run.scores for run in runs.values()):
        raise DataError(f"{', '.join(taggers)} have no tag set in common with {corpus.name}")
    counts = {name: run.scores[column].sentence_counts() for name, run in runs.items()}
    differences: list[Difference] = [
        {
            "first": first,
            "second": second,
            "difference": statistics.rate(counts[second]) - statistics.rate(counts[first]),
            "p_value": statistics.paired_p_value(counts[first], counts[second]),
        }
        for first, second in combinations(runs, 2)
    ]
    return Comparison([run.report(name, column) for name, run in runs.items()], differences)


def _has_only_words(corpus: CorpusData, taggers: Iterable[Tagger]) -> bool:
    """Whether the corpus has no tags, or a tagger was trained on one that had none."""
    labels = (model.tagger.labels for tagger in taggers for model in tagger._engine.models)
    return not corpus.has_tags or any(list(each) == [("X", "X")] for each in labels)


class _Run:
    """One tagger's run over a corpus, scored in each column that both of them have."""

    def __init__(
        self,
        tagger: Tagger,
        corpus: CorpusData,
        raw: bool,
        only_words: bool,
        on_progress: OnProgress | None,
    ) -> None:
        word_count = len(corpus.word_ids)
        self._corpus = corpus = as_model_has_it(corpus, tagger._engine.models)
        self._names_joined = word_count - len(corpus.word_ids)
        self._raw = raw = raw or only_words
        self._prediction = prediction = Prediction(tagger, corpus, raw, on_progress)
        labels = prediction.models[0].tagger.labels
        self.columns = match_columns(corpus.tag_pair_counts(), labels)
        columns = [
            ("tag", self.columns.tags, prediction.tags),
            ("upos", self.columns.upos, prediction.upos),
        ]
        if self.columns.mapped and prediction.models[0].refiner and any(self.columns.tags):
            # Tags that are mapped from the corpus's are worse than those that the model learnt.
            columns.pop()
        if only_words:
            # With one tag for all, a word is right if it is found.
            columns = [("words", ["word"] * len(corpus.tag_pairs), ["word"] * len(prediction.tags))]
        self.scores = {
            name: ColumnScores(corpus, prediction, gold, predicted)
            for name, gold, predicted in columns
            if any(gold)
        }
        if not self.scores:
            raise DataError(
                f"{tagger._engine.name} cannot be scored on {corpus.name}. {self.columns.mismatch} "
                "Universal tags are not known for both."
            )

    def report(self, name: str, column: str) -> Report:
        corpus, scores = self._corpus, self.scores[column]
        rates = {key: statistics.rate(each.sentence_counts()) for key, each in self.scores.items()}
        rates |= morphology_scores(corpus, self._prediction)
        counts = scores.sentence_counts()
        scored = counts[counts[:, 1] > 0]
        tag_counts = np.array([self._tags_seen(word, column) for word in corpus.vocabulary])
        confusions = scores.confusions()
        figures: ReportDict = {
            "model": name,
            "corpus": corpus.name,
            "raw": self._raw,
            "scored": column,
            "tagset": {"tag": self.columns.tagset, "upos": "universal"}.get(column),
            "notes": self._notes_for(scores),
            "words": int(scores.labelled.sum()),
            "sentences": len(scored),
            "accuracy": rates[column],
            "interval": statistics.bootstrap_interval(counts),
            "tag_accuracy": rates.get("tag"),
            "upos_accuracy": rates.get("upos"),
            "lemma_accuracy": rates.get("lemma"),
            "feats_accuracy": rates.get("feats"),
            "sentence_accuracy": float(np.mean(scored[:, 0] == scored[:, 1])),
            "known": scores.accuracy_of(tag_counts > 0),
            "unseen": scores.accuracy_of(tag_counts == 0),
            "ambiguous": scores.accuracy_of(tag_counts > 1),
            "calibration": self._calibration(),
            "words_per_second": len(self._prediction.tags) / self._prediction.seconds,
            "tags": scores.by_tag(),
            **self._f1(rates),
            "confusions": confusions[:_CONFUSIONS_LISTED],
        }
        return Report(figures, confusions)

    def _f1(self, rates: Mapping[str, float]) -> RawTextFigures:
        if not self._raw:
            return {}
        prediction = self._prediction
        aligned = int((prediction.alignment != UNALIGNED).sum())
        words = 2 * aligned / (len(self._corpus.word_ids) + len(prediction.tags))
        tags = {column: rates.get(column) for column in ("tag", "upos")}
        return {"f1": {"words": words, "sentences": prediction.sentence_f1, **tags, **rates}}

    def _notes_for(self, scores: ColumnScores) -> list[str]:
        notes = []
        if self._names_joined:
            notes.append(
                "Personal names are joined, surname to given name (nr nr), as the model gives "
                f"them: {self._names_joined:,} in the corpus."
            )
        if self.columns.mismatch and "words" not in self.scores:
            notes.append(f"{self.columns.mismatch} The Universal tags are scored.")
        if self.columns.mapped and scores is self.scores.get("upos"):
            notes.append(
                "The corpus's Universal tags are mapped from its own, which is approximate."
            )
        if missing := int((~scores.labelled).sum()):
            notes.append(f"Words with no label to score are left out: {missing:,}.")
        if self._raw and self._prediction.sentence_f1 is None:
            notes.append("The corpus's lines may be paragraphs, so sentence ends are not scored.")
        return notes

    def _tags_seen(self, word: str, column: str) -> int:
        for model in self._prediction.models:
            if counts := model.tagger.lexicon.counts(model.fold(word)):
                return len({getattr(model.tagger.labels[label], column, "") for label in counts})
        return 0

    def _calibration(self) -> Calibration | None:
        """Confidence is about the model's own tag of a word that it tokenized correctly."""
        if "tag" not in self.scores:
            return None
        scores, alignment = self.scores["tag"], self._prediction.alignment
        words = scores.labelled & (alignment != UNALIGNED)
        if not words.any():
            return None
        return statistics.calibration(
            self._prediction.confidence[alignment[words]], scores.correct[words]
        )
