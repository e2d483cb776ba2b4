"""A word's *view*: what a tiebreaker can read of the sentence beyond the word's neighbours.

The view to the left follows from the labels chosen so far. The view to the right follows from a
first guess at each label, made without tiebreakers. ``clauses.pxd`` works both out, by the roles
that this module gives each label. Saved models depend on these roles.
"""

from collections.abc import Sequence

from cython.cimports.wordclass.perceptron import clauses

from wordclass.interfaces import Label
from wordclass.perceptron.templates import FIRST_LABEL

_BY_UPOS = {
    **dict.fromkeys(("VERB", "AUX"), clauses.VERB | clauses.FINITE),
    **dict.fromkeys(("CCONJ", "SCONJ"), clauses.LINK),
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM", "ADV"), clauses.NOMINAL),
    "PUNCT": clauses.PAUSE,
}
# Where Penn's tags say more.
_BY_TAG = {
    **dict.fromkeys(("VB", "VBG", "VBN"), clauses.VERB),
    **dict.fromkeys(("WDT", "WP", "WP$", "WRB"), clauses.LINK),
    **dict.fromkeys(("HYPH", "POS", "RB", "NNP", "$"), clauses.NOMINAL),
    **dict.fromkeys(("``", "''"), clauses.QUOTE | clauses.NOMINAL),
}


def roles_of(labels: Sequence[Label]) -> bytes:
    """The roles of each value that a row's label can have."""
    roles = [_BY_TAG.get(label.tag, _BY_UPOS.get(label.upos, 0)) for label in labels]
    return bytes([clauses.PAUSE] * FIRST_LABEL + roles)
