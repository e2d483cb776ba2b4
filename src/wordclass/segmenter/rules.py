"""The gaps in unspaced text that need no model, and the kind of each character.

Gap ``i`` lies before character ``i``. Rules cut at white space and plain punctuation, and keep
Latin words, numbers, addresses and emoji whole. Whether 1998年 is one word is left to the model.
"""

import cython
from cython.cimports.wordclass._native.characters import (
    CLOSING,
    DIGIT,
    EXTENDS,
    HAN,
    NUMERIC,
    OPENING,
    OTHER,
    PICTOGRAPH,
    SPACE,
    TERMINAL,
    UNSPACED,
    Character,
    character,
)
from cython.cimports.wordclass.language.patterns import (
    count_digits,
    date_length,
    email_length,
    emoji_length,
    grapheme_length,
    is_alphanumeric,
    is_digit,
    number_length,
    peek,
    phone_length,
    time_length,
    url_length,
)
from cython.cimports.wordclass.segmenter.rules import (
    BLANK,
    END,
    FIGURE,
    LETTERS,
    NUMERAL,
    RULED,
    SIGN,
    SPACED,
    STOP,
    YEAR,
)

_NOT_SIMPLE = cython.declare(cython.int, 0xFF)
_SIMPLE_KINDS = cython.declare(cython.uchar[0x10000])  # type: ignore[misc, valid-type]


def rule_gaps(
    text: cython.p_uint, length: cython.Py_ssize_t, scores: cython.p_int, kinds: cython.p_uchar
) -> cython.void:
    """Set each character's kind, and ``length + 1`` scores: ±RULED, or 0 for an open gap."""
    after: cython.int = RULED  # what the last piece makes of the gap after it
    i: cython.Py_ssize_t = 0
    while i < length:
        kind: cython.int = _SIMPLE_KINDS[min(text[i], cython.cast(cython.uint, 0xFFFF))]
        if kind != _NOT_SIMPLE:
            # No branch tells punctuation from letters: it would often be mispredicted.
            ruling: cython.int = RULED * (kind <= STOP)
            kinds[i], scores[i], after = kind, after | ruling, ruling
            i += 1
        else:
            extends: cython.bint = character(text[i]).flags & EXTENDS and i > 0
            scores[i] = -RULED if extends and kinds[i - 1] != BLANK else after
            i += _rule_piece(text + i, length - i, scores + i, kinds + i)
            after = scores[i]
    scores[length] = RULED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rule_piece(
    text: cython.p_uint, length: cython.Py_ssize_t, scores: cython.p_int, kinds: cython.p_uchar
) -> cython.Py_ssize_t:
    """Join what cannot be divided at the start of the text, and return its length."""
    kind: cython.int = _kind_of(peek(text, 0, length))
    size: cython.Py_ssize_t = emoji_length(text, length)
    if size == 0 and kind in (FIGURE, SPACED):
        size = email_length(text, length) or url_length(text, length, True)
    stands_alone: cython.bint = size > 0 or kind <= STOP
    if size == 0 and kind in (FIGURE, SPACED):
        size = _word_length(text, length)
    elif size == 0:
        size = max(grapheme_length(text, length), 1)
    is_year: cython.bint = size == count_digits(text, 0, length, 4) == 4 and (
        text[0] == ord("1") or (text[0] == ord("2") and text[1] == ord("0"))
    )
    i: cython.Py_ssize_t
    for i in range(size):
        kinds[i] = min(kind, STOP) if stands_alone else _kind_of(peek(text, i, length))
        if is_year and kinds[i] == FIGURE:
            kinds[i] = YEAR
        scores[i + 1] = -RULED
    scores[size] = 0
    if stands_alone:
        scores[0] = scores[size] = RULED
    return size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(char: cython.Py_UCS4) -> cython.int:
    properties: cython.pointer[Character] = character(char)
    kind: cython.int = SIGN
    if properties.kind == SPACE:
        kind = BLANK
    elif properties.kind == DIGIT:
        kind = FIGURE
    elif properties.script == HAN and properties.flags & NUMERIC:
        kind = NUMERAL
    elif is_alphanumeric(char):
        kind = LETTERS + properties.script % 24 if properties.flags & UNSPACED else SPACED
    elif properties.flags & TERMINAL and char != ".":
        kind = END
    elif (
        char in '，、；：,;"$¥￥£€'
        or properties.flags & (OPENING | CLOSING)
        or (properties.kind == OTHER and not properties.flags & EXTENDS)
    ):
        kind = STOP
    return kind


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """A number like 6.8% or 9:30, or a word like crème, 5G, COVID-19, Node.js or C++."""
    end: cython.Py_ssize_t = 0
    if is_digit(text[0]):
        end = max(
            number_length(text, length),
            date_length(text, length),
            time_length(text, length),
            phone_length(text, length),
        )
        if peek(text, end, length) in "%‰":
            return end + 1
    has_letter: cython.bint = False
    while True:
        if _is_spaced(peek(text, end, length)):
            has_letter |= not is_digit(text[end])
        elif not (
            has_letter
            and peek(text, end, length) in "-_.&'’"
            and _is_spaced(peek(text, end + 1, length))
        ):
            break
        end += 1
    if has_letter and peek(text, end, length) == peek(text, end + 1, length) == "+":
        return end + 2
    return end + (has_letter and end == 1 and peek(text, end, length) == "#")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_spaced(char: cython.Py_UCS4) -> cython.bint:
    return _kind_of(char) in (FIGURE, SPACED)


@cython.cfunc
def _tabulate_simple_kinds() -> cython.void:
    """Characters that start no longer piece, unless a mark follows, are settled by a table."""
    code: cython.int
    for code in range(0x10000):
        kind: cython.int = _kind_of(cython.cast(cython.Py_UCS4, code))
        is_simple: cython.bint = (kind <= STOP or kind >= NUMERAL) and kind != SPACED
        is_simple &= not character(code).flags & (EXTENDS | PICTOGRAPH) and code < 0xFFFF
        _SIMPLE_KINDS[code] = kind if is_simple else _NOT_SIMPLE


_tabulate_simple_kinds()
