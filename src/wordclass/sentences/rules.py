"""Rules for where sentences end, among the pieces of the rule tokenizer.

They are sure at most gaps. At the rest they say what is probable, and a sentence model, if there is
one, has the last word.
"""

import cython
from cython.cimports.wordclass.language import shapes, word_roles
from cython.cimports.wordclass.language.patterns import peek
from cython.cimports.wordclass.language.shapes import CAPITALISED, LOWERCASE, OTHER_STOP, Piece
from cython.cimports.wordclass.language.word_roles import LINKING, OPENER, Rules
from cython.cimports.wordclass.sentences.lines import Layout, looks_wrapped
from cython.cimports.wordclass.sentences.rules import Decision, Gap, has_role, is_cased, length_of


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_linked(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether the gap follows a word like "of", which hardly ever ends a sentence."""
    return bool(gap.last.shape == LOWERCASE and has_role(rules, gap, gap.last, LINKING))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _probably(ends: cython.bint) -> Decision:
    return Decision.PROBABLY_ENDS if ends else Decision.PROBABLY_GOES_ON


def decide_in_line(rules: Rules, gap: cython.pointer[Gap]) -> Decision:
    last: cython.int = gap.last.shape
    following: cython.int = gap.next.shape
    if following >= shapes.EMOTICON or last == shapes.TITLE_DOT:
        return Decision.GOES_ON
    if gap.next.spacing == shapes.JOINED:
        is_run_on: cython.bint = (
            shapes.ELLIPSIS <= last <= OTHER_STOP and following <= shapes.CASELESS
        )
        return _without_space(rules, gap) if is_run_on else Decision.GOES_ON
    if last >= shapes.ELLIPSIS:
        return _after_stop(rules, gap)
    return Decision.GOES_ON if last == shapes.OPENING_MARK else _without_stop(rules, gap)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _without_stop(rules: Rules, gap: cython.pointer[Gap]) -> Decision:
    """Where a line break has been lost, no mark shows the end of a heading or a signature."""
    last: cython.int = gap.last.shape
    following: cython.int = gap.next.shape
    if following not in (CAPITALISED, shapes.UPPERCASE):
        if last in (shapes.ADDRESS, shapes.DECORATION, shapes.EMOTICON):
            return Decision.PROBABLY_GOES_ON
        is_field: cython.bint = following in (shapes.DATE_TIME, shapes.ADDRESS, shapes.DECORATION)
        return Decision.PROBABLY_GOES_ON if is_field and last != LOWERCASE else Decision.GOES_ON
    is_opener: cython.bint = has_role(rules, gap, gap.next, OPENER)
    is_acronym: cython.bint = following == shapes.UPPERCASE
    if is_acronym and last in (LOWERCASE, shapes.UPPERCASE, shapes.DATE_TIME, shapes.COMMA):
        return Decision.GOES_ON
    is_long: cython.bint = gap.next - gap.first > 5
    if last in (LOWERCASE, CAPITALISED, shapes.COMMA) and is_long and not is_opener:
        return Decision.GOES_ON
    if has_role(rules, gap, gap.next, word_roles.CALENDAR) or _is_linked(rules, gap):
        return Decision.GOES_ON
    return _probably(last == shapes.EMOTICON and is_opener)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _without_space(rules: Rules, gap: cython.pointer[Gap]) -> Decision:
    if gap.last.spacing != shapes.JOINED or gap.last == gap.first:
        return Decision.GOES_ON
    if gap.last.shape == OTHER_STOP:
        if gap.next.shape == LOWERCASE:
            return _probably(gap.first.shape == LOWERCASE)
        return Decision.ENDS if gap.next.shape == CAPITALISED else Decision.PROBABLY_ENDS
    if gap.last.shape == shapes.ELLIPSIS:
        return Decision.PROBABLY_GOES_ON
    is_opener: cython.bint = has_role(rules, gap, gap.next, OPENER)
    after_word: cython.bint = gap.last[-1].shape == LOWERCASE and length_of(gap.last - 1) > 1
    return _probably(gap.next.shape == CAPITALISED and (is_opener or after_word))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_stop(rules: Rules, gap: cython.pointer[Gap]) -> Decision:
    stop: cython.int = gap.last.shape
    before: cython.pointer[Piece] = gap.last - 1
    word: cython.pointer[Piece] = gap.next + (gap.next.shape == shapes.OPENING_MARK)
    is_closed: cython.bint = gap.previous.shape == shapes.CLOSING_MARK
    is_label: cython.bint = (
        before.shape == shapes.NUMERAL or length_of(before) == 1 or _is_roman(gap.text, before)
    )
    if stop == shapes.ELLIPSIS:
        return _probably(
            word.shape == CAPITALISED and length_of(word) > 1 and gap.last != gap.first
        )
    if stop != OTHER_STOP and not is_closed and before == gap.first and is_label:
        return Decision.GOES_ON
    if stop == shapes.NUMBERING_DOT and not is_closed and word.shape == shapes.NUMERAL:
        return Decision.GOES_ON
    if stop >= shapes.INITIAL_DOT:
        return _after_abbreviation(rules, gap, word)
    if stop == OTHER_STOP and is_closed and _is_reporting(rules, gap):
        return Decision.GOES_ON
    # After a short word, a dot may be that of an abbreviation which is not listed.
    is_plain: cython.bint = before.shape == LOWERCASE and length_of(before) > 4 and not is_closed
    if word.shape == LOWERCASE:
        is_short: cython.bint = stop == shapes.NUMBERING_DOT or (
            before[-1].shape == shapes.NUMERAL and has_role(rules, gap, before, word_roles.UNIT)
        )
        is_ordinal: cython.bint = (
            rules.ordinal_dot and stop == shapes.FULL_STOP and before.shape == shapes.NUMERAL
        )
        is_cry: cython.bint = stop == OTHER_STOP and (is_closed or _is_cry(rules, gap))
        if is_cased(gap) and (is_short or is_ordinal or is_cry):
            return Decision.GOES_ON
        return _probably(is_plain or (not is_closed and (stop == OTHER_STOP or not is_cased(gap))))
    if gap.next.shape == CAPITALISED and gap.brackets == 0 and not is_closed:
        # Where abbreviations are listed, a short word or a number will do too.
        is_known: cython.bint = (
            rules.abbreviations_listed
            and before.shape in (LOWERCASE, shapes.NUMERAL)
            and stop == shapes.FULL_STOP
        )
        if is_plain or (is_known and length_of(before) > 1) or has_role(rules, gap, word, OPENER):
            return Decision.ENDS
    return Decision.PROBABLY_ENDS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_cry(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether a small letter after ! or ? is meant, as in "Alas! it is so" and "but, oh! why"."""
    if length_of(gap.last) > 1 or gap.last.spacing != shapes.JOINED or gap.next.shape != LOWERCASE:
        return False
    if has_role(rules, gap, gap.next, word_roles.LETTER_WORD):
        return False
    is_speech: cython.bint = gap.in_quotes or peek(gap.text, gap.first.start, gap.first.end) in "'‘"
    if is_speech or has_role(rules, gap, gap.next, word_roles.REPORTING):
        return True
    is_short: cython.bint = gap.last - gap.first == 1 or gap.last[-2].shape in (
        shapes.COMMA,
        shapes.DASH,
        shapes.OPENING_MARK,
    )
    return bool((is_short or gap.capitals > 1) and gap.text[gap.last.start] == ord("!"))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_roman(text: cython.p_uint, piece: cython.pointer[Piece]) -> cython.bint:
    """Whether this is a small Roman number, like IV or xii."""
    i: cython.Py_ssize_t = piece.start
    while peek(text, i, piece.end) in "IVXivx":
        i += 1
    return bool(i == piece.end and piece.shape in (LOWERCASE, shapes.UPPERCASE))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_abbreviation(
    rules: Rules, gap: cython.pointer[Gap], word: cython.pointer[Piece]
) -> Decision:
    if word.shape != CAPITALISED or word[1].shape == shapes.INITIAL_DOT:
        return Decision.PROBABLY_GOES_ON
    is_last_item: cython.bint = has_role(rules, gap, gap.last - 1, word_roles.LAST_ITEM)
    if is_last_item and length_of(word) > 1 and gap.brackets == 0:
        return Decision.ENDS
    is_opener: cython.bint = has_role(rules, gap, word, OPENER)
    is_word: cython.bint = (
        gap.last.shape == shapes.INITIAL_DOT
        and has_role(rules, gap, gap.last - 1, word_roles.LETTER_WORD)
        and gap.last[-2].shape == LOWERCASE
    )
    if is_word or (is_opener and word[1].shape == LOWERCASE and gap.brackets == 0):
        return Decision.GOES_ON if gap.last - 1 == gap.first else Decision.ENDS
    return _probably(is_opener)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_reporting(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether something like "Ms Li asked." follows a quotation."""
    word: cython.pointer[Piece] = gap.next
    while word < gap.next + 3 and word.shape in (CAPITALISED, shapes.TITLE_DOT):
        word += 1
    is_quoting: cython.bint = (
        word.shape == LOWERCASE
        and word[1 + (word[1].shape == shapes.COMMA)].shape == shapes.OPENING_MARK
    )
    return bool(not is_quoting and has_role(rules, gap, word, word_roles.REPORTING))


def is_plainly_wrapped(rules: Rules, gap: cython.pointer[Gap]) -> cython.bint:
    """Headlines may happen to be of one length, but they do not read on from line to line."""
    layout: cython.pointer[Layout] = cython.address(gap.layout)
    if layout.runs_on:
        return True
    if not layout.is_full or layout.ragged > 0 or layout.width < 30:
        return False
    if _is_linked(rules, gap):
        return True
    if layout.is_exact and layout.full >= 2 and (layout.is_finished or layout.lower_starts):
        return bool(layout.is_prose or layout.full >= 4)
    reads_on: cython.bint = 2 * layout.lower_starts >= layout.breaks >= 2
    return bool(reads_on and layout.width >= 50 and looks_wrapped(layout))


def decide_at_line_end(rules: Rules, gap: cython.pointer[Gap]) -> Decision:
    layout: cython.pointer[Layout] = cython.address(gap.layout)
    last: cython.int = gap.last.shape
    starts_lower: cython.bint = gap.next.shape == LOWERCASE
    if looks_wrapped(layout) and (starts_lower or layout.lower_starts or layout.is_finished):
        decision: Decision = decide_in_line(rules, gap)
        is_even: cython.bint = layout.is_finished and layout.full and layout.ragged == 0
        is_sure: cython.bint = last in (shapes.TITLE_DOT, OTHER_STOP) or (
            is_even and layout.width >= 50
        )
        if decision == Decision.GOES_ON and not is_sure:
            return Decision.PROBABLY_GOES_ON  # the wrapping may be an illusion
        return decision
    if last in (shapes.FULL_STOP, OTHER_STOP):
        if gap.previous.shape != shapes.CLOSING_MARK and not layout.is_full:
            return Decision.ENDS
        return Decision.PROBABLY_ENDS
    is_linked: cython.bint = _is_linked(rules, gap)
    if last == shapes.TITLE_DOT or (starts_lower and (is_linked or last == shapes.COMMA)):
        return Decision.PROBABLY_GOES_ON
    if (
        layout.ragged >= 2 + layout.is_prose
        and not layout.is_full
        and not (starts_lower and layout.is_finished)
    ):
        return Decision.ENDS
    if layout.ragged >= 2:
        return Decision.PROBABLY_ENDS
    runs_on: cython.bint = starts_lower and (layout.is_finished or gap.first.shape != LOWERCASE)
    return _probably(not (is_linked or runs_on))
