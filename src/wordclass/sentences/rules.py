"""Rules for where sentences of spaced text end.

They settle most gaps between tokens. At the rest they only lean one way, and a learnt model may
overrule them.
"""

import cython
from cython.cimports.wordclass.language.patterns import peek
from cython.cimports.wordclass.language.shapes import (
    CAPITALISED,
    CAPITALS,
    CASELESS,
    CLOSING_MARK,
    COMMA,
    CONTACT,
    DECORATION,
    ELLIPSIS,
    FACE,
    FULL_STOP,
    INITIAL_DOT,
    JOINED,
    MOMENT,
    NUMBERING_DOT,
    NUMERAL,
    OPENING_MARK,
    OTHER_STOP,
    SMALL,
    TITLE_DOT,
    Piece,
)
from cython.cimports.wordclass.language.word_roles import (
    CALENDAR,
    LAST_ITEM,
    LETTER_WORD,
    LINKING,
    OPENER,
    REPORTING,
    UNIT,
    Rules,
    roles_of,
)
from cython.cimports.wordclass.sentences.lines import Layout, looks_wrapped
from cython.cimports.wordclass.sentences.rules import (
    ENDS,
    GOES_ON,
    PROBABLY_ENDS,
    PROBABLY_GOES_ON,
    Gap,
    length_of,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has(
    rules: Rules, gap: cython.pointer[Gap], piece: cython.pointer[Piece], role: cython.uint
) -> cython.bint:
    return bool(roles_of(rules, gap.text + piece.start, length_of(piece), role))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle(to_end: cython.bint) -> cython.int:
    return cython.cast(cython.int, ENDS if to_end else GOES_ON)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lean(to_end: cython.bint) -> cython.int:
    return cython.cast(cython.int, PROBABLY_ENDS if to_end else PROBABLY_GOES_ON)


def in_line(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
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
    elif last != OPENING_MARK:
        verdict = _without_stop(rules, gap)
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _without_stop(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
    """Where a line break has been lost, no mark shows the end of a heading or a signature."""
    last: cython.int = gap.last.shape
    following: cython.int = gap.next.shape
    if following not in (CAPITALISED, CAPITALS):
        is_field: cython.bint = following in (MOMENT, CONTACT, DECORATION) and last != SMALL
        return _lean(False) if is_field or last in (CONTACT, DECORATION, FACE) else _settle(False)
    is_opener: cython.bint = _has(rules, gap, gap.next, OPENER)
    if _has(rules, gap, gap.next, CALENDAR) or (
        following == CAPITALS and last in (SMALL, CAPITALS, MOMENT, COMMA)
    ):
        return _settle(False)
    if last in (SMALL, CAPITALISED, COMMA) and not is_opener and gap.next - gap.first > 5:
        return _settle(False)
    if last == SMALL and _has(rules, gap, gap.last, LINKING):
        return _settle(False)
    return _lean(last == FACE and is_opener)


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
        is_opener: cython.bint = _has(rules, gap, gap.next, OPENER)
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
    is_closed: cython.bint = gap.previous.shape == CLOSING_MARK
    is_label: cython.bint = (
        before.shape == NUMERAL or length_of(before) == 1 or _is_roman(gap.text, before)
    )
    if stop == ELLIPSIS:
        return _lean(word.shape == CAPITALISED and length_of(word) > 1 and gap.last != gap.first)
    if stop != OTHER_STOP and not is_closed and before == gap.first and is_label:
        return _settle(False)
    if stop == NUMBERING_DOT and not is_closed and word.shape == NUMERAL:
        return _settle(False)
    if stop >= INITIAL_DOT:
        return _after_abbreviation(rules, gap, word)
    if stop == OTHER_STOP and is_closed and _is_reporting(rules, gap):
        return _settle(False)
    # After a short word, a dot may be that of an abbreviation which is not listed.
    is_plain: cython.bint = before.shape == SMALL and length_of(before) > 4 and not is_closed
    if word.shape == SMALL:
        is_cased: cython.bint = gap.first[gap.first.shape == OPENING_MARK].shape != SMALL
        is_short: cython.bint = stop == NUMBERING_DOT or (
            before[-1].shape == NUMERAL and _has(rules, gap, before, UNIT)
        )
        is_ordinal: cython.bint = (
            rules.ordinal_dot and stop == FULL_STOP and before.shape == NUMERAL
        )
        if is_cased and (is_short or is_ordinal or (is_closed and stop == OTHER_STOP)):
            return _settle(False)
        return _lean(is_plain or (not is_closed and (stop == OTHER_STOP or not is_cased)))
    if gap.next.shape == CAPITALISED and gap.brackets == 0 and not is_closed:
        # Where abbreviations are listed, a short word or a number will do too.
        is_known: cython.bint = (
            rules.abbreviations_listed and before.shape in (SMALL, NUMERAL) and stop == FULL_STOP
        )
        if is_plain or (is_known and length_of(before) > 1) or _has(rules, gap, word, OPENER):
            return _settle(True)
    return _lean(True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_roman(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.bint:
    """Whether this is a small Roman number, like IV or xii."""
    i: cython.Py_ssize_t = piece.start
    while peek(text, i, piece.end) in "IVXivx":
        i += 1
    return bool(i == piece.end and piece.shape in (SMALL, CAPITALS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_abbreviation(
    rules: Rules, gap: cython.pointer[Gap], word: cython.pointer[Piece]
) -> cython.int:
    if word.shape != CAPITALISED or word[1].shape == INITIAL_DOT:
        return _lean(False)
    if length_of(word) > 1 and gap.brackets == 0 and _has(rules, gap, gap.last - 1, LAST_ITEM):
        return _settle(True)
    is_opener: cython.bint = _has(rules, gap, word, OPENER)
    is_word: cython.bint = (
        gap.last.shape == INITIAL_DOT
        and _has(rules, gap, gap.last - 1, LETTER_WORD)
        and gap.last[-2].shape == SMALL
    )
    if is_word or (is_opener and word[1].shape == SMALL and gap.brackets == 0):
        return _settle(gap.last - 1 != gap.first)
    return _lean(is_opener)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_reporting(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether something like "Ms Li asked." follows a quotation."""
    word: cython.pointer[Piece] = gap.next
    while word < gap.next + 3 and word.shape in (CAPITALISED, TITLE_DOT):
        word += 1
    is_quoting: cython.bint = (
        word.shape == SMALL and word[1 + (word[1].shape == COMMA)].shape == OPENING_MARK
    )
    return bool(not is_quoting and _has(rules, gap, word, REPORTING))


def is_plainly_wrapped(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Headlines may happen to be of one length, but they do not read on from line to line."""
    layout: cython.pointer[Layout] = cython.address(gap.layout)
    if not layout.is_full or layout.ragged > 0 or layout.width < 30:
        return False
    if gap.last.shape == SMALL and _has(rules, gap, gap.last, LINKING):
        return True
    if layout.is_exact and layout.full >= 2 and (layout.is_finished or layout.lower_starts):
        return bool(layout.is_prose or layout.full >= 4)
    reads_on: cython.bint = 2 * layout.lower_starts >= layout.breaks >= 2
    return bool(reads_on and layout.width >= 50 and looks_wrapped(layout))


def at_line_end(rules: Rules, gap: cython.pointer[Gap]) -> cython.int:
    layout: cython.pointer[Layout] = cython.address(gap.layout)
    last: cython.int = gap.last.shape
    starts_lower: cython.bint = gap.next.shape == SMALL
    if looks_wrapped(layout) and (starts_lower or layout.lower_starts or layout.is_finished):
        verdict: cython.int = in_line(rules, gap)
        return verdict if last == TITLE_DOT or verdict == ENDS else _lean(verdict == PROBABLY_ENDS)
    if last in (FULL_STOP, OTHER_STOP):
        if gap.previous.shape != CLOSING_MARK and not layout.is_full:
            return _settle(True)
        return _lean(True)
    is_linked: cython.bint = last == SMALL and _has(rules, gap, gap.last, LINKING)
    if last == TITLE_DOT or (starts_lower and (is_linked or last == COMMA)):
        return _lean(False)
    if (
        layout.ragged >= 2 + layout.is_prose
        and not layout.is_full
        and not (starts_lower and layout.is_finished)
    ):
        return _settle(True)
    if layout.ragged >= 2:
        return _lean(True)
    runs_on: cython.bint = starts_lower and (layout.is_finished or gap.first.shape != SMALL)
    return _lean(not (is_linked or runs_on))
