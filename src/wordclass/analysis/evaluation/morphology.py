"""Scores lemmas and features by the rules of the CoNLL 2018 shared task."""

from __future__ import annotations

from functools import cache

from wordclass.analysis.evaluation.prediction import UNALIGNED, Prediction
from wordclass.corpus import CorpusData
from wordclass.fields import FIELDS

__all__ = ["morphology_scores"]

# Those of UD at the time of the task. Its scorer ignores all others, and so do later ones.
_SCORED_FEATURES = {
    *("PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr", "Gender", "Animacy", "Number"),
    *("Case", "Definite", "Degree", "VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident"),
    *("Polarity", "Person", "Polite"),
}


def morphology_scores(corpus: CorpusData, prediction: Prediction) -> dict[str, float]:
    """The F1 of each field that both have. Where the corpus gives no value, any answer is right."""
    scores = {}
    for name, (values, ids) in corpus.columns.items():
        found = [value for doc in prediction.docs for value in getattr(doc, FIELDS[name].column)]
        if found.count(None) < len(found):
            scored = cache(_scored_features) if name == "feats" else lambda value: value
            right = sum(
                values[gold] is None or scored(values[gold]) == scored(found[place])
                for gold, place in zip(ids, prediction.alignment.tolist(), strict=True)
                if place != UNALIGNED
            )
            scores[name] = 2 * right / (len(ids) + len(found))
    return scores


def _scored_features(bundle: str | None) -> list[str]:
    features = (bundle or "").split("|")
    return sorted(each for each in features if each.partition("=")[0] in _SCORED_FEATURES)
