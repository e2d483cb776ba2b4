"""Fits the terms of ``confidence.py`` on held-out words: a logistic regression, table by table."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordclass.perceptron.confidence import TABLE_STARTS, TERM_UNIT
from wordclass.section import Array

__all__ = ["Outcomes", "fit_terms"]

_SWEEPS = 12
# How firmly a term is held at its default, and the lead's curve at its own.
_TERM_PRIOR, _CURVE_PRIOR = 3.0, 1.0
_DEFAULT_CURVE = (-0.5, 0.5, 0.05, 0.0)


class Outcomes(NamedTuple):
    """A model's decisions on held-out words."""

    features: Array  # a row of `ConfidenceFeatures` for each word
    right: Array


def fit_terms(outcomes: Outcomes | None, label_count: int) -> Array:
    """Without outcomes, confidence is a default curve of the lead."""
    features, right = outcomes or Outcomes(np.zeros((0, 4), np.int64), np.zeros(0, bool))
    leads, *places = features.T
    # The lead's terms lie on a smooth curve, but for the last, which is no lead at all.
    steps = np.arange(TABLE_STARTS[1], dtype=float)
    basis = np.stack([np.ones_like(steps), np.sqrt(steps + 0.5), steps, steps == steps[-1]], axis=1)
    curve = np.array(_DEFAULT_CURVE)
    terms = np.zeros(TABLE_STARTS[-1] + label_count)

    def derivatives(place: Array) -> tuple[Array, Array]:
        """The log likelihood's first and negated second derivative in each term."""
        probability = 1 / (1 + np.exp(-(terms[leads] + sum(terms[each] for each in places))))
        return (
            np.bincount(place, right - probability, len(terms)),
            np.bincount(place, probability * (1 - probability), len(terms)),
        )

    terms[: len(steps)] = basis @ curve
    for _ in range(_SWEEPS):
        gradient, curvature = (each[: len(steps)] for each in derivatives(leads))
        step = np.linalg.solve(
            (basis.T * curvature) @ basis + _CURVE_PRIOR * np.eye(len(curve)),
            basis.T @ gradient - _CURVE_PRIOR * (curve - _DEFAULT_CURVE),
        )
        # Newton's step overshoots where nearly every word is right.
        curve += step / max(1, np.abs(basis @ step).max())
        terms[: len(steps)] = basis @ curve
        for place in places:
            gradient, curvature = derivatives(place)
            seen = curvature > 0
            step = (gradient - _TERM_PRIOR * terms) / (curvature + _TERM_PRIOR)
            terms[seen] += np.clip(step, -1, 1)[seen]
    return np.asarray(np.rint(terms / TERM_UNIT), np.int16)
