"""The perceptron that decides whether a sentence ends, at gaps where the rules are unsure."""

import cython
from cython.cimports.wordclass.language import shapes
from cython.cimports.wordclass.language.shapes import Piece
from cython.cimports.wordclass.language.word_roles import Rules, hash_word
from cython.cimports.wordclass.perceptron.gaps import GapWeights
from cython.cimports.wordclass.sentences.finder import SentenceFinder
from cython.cimports.wordclass.sentences.lines import Layout
from cython.cimports.wordclass.sentences.model import GapKind, GapRow, PieceValues
from cython.cimports.wordclass.sentences.rules import Decision, Gap, length_of

from wordclass.section import Section

# The rules' guess adds this to a score, so that it decides where the corpus taught nothing.
_PRIOR = cython.declare(cython.int, 80)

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
class LearntSentenceFinder(SentenceFinder):  # type: ignore[misc]
    _weights: GapWeights

    def __init__(self, rules: Rules, weights: GapWeights) -> None:
        SentenceFinder.__init__(self, rules)
        self._weights = weights

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decide(self, gap: cython.pointer[Gap]) -> cython.int:
        row = cython.declare(GapRow)
        describe_gap(gap, cython.address(row))
        prior: cython.int = _PRIOR if gap.decision == Decision.PROBABLY_ENDS else -_PRIOR
        score: cython.int = self._weights.score(cython.cast(cython.p_uint, cython.address(row)))
        return bool(score + prior > 0)


def describe_gap(gap: cython.pointer[Gap], row: cython.pointer[GapRow]) -> cython.void:
    """Fill ``row`` with the values of ``ATTRIBUTES``."""
    row.label, row.kind, row.decision = 0, _kind_of(gap), gap.decision
    length: cython.Py_ssize_t = gap.next - gap.first
    row.length = length if length < 5 else 5 + (length > 7) + (length > 12)
    row.nesting = (
        4 * (gap.previous.shape == shapes.CLOSING_MARK) + 2 * (gap.brackets > 0) + gap.in_quotes
    )
    row.layout = row.flow = 0
    if gap.is_line_end:
        _describe_layout(cython.address(gap.layout), row)
    _describe_piece(gap.text, gap.first, cython.address(row.first))
    _describe_piece(gap.text, gap.last - 1, cython.address(row.before))
    _describe_piece(gap.text, gap.last, cython.address(row.last))
    _describe_piece(gap.text, gap.next, cython.address(row.next))
    _describe_piece(gap.text, gap.next + 1, cython.address(row.after))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(gap: cython.pointer[Gap]) -> GapKind:
    stop: cython.int = gap.last.shape
    if stop < shapes.ELLIPSIS:
        return GapKind.BARE_LINE_END if gap.is_line_end else GapKind.NO_STOP
    if gap.next.spacing == shapes.JOINED:
        return GapKind.NO_SPACE
    if stop == shapes.ELLIPSIS:
        return GapKind.AFTER_ELLIPSIS
    return GapKind.AFTER_STOP if stop < shapes.INITIAL_DOT else GapKind.AFTER_ABBREVIATION


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_piece(
    text: cython.p_uint, piece: cython.pointer[Piece], values: cython.pointer[PieceValues]
) -> cython.void:
    values.word = values.shape = piece.shape
    if not shapes.NUMERAL <= piece.shape <= shapes.HANDLE:
        values.word = hash_word(text + piece.start, min(length_of(piece), 20))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_layout(layout: cython.pointer[Layout], row: cython.pointer[GapRow]) -> cython.void:
    width: cython.int = (layout.width > 30) + (layout.width > 57) + (layout.width > 82)
    evidence: cython.int = min(layout.full, 3) + 4 * min(layout.ragged, 2)
    row.layout = 1 + layout.is_full + 2 * layout.is_exact + 4 * evidence
    lower: cython.int = 0
    if layout.breaks:
        lower = 1 + (layout.lower_starts > 0) + (2 * layout.lower_starts > layout.breaks)
    row.flow = 1 + layout.is_finished + 2 * layout.is_prose + 4 * lower + 16 * width
