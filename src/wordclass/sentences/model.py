"""The perceptron that decides whether a sentence ends, at gaps where the rules are unsure."""

import cython
from cython.cimports.wordclass.language.shapes import (
    CLOSING_MARK,
    ELLIPSIS,
    HANDLE,
    INITIAL_DOT,
    JOINED,
    NUMERAL,
    Piece,
)
from cython.cimports.wordclass.language.word_roles import Rules, hash_word
from cython.cimports.wordclass.perceptron.gaps import GapWeights
from cython.cimports.wordclass.sentences.finder import SentenceFinder
from cython.cimports.wordclass.sentences.lines import Layout
from cython.cimports.wordclass.sentences.model import (
    AFTER,
    BEFORE,
    COLUMNS,
    FIRST,
    FLOW,
    KIND,
    LABEL,
    LAST,
    LAYOUT,
    LENGTH,
    NESTING,
    NEXT,
    VERDICT,
)
from cython.cimports.wordclass.sentences.rules import PROBABLY_ENDS, Gap, length_of

from wordclass.section import Section

# What the rules' own leaning adds to a score, so that it decides where the corpus taught nothing.
_LEAN = cython.declare(cython.int, 80)

# Of the gap and its sentence so far, then of the pieces around it: `before last | next after`.
ATTRIBUTES = (
    *("label", "kind", "verdict", "length", "nesting", "layout", "flow", "first", "first_shape"),
    *("before", "before_shape", "last", "last_shape", "next", "next_shape", "after", "after_shape"),
)
_FEATURES = (
    "verdict nesting",
    "before",
    "last",
    "next next_shape",
    "after",
    "before_shape last_shape next_shape",
    "last_shape next_shape after_shape",
    "length last_shape next_shape",
    "length first",
    "first_shape next_shape nesting",
    "layout last_shape",
    "layout next_shape",
    "layout flow",
    "flow first_shape next_shape",
)
# Each kind of gap has weights of its own.
TEMPLATES = tuple(
    [" ".join([f"{name}+0" for name in f"kind {feature}".split()]) for feature in _FEATURES]
)


def read_weights(section: Section) -> GapWeights:
    return GapWeights(section, "weights", TEMPLATES, ATTRIBUTES)


@cython.final
@cython.cclass
class LearntFinder(SentenceFinder):  # type: ignore[misc]
    _weights: GapWeights

    def __init__(self, rules: Rules, weights: GapWeights) -> None:
        SentenceFinder.__init__(self, rules)
        self._weights = weights

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decide(self, gap: cython.pointer[Gap]) -> cython.int:
        row = cython.declare(cython.uint[COLUMNS])  # type: ignore[misc]
        describe_gap(gap, row)
        lean: cython.int = _LEAN if gap.verdict == PROBABLY_ENDS else -_LEAN
        return bool(self._weights.score(row) + lean > 0)


def describe_gap(gap: cython.pointer[Gap], row: cython.p_uint) -> cython.void:
    """Fill ``row`` with the values of ``ATTRIBUTES``."""
    row[LABEL], row[KIND], row[VERDICT] = 0, _kind_of(gap), gap.verdict
    length: cython.Py_ssize_t = gap.next - gap.first
    row[LENGTH] = length if length < 5 else 5 + (length > 7) + (length > 12)
    row[NESTING] = 4 * (gap.previous.shape == CLOSING_MARK) + 2 * (gap.brackets > 0) + gap.is_quoted
    row[LAYOUT] = row[FLOW] = 0
    if gap.is_line_end:
        _describe_layout(cython.address(gap.layout), row)
    _describe_piece(gap.text, gap.first, row + FIRST)
    _describe_piece(gap.text, gap.last - 1, row + BEFORE)
    _describe_piece(gap.text, gap.last, row + LAST)
    _describe_piece(gap.text, gap.next, row + NEXT)
    _describe_piece(gap.text, gap.next + 1, row + AFTER)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(gap: cython.pointer[Gap]) -> cython.uint:
    """No stop, no stop at a line end, no space, an ellipsis, a plain stop, or an abbreviation."""
    stop: cython.int = gap.last.shape
    if stop < ELLIPSIS:
        return 1 if gap.is_line_end else 0
    if gap.next.gap == JOINED:
        return 2
    return 3 if stop == ELLIPSIS else 4 if stop < INITIAL_DOT else 5


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_piece(
    text: cython.p_uint, piece: cython.pointer[Piece], values: cython.p_uint
) -> cython.void:
    values[0] = values[1] = piece.shape
    if not NUMERAL <= piece.shape <= HANDLE:
        values[0] = hash_word(text + piece.start, min(length_of(piece), 20))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_layout(layout: cython.pointer[Layout], row: cython.p_uint) -> cython.void:
    width: cython.int = (layout.width > 30) + (layout.width > 57) + (layout.width > 82)
    evidence: cython.int = min(layout.full, 3) + 4 * min(layout.ragged, 2)
    row[LAYOUT] = 1 + layout.is_full + 2 * layout.is_exact + 4 * evidence
    lower: cython.int = 0
    if layout.breaks:
        lower = 1 + (layout.lower_starts > 0) + (2 * layout.lower_starts > layout.breaks)
    row[FLOW] = 1 + layout.is_finished + 2 * layout.is_prose + 4 * lower + 16 * width
