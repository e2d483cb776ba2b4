"""Walks through a paragraph's pieces and marks where its sentences end."""

import cython
from cython.cimports.wordclass._native.characters import CLOSING, OPENING, character
from cython.cimports.wordclass.language import shapes
from cython.cimports.wordclass.language.shapes import CLOSING_MARK, LINE_BREAK, NUMERAL, Piece
from cython.cimports.wordclass.language.usage import Usage
from cython.cimports.wordclass.language.word_roles import Rules
from cython.cimports.wordclass.sentences import abbreviations, rules
from cython.cimports.wordclass.sentences.lines import Lines, looks_wrapped
from cython.cimports.wordclass.sentences.marks import is_item_number, note_length
from cython.cimports.wordclass.sentences.rules import Decision, Gap

# Sets of shapes, as bits. Inside a line, no sentence ends between one of each.
_NOT_ENDING = cython.declare(
    cython.uint,
    ((1 << shapes.ELLIPSIS) - 1)
    & ~(1 << shapes.ADDRESS | 1 << shapes.DECORATION | 1 << shapes.EMOTICON),
)
_NOT_STARTING = cython.declare(
    cython.uint,
    1 << shapes.LOWERCASE
    | 1 << shapes.CASELESS
    | 1 << NUMERAL
    | 1 << shapes.SYMBOL
    | 1 << shapes.DASH
    | 1 << shapes.COMMA
    | 1 << shapes.FULL_STOP,
)


class SentenceFinder:
    """Uses the rules alone. A subclass may ``decide`` better where they are unsure."""

    usage: Usage

    def __init__(self, rules: Rules) -> None:
        self.rules, self._lines = rules, Lines()

    def decide(self, gap: cython.pointer[Gap]) -> cython.int:
        """Whether a sentence ends at a gap where the rules are unsure."""
        return bool(gap.decision == Decision.PROBABLY_ENDS)

    def mark(
        self, text: cython.p_uint, pieces: cython.pointer[Piece], count: cython.Py_ssize_t
    ) -> cython.int:
        """Set ``ends_sentence`` in a paragraph's pieces, which have empty ones on both sides."""
        self._lines.open(text, pieces.start, pieces[count - 1].end)
        gap = cython.declare(Gap)
        depth = cython.declare(cython.Py_ssize_t, 0)
        i: cython.Py_ssize_t = _skip_quoting(text, pieces, cython.address(depth)) - pieces
        gap.text, gap.first, gap.last = text, pieces + i, pieces + i
        gap.brackets = gap.in_quotes = gap.capitals = gap.item = gap.is_line_end = 0
        while i < count:
            piece: cython.pointer[Piece] = pieces + i
            i += 1
            goes_on: cython.uint = (_NOT_ENDING >> gap.last.shape) & (_NOT_STARTING >> piece.shape)
            if goes_on & (piece.spacing != LINE_BREAK):
                gap.last = piece
                continue
            if gap.last.shape >= shapes.ELLIPSIS and piece.spacing != LINE_BREAK:
                note: cython.int = note_length(text, piece)
                if note:
                    i += note - 1
                    continue
            gap.previous = piece - 1
            is_apart: cython.bint = False
            if piece.spacing == LINE_BREAK and piece != gap.first:
                old_depth: cython.Py_ssize_t = depth
                piece = _skip_quoting(text, piece, cython.address(depth))
                i = piece - pieces + 1
                is_apart = _holds_empty_line(gap.previous + 1, piece) or (
                    depth != old_depth and piece.shape not in (shapes.LOWERCASE, NUMERAL)
                )
                piece.spacing = LINE_BREAK
            if piece.shape == shapes.LONE_QUOTE:
                closes: cython.bint = gap.in_quotes or text[piece.start] != ord('"')
                if closes and piece[1].spacing == shapes.SPACED:
                    closes = not self._starts_line(piece)
                piece.shape = CLOSING_MARK if closes else shapes.OPENING_MARK
            gap.next = piece
            if is_apart or (piece != gap.first and self._ends_at(cython.address(gap))):
                _end_sentence(gap.last, gap.previous)
                is_careful: cython.bint = rules.is_cased(cython.address(gap)) and gap.capitals >= 0
                gap.capitals = gap.capitals + 1 if is_careful else -1
                if gap.is_line_end:  # the next line is a paragraph of its own
                    gap.capitals = 0
                gap.first, gap.last, gap.brackets = piece, piece, 0
            if piece.shape in (shapes.OPENING_MARK, CLOSING_MARK):
                _follow_nesting(cython.address(gap), piece)
            if piece.shape != CLOSING_MARK and (
                piece.shape != shapes.EMOTICON or gap.last.shape < shapes.ELLIPSIS
            ):
                gap.last = piece
        _end_sentence(gap.last, pieces + count - 1)
        return 0

    def _starts_line(self, piece: cython.pointer[Piece]) -> cython.int:
        """Whether it is first in a line, and no closing quote that was wrapped on its own."""
        if piece[-1].shape == shapes.NOTHING:
            return True
        if piece.spacing != LINE_BREAK:
            return False
        is_closed: cython.bint = piece[-1].spacing == shapes.JOINED and (
            piece[-1].shape == CLOSING_MARK
        )
        return is_closed or not self._lines.is_hard_wrap(piece[-1].end)

    def _ends_at(self, gap: cython.pointer[Gap]) -> cython.int:
        gap.is_line_end = False
        if gap.next.spacing == LINE_BREAK and gap.next.shape not in (
            CLOSING_MARK,
            shapes.COMMA,
        ):
            self._lines.describe(gap.previous.end, cython.address(gap.layout))
            gap.is_line_end = not rules.is_plainly_wrapped(self.rules, gap)
        reads_on: cython.bint = not gap.is_line_end or looks_wrapped(cython.address(gap.layout))
        if gap.last.shape >= shapes.FULL_STOP and reads_on and self._settles_dot(gap):
            return bool(gap.decision == Decision.ENDS)
        if gap.is_line_end:
            gap.decision = rules.decide_at_line_end(self.rules, gap)
        else:
            gap.decision = rules.decide_in_line(self.rules, gap)
        if gap.decision in (Decision.GOES_ON, Decision.ENDS):
            return bool(gap.decision == Decision.ENDS)
        return self.decide(gap)

    def _settles_dot(self, gap: cython.pointer[Gap]) -> cython.bint:
        """Make a sure decision, if the dot is not what the word lists make of it."""
        dot: cython.int = gap.last.shape
        gap.decision = Decision.GOES_ON
        if dot in (shapes.OTHER_STOP, shapes.TITLE_DOT):
            return False
        if is_item_number(self.rules, gap):
            return True
        if self.usage is None or not self.rules.abbreviations_listed:
            return False
        if dot >= shapes.INITIAL_DOT:
            gap.decision = Decision.ENDS
            return bool(abbreviations.ends_after_abbreviation(self.rules, self.usage, gap))
        if not abbreviations.is_unlisted_abbreviation(self.rules, self.usage, gap):
            return False
        gap.last.shape = shapes.ABBREVIATION_DOT
        return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _end_sentence(last: cython.pointer[Piece], end: cython.pointer[Piece]) -> cython.void:
    end.ends_sentence = True
    if shapes.NUMBERING_DOT <= last.shape <= shapes.ABBREVIATION_DOT:
        last.shape = shapes.FULL_STOP


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_quoting(
    text: cython.p_uint, piece: cython.pointer[Piece], depth: cython.pointer[cython.Py_ssize_t]
) -> cython.pointer[Piece]:
    """The first piece after the > marks of a quoted e-mail. ``depth`` counts its line's."""
    depth[0] = 0
    while text[piece.start] == text[piece.end - 1] == ord(">") and piece[1].shape != shapes.NOTHING:
        depth[0] += piece.end - piece.start
        piece += 1
        if piece.spacing == LINE_BREAK:
            depth[0] = 0
    return piece


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _holds_empty_line(marks: cython.pointer[Piece], word: cython.pointer[Piece]) -> cython.bint:
    """Whether some of the quoting marks before a word are on a line of their own."""
    while word != marks and word.spacing != LINE_BREAK:
        word -= 1
    return bool(word != marks)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_nesting(gap: cython.pointer[Gap], piece: cython.pointer[Piece]) -> cython.void:
    char: cython.Py_UCS4 = gap.text[piece.start]
    if char in '"“”„«»':
        gap.in_quotes = piece.shape == shapes.OPENING_MARK
    elif char not in "‘’" and character(char).flags & (OPENING | CLOSING):
        gap.brackets = max(0, gap.brackets + (1 if piece.shape == shapes.OPENING_MARK else -1))
