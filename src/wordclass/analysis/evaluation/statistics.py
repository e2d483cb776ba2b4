"""Intervals, significance and calibration.

Errors within a sentence are correlated, so it is sentences that are resampled. ``counts`` has a
row for each sentence: how many are correct, and out of how many. Draws are seeded, so they repeat.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from wordclass.analysis.evaluation.figures import Calibration

__all__ = ["bootstrap_interval", "calibration", "paired_p_value", "rate"]

RESAMPLES = 2000
CALIBRATION_BINS = 10


def rate(counts: NDArray[np.int64]) -> float:
    """The share that is correct, over all sentences."""
    return float(_rates(counts.sum(axis=0)))


def bootstrap_interval(counts: NDArray[np.int64]) -> list[float]:
    """The 95% percentile interval of ``rate(counts)``."""
    # Drawing how often each distinct row comes up is the same as drawing rows, and far quicker.
    rows, repeats = np.unique(counts[counts[:, 1] > 0], axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(repeats.sum(), repeats / repeats.sum(), RESAMPLES)
    return [float(end) for end in np.quantile(_rates(draws @ rows), [0.025, 0.975])]


def paired_p_value(first: NDArray[np.int64], second: NDArray[np.int64]) -> float:
    """Approximate randomisation: how often the difference is at least as large, either way, when
    the two models' results for each sentence are swapped at random."""
    changes, repeats = np.unique(second - first, axis=0, return_counts=True)
    swaps = np.random.default_rng(0).binomial(repeats, 0.5, (RESAMPLES, len(repeats))) @ changes
    totals = first.sum(axis=0), second.sum(axis=0)
    observed = abs(_rates(totals[0]) - _rates(totals[1]))
    shuffled = np.abs(_rates(totals[0] + swaps) - _rates(totals[1] - swaps))
    return float((np.count_nonzero(shuffled >= observed - 1e-12) + 1) / (RESAMPLES + 1))


def _rates(totals: NDArray[np.int64]) -> NDArray[np.float64]:
    return totals[..., 0] / np.maximum(totals[..., 1], 1)


def calibration(confidence: NDArray[np.float64], correct: NDArray[np.bool_]) -> Calibration:
    """Expected calibration error over bins of equal width, and where the errors lie."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(np.int64), CALIBRATION_BINS - 1)
    sizes, expected, observed = (
        np.bincount(bins, weights) for weights in (None, confidence, correct)
    )
    return {
        "error": float(np.abs(expected - observed).sum() / len(correct)),
        "errors_in_least_confident_tenth": _errors_in_least_confident_tenth(confidence, ~correct),
        "bins": [
            {
                "from": number / CALIBRATION_BINS,
                "to": (number + 1) / CALIBRATION_BINS,
                "words": int(sizes[number]),
                "confidence": float(expected[number] / sizes[number]),
                "accuracy": float(observed[number] / sizes[number]),
            }
            for number in np.flatnonzero(sizes).tolist()
        ],
    }


def _errors_in_least_confident_tenth(
    confidence: NDArray[np.float64], wrong: NDArray[np.bool_]
) -> float | None:
    if not wrong.any():
        return None
    # Words of equal confidence share their errors evenly, so their order does not matter.
    _, levels, sizes = np.unique(confidence, return_inverse=True, return_counts=True)
    words = np.cumsum([0, *sizes])
    errors = np.cumsum([0, *np.bincount(levels, wrong)])
    return float(np.interp(len(wrong) / 10, words, errors) / errors[-1])
