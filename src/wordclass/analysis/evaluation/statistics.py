"""Intervals, significance and calibration.

Words of one sentence go wrong together, so it is sentences that are resampled. A *tally* has a
row for each sentence: what was right, and what it is out of. Draws are seeded, so results repeat.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

__all__ = ["RESAMPLES", "bootstrap_interval", "calibration", "paired_p_value", "rate"]

RESAMPLES = 2000
CALIBRATION_BINS = 10


def rate(tally: NDArray[Any]) -> float | None:
    """The share that was right, or ``None`` of nothing."""
    right, total = tally.sum(axis=0)
    return float(right / total) if total else None


def bootstrap_interval(tally: NDArray[Any]) -> list[float]:
    """The 95% percentile interval of ``rate(tally)``."""
    # Drawing how often each distinct row comes up is the same as drawing rows, and far quicker.
    rows, counts = np.unique(tally[tally[:, 1] > 0], axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    return [float(end) for end in np.quantile(_rates(draws @ rows), [0.025, 0.975])]


def paired_p_value(first: NDArray[Any], second: NDArray[Any]) -> float:
    """How often two models would differ this much, either way, if each sentence's results were
    dealt to them at random: approximate randomisation."""
    changes, counts = np.unique(second - first, axis=0, return_counts=True)
    swaps = np.random.default_rng(0).binomial(counts, 0.5, (RESAMPLES, len(counts))) @ changes
    totals = first.sum(axis=0), second.sum(axis=0)
    observed = abs(_rates(totals[0]) - _rates(totals[1]))
    dealt = np.abs(_rates(totals[0] + swaps) - _rates(totals[1] - swaps))
    return float((np.count_nonzero(dealt >= observed - 1e-12) + 1) / (RESAMPLES + 1))


def _rates(totals: NDArray[Any]) -> NDArray[Any]:
    rates: NDArray[Any] = totals[..., 0] / np.maximum(totals[..., 1], 1)
    return rates


def calibration(confidence: NDArray[Any], right: NDArray[np.bool_]) -> dict[str, Any]:
    """Expected calibration error over bins of equal width, and how well doubt finds the errors."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(np.int64), CALIBRATION_BINS - 1)
    sizes, claimed, earned = (np.bincount(bins, weights) for weights in (None, confidence, right))
    return {
        "error": float(np.abs(claimed - earned).sum() / len(right)),
        "errors_in_least_confident_tenth": _errors_in_least_confident_tenth(confidence, ~right),
        "bins": [
            {
                "from": number / CALIBRATION_BINS,
                "to": (number + 1) / CALIBRATION_BINS,
                "words": int(sizes[number]),
                "confidence": float(claimed[number] / sizes[number]),
                "accuracy": float(earned[number] / sizes[number]),
            }
            for number in np.flatnonzero(sizes).tolist()
        ],
    }


def _errors_in_least_confident_tenth(
    confidence: NDArray[Any], wrong: NDArray[np.bool_]
) -> float | None:
    if not wrong.any():
        return None
    # Words of equal confidence share their errors evenly, so their order does not matter.
    _, levels, sizes = np.unique(confidence, return_inverse=True, return_counts=True)
    words = np.cumsum([0, *sizes])
    errors = np.cumsum([0, *np.bincount(levels, wrong)])
    return float(np.interp(len(wrong) / 10, words, errors) / errors[-1])
