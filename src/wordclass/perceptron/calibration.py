"""Fits the terms of ``confidence.py`` on held-out words: a logistic regression, table by table."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordclass.perceptron.confidence import TABLE_STARTS, TERM_UNIT

__all__ = ["Trial", "fit_terms"]

_SWEEPS = 12
# How firmly a term is held at its default, and the lead's curve at its own.
_TERM_PRIOR, _CURVE_PRIOR = 3.0, 1.0
_DEFAULT_CURVE = (-0.5, 0.5, 0.05, 0.0)


class Trial(NamedTuple):
    """How a model did on labelled words."""

    reports: NDArray[Any]  # of a decoder without terms
    labels: NDArray[Any]
    right: NDArray[Any]


def fit_terms(trial: Trial | None, label_count: int) -> NDArray[np.int16]:
    """Without a trial, confidence is a default curve of the lead."""
    reports, labels, right = trial or Trial(*np.zeros((3, 0), np.int64))
    leads, *others = [reports >> shift & 0xFF for shift in (0, 8, 16)]
    # The lead's terms lie on a smooth curve, but for the last, which is no lead at all.
    steps = np.arange(TABLE_STARTS[1], dtype=float)
    shapes = np.stack(
        [np.ones_like(steps), np.sqrt(steps + 0.5), steps, steps == steps[-1]], axis=1
    )
    curve = np.array(_DEFAULT_CURVE)
    terms = np.zeros(TABLE_STARTS[-1] + label_count)
    places = [*others, TABLE_STARTS[-1] + labels]

    def slopes(place: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The log likelihood's first and negated second derivative in each term."""
        chance = 1 / (1 + np.exp(-(terms[leads] + sum(terms[each] for each in places))))
        return (
            np.bincount(place, right - chance, len(terms)),
            np.bincount(place, chance * (1 - chance), len(terms)),
        )

    terms[: len(steps)] = shapes @ curve
    for _ in range(_SWEEPS):
        pull, bend = (each[: len(steps)] for each in slopes(leads))
        step = np.linalg.solve(
            (shapes.T * bend) @ shapes + _CURVE_PRIOR * np.eye(len(curve)),
            shapes.T @ pull - _CURVE_PRIOR * (curve - _DEFAULT_CURVE),
        )
        # Newton's step overshoots where nearly every word is right.
        curve += step / max(1, np.abs(shapes @ step).max())
        terms[: len(steps)] = shapes @ curve
        for place in places:
            pull, bend = slopes(place)
            seen = bend > 0
            terms[seen] += np.clip((pull - _TERM_PRIOR * terms) / (bend + _TERM_PRIOR), -1, 1)[seen]
    rounded: NDArray[np.int16] = np.rint(terms / TERM_UNIT).astype(np.int16)
    return rounded
