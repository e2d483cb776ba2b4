"""From a winner's lead to the probability that its tag is right, fitted on held-out words."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordclass.perceptron.decoder import CONFIDENCE_SHAPE

__all__ = ["CELL_NUMBERS", "fit_confidences"]

# A decoder that is given this table as its confidences reports which cell each token falls in.
CELL_NUMBERS = np.arange(np.prod(CONFIDENCE_SHAPE), dtype=np.float32)

# How many words' worth of trust a smooth curve gets against the counts.
_DEFAULT_TRUST = 0.05
_CURVE_TRUST = 100


def fit_confidences(cells: NDArray[Any], right: NDArray[Any]) -> NDArray[np.float32]:
    """Each cell's share of right tags, drawn towards a logistic curve where words are few."""
    seen = np.bincount(cells, minlength=len(CELL_NUMBERS)).reshape(CONFIDENCE_SHAPE)
    hits = np.bincount(cells, right, len(CELL_NUMBERS)).reshape(CONFIDENCE_SHAPE)
    curves = np.array([_likeliest_curve(*counts) for counts in zip(seen, hits, strict=True)])
    table: NDArray[Any] = (hits + _CURVE_TRUST * curves) / (seen + _CURVE_TRUST)
    return table.astype(np.float32)


def _likeliest_curve(seen: NDArray[Any], hits: NDArray[Any]) -> NDArray[Any]:
    steps = np.arange(len(seen)) + 0.5
    default = 1 / (1 + np.exp(-steps / 8))
    hits, seen = hits + _DEFAULT_TRUST * default, seen + _DEFAULT_TRUST
    slope, shift, ceiling = np.meshgrid(
        np.geomspace(0.02, 2, 30), np.linspace(-2, 1, 13), 1 - np.geomspace(1e-4, 0.2, 10)
    )
    curves = ceiling.reshape(-1, 1) / (
        1 + np.exp(-slope.reshape(-1, 1) * steps - shift.reshape(-1, 1))
    )
    likelihood = (np.log(curves) * hits + np.log1p(-curves) * (seen - hits)).sum(axis=1)
    best: NDArray[Any] = curves[likelihood.argmax()]
    return best
