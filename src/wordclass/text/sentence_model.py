"""The perceptron that decides whether a sentence ends, at gaps where the rules are unsure."""

import cython
from cython.cimports.wordclass.core.table import Table, find
from cython.cimports.wordclass.perceptron.gaps import GapWeights
from cython.cimports.wordclass.text.lines import Layout, looks_wrapped
from cython.cimports.wordclass.text.rules import Rules, hash_word
from cython.cimports.wordclass.text.sentence_model import (
    AROUND,
    COLUMNS,
    FIRST,
    FIRST_SHAPE,
    FLOW,
    KIND,
    LABEL,
    LAYOUT,
    LENGTH,
    NESTING,
    VERDICT,
)
from cython.cimports.wordclass.text.sentences import PROBABLY_ENDS, Gap, SentenceFinder, length_of
from cython.cimports.wordclass.text.shapes import (
    CLOSING_MARK,
    ELLIPSIS,
    HANDLE,
    INITIAL_DOT,
    JOINED,
    NUMERAL,
    Piece,
)

from wordclass.core.section import Section

# Of the gap itself, then of the pieces around it: `before last | next after`.
ATTRIBUTES = (
    *("label", "kind", "verdict", "length", "nesting", "first", "first_shape", "layout", "flow"),
    *[
        place + what
        for place in ("before", "last", "next", "after")
        for what in ("", "_shape", "_class")
    ],
)
_FEATURES = (
    "verdict nesting",
    "before",
    "last",
    "next next_shape",
    "after",
    "last next_shape",
    "next last_shape next_shape",
    "before_shape last_shape next_shape",
    "last_shape next_shape after_shape",
    "next_class next_shape",
    "last_class last_shape next_shape",
    "last_class next_class",
    "before_class last_class",
    "next_class after_class next_shape",
    "before_class next_shape",
    "length last_shape next_shape",
    "length first",
    "first_shape next_shape nesting",
    "layout next_shape",
    "layout flow",
    "flow first_shape next_shape",
)
# Each kind of gap has weights of its own.
TEMPLATES = tuple(
    [" ".join([f"{name}+0" for name in f"kind {feature}".split()]) for feature in _FEATURES]
)


class SentenceModel:
    """Immutable: the weights, and a class for each common word, from its tags and capitals."""

    def __init__(self, section: Section) -> None:
        self.weights = GapWeights(section, "weights", TEMPLATES, ATTRIBUTES)
        self.word_classes = Table(section, "classes")
        self.lean = section.integer("lean", -0x7FFF, 0x7FFF)
        self.caution = section.integer("caution", -0x7FFF, 0x7FFF)


@cython.final
@cython.cclass
class LearntFinder(SentenceFinder):  # type: ignore[misc]
    _weights: GapWeights
    _word_classes: Table
    _lean: cython.int
    _caution: cython.int

    def __init__(self, rules: Rules, model: SentenceModel) -> None:
        SentenceFinder.__init__(self, rules)
        self._weights, self._word_classes = model.weights, model.word_classes
        self._lean, self._caution = model.lean, model.caution

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decide(self, gap: cython.pointer[Gap]) -> cython.int:
        row = cython.declare(cython.uint[COLUMNS])  # type: ignore[misc]
        describe_gap(gap, self._word_classes, row)
        score: cython.int = self._weights.score(row)
        score += self._lean if gap.verdict == PROBABLY_ENDS else -self._lean
        return score > (self._caution if row[KIND] == 0 else 0)


def describe_gap(gap: cython.pointer[Gap], word_classes: Table, row: cython.p_uint) -> cython.void:
    """Fill ``row`` with the values of ``ATTRIBUTES``."""
    row[LABEL], row[KIND], row[VERDICT] = 0, _kind_of(gap), gap.verdict
    length: cython.Py_ssize_t = gap.next - gap.first
    row[LENGTH] = length if length < 5 else 5 + (length > 7) + (length > 12)
    row[NESTING] = 4 * (gap.next[-1].shape == CLOSING_MARK) + 2 * (gap.brackets > 0) + gap.is_quoted
    row[FIRST], row[FIRST_SHAPE] = _key_of(gap.text, gap.first), gap.first.shape
    row[LAYOUT] = row[FLOW] = 0
    if gap.is_line_end:
        _describe_layout(cython.address(gap.layout), row)
    _describe_piece(gap.text, gap.last - 1, word_classes, row + AROUND)
    _describe_piece(gap.text, gap.last, word_classes, row + AROUND + 3)
    _describe_piece(gap.text, gap.next, word_classes, row + AROUND + 6)
    _describe_piece(gap.text, gap.next + 1, word_classes, row + AROUND + 9)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(gap: cython.pointer[Gap]) -> cython.uint:
    stop: cython.int = gap.last.shape
    if stop < ELLIPSIS:
        return 1 if gap.is_line_end else 0
    if gap.next.gap == JOINED:
        return 2
    return 3 if stop == ELLIPSIS else 4 if stop < INITIAL_DOT else 5


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _key_of(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.ulonglong:
    if NUMERAL <= piece.shape <= HANDLE:
        return cython.cast(cython.ulonglong, piece.shape)
    return cython.cast(cython.ulonglong, hash_word(text + piece.start, min(length_of(piece), 20)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_piece(
    text: cython.p_uint, piece: cython.pointer[Piece], word_classes: Table, values: cython.p_uint
) -> cython.void:
    key: cython.ulonglong = _key_of(text, piece)
    values[0], values[1] = key, piece.shape
    values[2] = find(cython.address(word_classes.slots), key)[0] or piece.shape


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_layout(layout: cython.pointer[Layout], row: cython.p_uint) -> cython.void:
    width: cython.int = (layout.width > 30) + (layout.width > 55) + (layout.width > 110)
    evidence: cython.int = min(layout.full, 3) + 4 * min(layout.ragged, 2)
    row[LAYOUT] = 1 + layout.is_full + 2 * looks_wrapped(layout) + 4 * evidence
    lower: cython.int = 0
    if layout.breaks:
        lower = 1 + (layout.lower_starts > 0) + (2 * layout.lower_starts > layout.breaks)
    row[FLOW] = 1 + layout.is_finished + 2 * layout.is_prose + 4 * lower + 16 * width
