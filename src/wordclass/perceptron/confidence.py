"""The probability that a tag is right: a logistic regression, which ``calibration.py`` fits.

Four features each add a term to the log odds: the winner's lead, the word's frequency, its purity
(how often it had its commonest tag, and whether that tag won), and the winning label.
"""

import math

import cython
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.perceptron import confidence
from cython.cimports.wordclass.perceptron.confidence import ODDS_STEPS

TERM_UNIT = 1.0 / 24  # of log odds
TABLE_STARTS = (0, confidence.FREQUENCY_TERMS, confidence.PURITY_TERMS, confidence.LABEL_TERMS)


class Confidence:
    _probabilities: cython.p_float

    def __init__(self, terms: memoryview) -> None:
        self._array = terms
        self._terms = cython.cast(cython.p_short, address_of(terms))
        for step in range(ODDS_STEPS):
            self._probabilities[step] = 1 / (1 + math.exp((ODDS_STEPS // 2 - step) * TERM_UNIT))
