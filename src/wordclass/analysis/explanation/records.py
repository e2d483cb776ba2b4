"""An explanation's contents: as records, and as the plain values of ``Explanation.to_dict``."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypedDict, cast

from wordclass.analysis.explanation.sources import Source, by_source, rival_in, sources_of
from wordclass.evidence import Candidate, Feature, GapEvidence, HmmCandidate, UnigramCandidate
from wordclass.fields import Token


class Word(NamedTuple):
    token: Token
    reason: str  # the model's own, or what overruled it: such as "dictionary"
    candidates: Sequence[Candidate]  # the winner first
    suffix: str | None
    seen: Counter[str]  # its count for each tag in training


class Sentence(NamedTuple):
    model: str
    algorithm: str
    tagset: str | None
    score: float
    words: Sequence[Word]


class Contents(NamedTuple):
    algorithm: str
    model: str
    text: str
    sentences: Sequence[Sentence]
    gaps: Sequence[GapEvidence]


class FeatureDict(TypedDict):
    name: str
    weight: int


class SourceDict(TypedDict):
    name: str
    weight: float
    features: list[FeatureDict]


class CandidateDict(TypedDict, total=False):
    """Each has the first three keys. The others depend on the algorithm."""

    tag: str
    upos: str
    score: float
    count: int
    features: list[FeatureDict]
    viterbi: float
    emission: float
    transition: float
    previous: str | None
    history: list[str | None]
    previous_upos: str | None


class TokenDict(TypedDict, total=False):
    """A perceptron's has no ``known``, and only an HMM's has ``suffix``."""

    text: str
    tag: str
    upos: str
    start: int
    end: int
    confidence: float
    reason: str
    known: bool
    suffix: str | None
    seen: dict[str, int]
    candidates: list[CandidateDict]
    rival: int | None  # its place among the candidates
    lead: float | None
    sources: list[SourceDict]


class SentenceDict(TypedDict):
    model: str
    algorithm: str
    tagset: str | None
    score: float
    first: int
    words: int


class BoundaryDict(TypedDict):
    offset: int
    boundary: bool
    score: int
    reason: str
    features: list[FeatureDict]
    sources: list[SourceDict]


class ExplanationDict(TypedDict):
    algorithm: str
    model: str
    text: str
    score: float
    sentences: list[SentenceDict]
    tokens: list[TokenDict]
    boundaries: list[BoundaryDict]


def as_dict(contents: Contents) -> ExplanationDict:
    sentences: list[SentenceDict] = []
    tokens: list[TokenDict] = []
    for model, algorithm, tagset, score, words in contents.sentences:
        summary = {"model": model, "algorithm": algorithm, "tagset": tagset, "score": score}
        sentences.append(cast(SentenceDict, summary | {"first": len(tokens), "words": len(words)}))
        tokens += [_token(word, algorithm) for word in words]
    return ExplanationDict(
        algorithm=contents.algorithm,
        model=contents.model,
        text=contents.text,
        score=sum(sentence.score for sentence in contents.sentences),
        sentences=sentences,
        tokens=tokens,
        boundaries=list(map(_boundary, contents.gaps)),
    )


def _boundary(gap: GapEvidence) -> BoundaryDict:
    evidence = {"features": _features(gap.features), "sources": _sources(by_source(gap.features))}
    return cast(BoundaryDict, gap._asdict() | evidence)


def _token(word: Word, algorithm: str) -> TokenDict:
    token = cast(TokenDict, word.token._asdict() | {"reason": word.reason})
    if algorithm != "perceptron":
        token["known"] = bool(word.seen)
    if algorithm == "hmm":
        token["suffix"] = word.suffix
    token["seen"], token["candidates"] = dict(word.seen), list(map(_candidate, word.candidates))
    winner, rival = word.candidates[0], rival_in(word.candidates)
    token["rival"] = None if rival is None else word.candidates.index(rival)
    token["lead"] = None if rival is None else winner.score - rival.score
    token["sources"] = [] if rival is None else _sources(sources_of(winner, rival))
    return token


def _candidate(candidate: Candidate) -> CandidateDict:
    (tag, upos), score = candidate.label, candidate.score
    if isinstance(candidate, UnigramCandidate):
        return CandidateDict(tag=tag, upos=upos, count=candidate.occurrences, score=score)
    if not isinstance(candidate, HmmCandidate):
        return CandidateDict(
            tag=tag, upos=upos, score=score, features=_features(candidate.features)
        )
    previous, previous_upos = candidate.history[-1] or (None, None)
    return CandidateDict(
        tag=tag,
        upos=upos,
        score=score,
        viterbi=candidate.viterbi,
        emission=candidate.emission,
        transition=candidate.transition,
        previous=previous,
        history=[None if label is None else label.tag for label in candidate.history],
        previous_upos=previous_upos,
    )


def _features(features: Sequence[Feature]) -> list[FeatureDict]:
    return [FeatureDict(name=name, weight=weight) for name, weight, _ in features]


def _sources(sources: Sequence[Source]) -> list[SourceDict]:
    return [SourceDict(name=a, weight=b, features=_features(c)) for a, b, c in sources]
