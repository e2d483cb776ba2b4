"""Rules for where sentences of spaced text end.

They settle most gaps between tokens. At the rest they only lean one way, and a learnt model may
overrule them.
"""

import cython
from cython.cimports.wordclass.core.characters import CLOSING, OPENING, character
from cython.cimports.wordclass.text.lines import Layout, Lines, looks_wrapped
from cython.cimports.wordclass.text.rules import LINKING, OPENER, Rules
from cython.cimports.wordclass.text.sentences import (
    ENDS,
    GOES_ON,
    PROBABLY_ENDS,
    PROBABLY_GOES_ON,
    Gap,
    length_of,
)
from cython.cimports.wordclass.text.shapes import (
    ABBREVIATION_DOT,
    CAPITALISED,
    CAPITALS,
    CASELESS,
    CLOSING_MARK,
    COLON,
    COMMA,
    CONTACT,
    DASH,
    DECORATION,
    ELLIPSIS,
    FACE,
    FULL_STOP,
    INITIAL_DOT,
    JOINED,
    LINE_BREAK,
    LONE_QUOTE,
    MOMENT,
    NUMBERING_DOT,
    NUMERAL,
    OPENING_MARK,
    OTHER_STOP,
    SMALL,
    TITLE_DOT,
    Piece,
)


class SentenceFinder:
    def __init__(self, rules: Rules) -> None:
        self.rules, self._lines = rules, Lines()

    def decide(self, gap: cython.pointer[Gap]) -> cython.int:
        """Whether a sentence ends at a gap where the rules are unsure."""
        return bool(gap.verdict == PROBABLY_ENDS)

    def mark(
        self, text: cython.p_uint, pieces: cython.pointer[Piece], count: cython.Py_ssize_t
    ) -> cython.int:
        """Set ``ends_sentence`` in a paragraph's pieces, which have empty ones on both sides."""
        self._lines.open(text, pieces.start, pieces[count - 1].end)
        gap = cython.declare(Gap)
        gap.text, gap.first, gap.last = text, pieces, pieces
        gap.brackets, gap.is_quoted = 0, False
        i: cython.Py_ssize_t = 0
        while i < count:
            piece: cython.pointer[Piece] = pieces + i
            i += 1
            if piece.shape == SMALL and piece.gap != LINE_BREAK and gap.last.shape <= CAPITALS:
                gap.last = piece
                continue
            citation: cython.int = _citation_length(text, piece)
            if citation and gap.last.shape >= ELLIPSIS and piece.gap != LINE_BREAK:
                i += citation - 1
                continue
            if piece.shape == LONE_QUOTE:
                piece.shape = CLOSING_MARK if gap.is_quoted else OPENING_MARK
            gap.next = piece
            if i > 1 and self._ends_at(cython.address(gap)):
                _end_sentence(gap.last, piece - 1)
                gap.first, gap.last, gap.brackets = piece, piece, 0
            if piece.shape in (OPENING_MARK, CLOSING_MARK):
                _follow_nesting(cython.address(gap), piece)
            if piece.shape != CLOSING_MARK and (piece.shape != FACE or gap.last.shape < ELLIPSIS):
                gap.last = piece
        _end_sentence(gap.last, pieces + count - 1)
        return 0

    def _ends_at(self, gap: cython.pointer[Gap]) -> cython.int:
        gap.is_line_end = False
        if gap.next.gap == LINE_BREAK and gap.next.shape not in (CLOSING_MARK, COMMA):
            self._lines.describe(gap.next[-1].end, cython.address(gap.layout))
            gap.is_line_end = not _is_plainly_wrapped(cython.address(gap.layout))
        if gap.is_line_end:
            gap.verdict = _at_line_end(self.rules, gap)
        else:
            gap.verdict = _in_line(self.rules, gap)
        if gap.verdict in (GOES_ON, ENDS):
            return bool(gap.verdict == ENDS)
        return self.decide(gap)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _end_sentence(last: cython.pointer[Piece], end: cython.pointer[Piece]) -> cython.void:
    end.ends_sentence = True
    if NUMBERING_DOT <= last.shape <= ABBREVIATION_DOT:
        last.shape = FULL_STOP


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_nesting(gap: cython.pointer[Gap], piece: cython.pointer[Piece]) -> cython.void:
    char: cython.Py_UCS4 = gap.text[piece.start]
    if char in '"“”„«»':
        gap.is_quoted = piece.shape == OPENING_MARK
    elif char not in "‘’" and character(char).flags & (OPENING | CLOSING):
        gap.brackets = max(0, gap.brackets + (1 if piece.shape == OPENING_MARK else -1))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _citation_length(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.int:
    """The number of pieces in a mark like [3] or [3, 7], which stays with the stop before it."""
    if piece.shape != OPENING_MARK or text[piece.start] != 0x5B:
        return 0
    i: cython.int = 1
    while i < 16 and piece[i].shape == NUMERAL and piece[i + 1].shape in (COMMA, DASH):
        i += 2
    return i + 2 if piece[i].shape == NUMERAL and piece[i + 1].shape == CLOSING_MARK else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _roles(rules: Rules, gap: cython.pointer[Gap], piece: cython.pointer[Piece]) -> cython.uint:
    return cython.cast(cython.uint, rules.roles(gap.text + piece.start, length_of(piece)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lean(to_end: cython.bint) -> cython.int:
    return cython.cast(cython.int, PROBABLY_ENDS if to_end else PROBABLY_GOES_ON)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _in_line(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
    last: cython.int = gap.last.shape
    following: cython.int = gap.next.shape
    verdict: cython.int = GOES_ON
    if following >= FACE or last == TITLE_DOT:
        return verdict
    if gap.next.gap == JOINED:
        if ELLIPSIS <= last <= OTHER_STOP and following <= CASELESS:
            verdict = _without_space(rules, gap)
    elif last >= ELLIPSIS:
        verdict = _after_stop(rules, gap)
    elif last != OPENING_MARK and (
        following in (CAPITALISED, MOMENT, CONTACT, DECORATION)
        or last in (MOMENT, CONTACT, DECORATION, FACE, COLON)
        or (following == CAPITALS and last != CAPITALS)
    ):
        # Where a line break has been lost, nothing else marks the end of a heading or greeting.
        verdict = _lean(
            last == FACE and following == CAPITALISED and _roles(rules, gap, gap.next) & OPENER
        )
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _without_space(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
    verdict: cython.int = GOES_ON
    if gap.last.gap != JOINED or gap.last == gap.first:
        return verdict
    if gap.last.shape == OTHER_STOP:
        if gap.next.shape == SMALL:
            return _lean(gap.first.shape == SMALL)
        verdict = ENDS if gap.next.shape == CAPITALISED else PROBABLY_ENDS
    elif gap.last.shape == ELLIPSIS:
        verdict = PROBABLY_GOES_ON
    else:
        is_opener: cython.bint = _roles(rules, gap, gap.next) & OPENER
        after_word: cython.bint = gap.last[-1].shape == SMALL and length_of(gap.last - 1) > 1
        verdict = _lean(gap.next.shape == CAPITALISED and (is_opener or after_word))
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_stop(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
    stop: cython.int = gap.last.shape
    before: cython.pointer[Piece] = gap.last - 1
    word: cython.pointer[Piece] = gap.next + (gap.next.shape == OPENING_MARK)
    is_closed: cython.bint = gap.next[-1].shape == CLOSING_MARK
    verdict: cython.int = GOES_ON
    if stop == NUMBERING_DOT and word.shape == NUMERAL and not is_closed:
        return verdict
    if stop >= INITIAL_DOT:
        is_name: cython.bint = word.shape != CAPITALISED or word[1].shape == INITIAL_DOT
        return _lean(not is_name and _roles(rules, gap, word) & OPENER)
    if stop == ELLIPSIS:
        return _lean(word.shape == CAPITALISED and length_of(word) > 1 and gap.last != gap.first)
    is_label: cython.bint = before.shape == NUMERAL or length_of(before) == 1
    if stop != OTHER_STOP and before == gap.first and is_label and not is_closed:
        return verdict
    if word.shape == SMALL:
        # After a short word, a dot may be that of an abbreviation which is not listed.
        is_long: cython.bint = before.shape == SMALL and length_of(before) > 4
        return _lean(not is_closed and (gap.first.shape == SMALL or is_long or stop == OTHER_STOP))
    is_plain: cython.bint = (
        before.shape == SMALL and length_of(before) > 4 and gap.next.shape == CAPITALISED
    )
    return ENDS if is_plain and not is_closed and gap.brackets == 0 else PROBABLY_ENDS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_plainly_wrapped(layout: cython.pointer[Layout]) -> cython.bint:
    """Headlines may happen to be of one length, but they do not start with small letters."""
    if not looks_wrapped(layout) or layout.ragged > 0 or layout.width < 50:
        return False
    return bool(layout.full >= 2 and 2 * layout.lower_starts >= layout.breaks)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _at_line_end(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
    layout: cython.pointer[Layout] = cython.address(gap.layout)
    last: cython.int = gap.last.shape
    starts_lower: cython.bint = gap.next.shape == SMALL
    if looks_wrapped(layout) and (starts_lower or layout.lower_starts or layout.is_finished):
        verdict: cython.int = _in_line(rules, gap)
        return verdict if last == TITLE_DOT or verdict == ENDS else _lean(verdict == PROBABLY_ENDS)
    if last in (FULL_STOP, OTHER_STOP):
        if gap.next[-1].shape != CLOSING_MARK and not layout.is_full:
            return cython.cast(cython.int, ENDS)
        return _lean(True)
    is_linked: cython.bint = last == SMALL and _roles(rules, gap, gap.last) & LINKING
    if last == TITLE_DOT or (starts_lower and (is_linked or last == COMMA)):
        return _lean(False)
    if layout.ragged >= 2:
        return _lean(True)
    runs_on: cython.bint = starts_lower and (layout.is_finished or gap.first.shape != SMALL)
    return _lean(not (is_linked or runs_on))
