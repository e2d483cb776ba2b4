"""What a model says when it is asked why: the numbers that its decoder used, as records."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordclass.interfaces import Label


class Feature(NamedTuple):
    name: str
    weight: int
    source: str = ""  # where it comes from, such as "the next word"


class UnigramCandidate(NamedTuple):
    label: Label
    score: float  # its tag's share of the word's occurrences, or else of the corpus
    occurrences: int


class HmmCandidate(NamedTuple):
    label: Label
    score: float  # the log probability of the best whole path through it
    viterbi: float  # of that path up to its own word: the textbook's cell
    emission: float
    transition: float
    # The one or two labels before it on that path. None is the start of the sentence.
    history: Sequence[Label | None]


class PerceptronCandidate(NamedTuple):
    label: Label
    score: int  # the sum of the features' weights
    features: Sequence[Feature]


Candidate = UnigramCandidate | HmmCandidate | PerceptronCandidate


class WordEvidence(NamedTuple):
    reason: str  # "scored", "lexicon" or "forced"
    candidates: Sequence[Candidate]  # the winner first
    suffix: str | None = None  # by which an HMM judged a word that is out of vocabulary


class SentenceEvidence(NamedTuple):
    score: float
    words: Sequence[WordEvidence]


class GapEvidence(NamedTuple):
    """Why the segmenter did or did not cut the text before the character at ``offset``."""

    offset: int
    boundary: bool
    score: int
    reason: str  # "rule", or "scored": then the features' weights sum to the score
    features: Sequence[Feature]
