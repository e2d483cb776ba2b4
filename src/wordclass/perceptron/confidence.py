"""The probability that a tag is right, from four signs. ``calibration.py`` fits it.

The signs are the winner's lead, how often the word was seen, how faithful it was to its commonest
tag (with whether that tag won), and the winning label. Each adds a term to the log odds.
"""

import math
from typing import Any

import cython
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.perceptron.confidence import (
    FREQUENCY_TERMS,
    LABEL_TERMS,
    ODDS_STEPS,
    PURITY_TERMS,
    Signs,
)

TERM_UNIT = 1.0 / 24  # of log odds
TABLE_STARTS = (0, FREQUENCY_TERMS, PURITY_TERMS, LABEL_TERMS)


class Confidence:
    """With ``None`` for terms, it reports the first three signs, a byte each, for the fit."""

    _probabilities: cython.p_float

    def __init__(self, terms: Any) -> None:
        self._array = terms
        if terms is not None:
            self._terms = cython.cast(cython.p_short, address_of(terms))
        for step in range(ODDS_STEPS):
            self._probabilities[step] = 1 / (1 + math.exp((ODDS_STEPS // 2 - step) * TERM_UNIT))

    def of(self, signs: Signs) -> cython.float:
        if self._terms == cython.NULL:
            report: cython.uint = signs.lead | signs.frequency << 8 | signs.purity << 16
            return report
        step: cython.int = ODDS_STEPS // 2 + self._terms[signs.lead] + self._terms[signs.label]
        step += self._terms[signs.frequency] + self._terms[signs.purity]
        return self._probabilities[min(max(step, 0), ODDS_STEPS - 1)]
