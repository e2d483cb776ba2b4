"""From the learner's averaged weights to a model's section: pruned and in 16 bits."""

from __future__ import annotations

from typing import Any

import numpy as np

from wordclass.perceptron.calibration import fit_terms
from wordclass.perceptron.features import FeatureSet
from wordclass.perceptron.learner import Weights
from wordclass.perceptron.weights import pack_weights
from wordclass.section import Section

__all__ = ["pack"]


def pack(
    weights: Weights,
    lexicon: dict[str, Any],
    features: FeatureSet,
    label_count: int,
    max_weights: int,
) -> Section:
    """Keep the largest weights. Confidence is left at its default."""
    template_count = len(features.templates) + len(features.tiebreakers)
    sizes = np.abs(weights.values)
    # With every weight this small, no sum of them overflows 16 bits.
    scale = (0x7FFF // template_count) / float(sizes.max(initial=1))
    values = np.rint(weights.values * scale).astype(np.int16)
    kept = values != 0
    if len(sizes) > max_weights:
        last_dropped = len(sizes) - max_weights - 1
        kept &= sizes > np.partition(sizes, last_dropped)[last_dropped]
    settings = {
        **features._asdict(),
        "algorithm": "perceptron",
        "templates": list(features.templates),
        "tiebreakers": list(features.tiebreakers),
        "scale": scale,
    }
    packed = pack_weights(weights.keys[kept], weights.labels[kept], values[kept], label_count)
    return Section(settings, {**lexicon, **packed, "confidence": fit_terms(None, label_count)})
