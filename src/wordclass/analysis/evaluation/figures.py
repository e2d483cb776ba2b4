"""What ``to_dict()`` gives for a report or a comparison; ``docs/evaluation.md`` explains it."""

from __future__ import annotations

from typing import TypedDict


class SubsetAccuracy(TypedDict):
    words: int
    accuracy: float | None


class TagScores(TypedDict):
    tag: str
    words: int
    precision: float | None
    recall: float | None
    f1: float


class Example(TypedDict):
    sentence: int
    before: str
    word: str
    after: str


class Confusion(TypedDict):
    gold: str
    predicted: str | None  # None where the word was tokenized differently
    count: int
    examples: list[Example]


ConfidenceBin = TypedDict(
    "ConfidenceBin",
    {"from": float, "to": float, "words": int, "confidence": float, "accuracy": float},
)


class Calibration(TypedDict):
    error: float
    errors_in_least_confident_tenth: float | None
    bins: list[ConfidenceBin]


class RawTextFigures(TypedDict, total=False):
    f1: dict[str, float | None]


class ReportDict(RawTextFigures):
    model: str
    corpus: str
    raw: bool
    scored: str
    tagset: str | None
    notes: list[str]
    words: int
    sentences: int
    accuracy: float
    interval: list[float]
    tag_accuracy: float | None
    upos_accuracy: float | None
    lemma_accuracy: float | None
    feats_accuracy: float | None
    sentence_accuracy: float
    known: SubsetAccuracy
    unseen: SubsetAccuracy
    ambiguous: SubsetAccuracy
    calibration: Calibration | None
    words_per_second: float
    tags: list[TagScores]
    confusions: list[Confusion]


class Difference(TypedDict):
    first: str
    second: str
    difference: float
    p_value: float


class ComparisonDict(TypedDict):
    models: list[ReportDict]
    comparisons: list[Difference]
