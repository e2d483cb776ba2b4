"""The lead of a winner over its runner-up, summed by where the evidence comes from."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordclass.evidence import Candidate, Feature, HmmCandidate, PerceptronCandidate

__all__ = ["Source", "by_source", "history", "probability", "rival_in", "sources_of"]


class Source(NamedTuple):
    name: str
    weight: float  # for the winner (+) or against it (-)
    features: Sequence[Feature]  # that sum to it, strongest first; an HMM has none


def rival_in(candidates: Sequence[Candidate]) -> Candidate | None:
    """The question is why this tag, so a rival that differs only in UPOS comes second."""
    winner, *rivals = candidates
    return min(rivals, key=lambda each: each.label.tag == winner.label.tag, default=None)


def sources_of(winner: Candidate, rival: Candidate) -> list[Source]:
    """Strongest first. Their weights sum to the lead."""
    if isinstance(winner, PerceptronCandidate) and isinstance(rival, PerceptronCandidate):
        against = [Feature(name, -weight, source) for name, weight, source in rival.features]
        return by_source([*winner.features, *against])
    if isinstance(winner, HmmCandidate) and isinstance(rival, HmmCandidate):
        paths = _path_evidence(winner, rival)
        return sorted([Source(*each, ()) for each in paths if abs(each[1]) > 1e-9], key=_strength)
    return []


def by_source(features: Iterable[Feature]) -> list[Source]:
    """Features of one name count as one."""
    groups: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for name, weight, source in features:
        groups[source][name] += weight
    sources = []
    for source, weights in groups.items():
        if own := [Feature(name, weight, source) for name, weight in weights.items() if weight]:
            sources.append(Source(source, sum(weights.values()), sorted(own, key=_strength)))
    return sorted(sources, key=_strength)


def probability(value: float) -> str:
    """Three significant digits, without an exponent where that is short enough."""
    return f"{value:.3g}" if value < 1e-5 else f"{value:.{2 - math.floor(math.log10(value))}f}"


def _strength(evidence: Source | Feature) -> float:
    return -abs(evidence.weight)


def _path_evidence(winner: HmmCandidate, rival: HmmCandidate) -> list[tuple[str, float]]:
    """The lead of one best path over another, as four log ratios that add up to it."""
    pair = winner, rival
    emission = math.log(winner.emission / rival.emission)
    transition = math.log(winner.transition / rival.transition)
    so_far = winner.viterbi - rival.viterbi
    emissions = (probability(each.emission) for each in pair)
    steps = (f"{history(each)}→{each.label.tag} {probability(each.transition)}" for each in pair)
    return [
        ("emission " + " against ".join(emissions), emission),
        ("transition " + " against ".join(steps), transition),
        ("the path before it", so_far - emission - transition),
        ("the path after it", winner.score - rival.score - so_far),
    ]


def history(candidate: HmmCandidate) -> str:
    return " ".join(label.tag for label in candidate.history if label is not None) or "start"
