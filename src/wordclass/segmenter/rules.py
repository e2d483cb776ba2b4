"""The gaps that the segmenter decides without its model, and the kind of each character.

Gap ``i`` lies before character ``i``. Rules cut at white space and plain punctuation, and keep
Latin words, numbers, addresses, emoji and emoticons whole. The model decides on 1998年.
"""

import cython
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import Character, character
from cython.cimports.wordclass.language import patterns
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, peek
from cython.cimports.wordclass.segmenter import rules
from cython.cimports.wordclass.segmenter.rules import FIGURE, FORCED, SEPARATOR, WORD_LETTER

_NOT_SIMPLE = cython.declare(cython.int, 0xFF)
# Each kind's complement, so that the pages of rare characters hold zeros and take no memory.
_SIMPLE_KINDS = cython.declare(cython.uchar[0x110000])  # type: ignore[misc, valid-type]


def apply_rules(
    text: cython.p_uint,
    length: cython.Py_ssize_t,
    scores: cython.p_int,
    kinds: cython.p_uchar,
    joins_faces: cython.bint,
) -> cython.void:
    """Set each character's kind, and ``length + 1`` scores: ±FORCED, or 0 for an open gap."""
    i: cython.Py_ssize_t
    for i in range(length):
        kinds[i] = ~_SIMPLE_KINDS[text[i]]
    scores[0] = FORCED
    for i in range(1, length):
        scores[i] = FORCED * ((kinds[i - 1] <= SEPARATOR) | (kinds[i] <= SEPARATOR))
    i = 0
    found: cython.p_void
    while (found := memchr(kinds + i, _NOT_SIMPLE, length - i)) != cython.NULL:
        i = cython.cast(cython.p_uchar, found) - kinds
        if character(text[i]).flags & characters.EXTENDS and i > 0 and kinds[i - 1] != rules.BLANK:
            scores[i] = -FORCED
        i += _rule_piece(text + i, length - i, scores + i, kinds + i, joins_faces)
        if i < length and kinds[i] <= SEPARATOR:
            scores[i] = FORCED
    scores[length] = FORCED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rule_piece(
    text: cython.p_uint,
    length: cython.Py_ssize_t,
    scores: cython.p_int,
    kinds: cython.p_uchar,
    joins_faces: cython.bint,
) -> cython.Py_ssize_t:
    """Join what cannot be divided at the start of the text, and return its length."""
    kind: cython.int = _kind_of(peek(text, 0, length))
    size: cython.Py_ssize_t = _plain_length(text, length)
    stands_alone: cython.bint = False
    if size == 0:
        size = patterns.emoji_length(text, length)
        if size == 0 and joins_faces:
            size = patterns.face_length(text, length)
        if size == 0 and kind in (FIGURE, WORD_LETTER):
            size = patterns.email_length(text, length) or patterns.url_length(text, length, True)
        stands_alone = size > 0 or kind <= SEPARATOR
    if size == 0 and kind in (FIGURE, WORD_LETTER):
        size = _word_length(text, length)
    elif size == 0:
        size = max(patterns.grapheme_length(text, length), 1)
    is_year: cython.bint = size == patterns.count_digits(text, 0, length, 4) == 4 and (
        text[0] == ord("1") or (text[0] == ord("2") and text[1] == ord("0"))
    )
    i: cython.Py_ssize_t
    for i in range(size):
        kinds[i] = min(kind, SEPARATOR) if stands_alone else _kind_of(peek(text, i, length))
        if is_year and kinds[i] == FIGURE:
            kinds[i] = rules.YEAR
        scores[i + 1] = -FORCED
    # A dot may be part of an item's number or an abbreviation, but those are short.
    is_long: cython.bint = size > 4 or (size > 2 and is_digit(text[size - 1]))
    scores[size] = FORCED * (is_long and peek(text, size, length) == ".")
    if stands_alone:
        scores[0] = scores[size] = FORCED
    return size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _plain_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """ASCII letters and digits before a Chinese character, which no pattern can be part of."""
    end: cython.Py_ssize_t = 0
    while end < length and text[end] < patterns.FIRST_NON_ASCII and is_alphanumeric(text[end]):
        end += 1
    return end if "一" <= peek(text, end, length) <= "龥" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(char: cython.Py_UCS4) -> cython.int:
    properties: cython.pointer[Character] = character(char)
    kind: cython.int = rules.SYMBOL
    if properties.kind == characters.SPACE:
        kind = rules.BLANK
    elif properties.kind == characters.DIGIT:
        kind = FIGURE
    elif properties.script == characters.HAN and properties.flags & characters.NUMERIC:
        kind = rules.HAN_NUMERAL
    elif is_alphanumeric(char):
        kind = (
            rules.LETTERS + properties.script % rules.SCRIPT_KINDS
            if properties.flags & characters.UNSPACED
            else WORD_LETTER
        )
    elif properties.flags & characters.TERMINAL and char != ".":
        kind = rules.FINAL_MARK
    elif (
        char in '，、；：,;"$¥￥£€'
        or properties.flags & (characters.OPENING | characters.CLOSING)
        or (properties.kind == characters.OTHER and not properties.flags & characters.EXTENDS)
    ):
        kind = SEPARATOR
    return kind


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """A number like 6.8% or 9:30, or a word like crème, 5G, COVID-19, Node.js or C++."""
    end: cython.Py_ssize_t = 0
    if is_digit(text[0]):
        end = max(
            patterns.number_length(text, length),
            patterns.date_length(text, length),
            patterns.time_length(text, length),
            patterns.phone_length(text, length),
        )
        if peek(text, end, length) in "%‰":
            return end + 1
    has_letter: cython.bint = False
    while True:
        if _is_word_character(peek(text, end, length)):
            has_letter |= not is_digit(text[end])
        elif not (
            has_letter
            and peek(text, end, length) in "-_.&'’"
            and _is_word_character(peek(text, end + 1, length))
        ):
            break
        end += 1
    if has_letter and peek(text, end, length) == peek(text, end + 1, length) == "+":
        return end + 2
    return end + (has_letter and end == 1 and peek(text, end, length) == "#")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_word_character(char: cython.Py_UCS4) -> cython.bint:
    return _kind_of(char) in (FIGURE, WORD_LETTER)


@cython.cfunc
def _tabulate_simple_kinds() -> cython.void:
    """Characters that start no longer piece, unless a mark follows, are settled by a table."""
    code: cython.int
    for code in range(0xFFFF):
        # Most characters are letters with the very properties of the one before.
        if (
            code
            and character(code).kind == characters.LETTER
            and not memcmp(character(code), character(code - 1), cython.sizeof(Character))
        ):
            _SIMPLE_KINDS[code] = _SIMPLE_KINDS[code - 1]
            continue
        kind: cython.int = _kind_of(cython.cast(cython.Py_UCS4, code))
        is_simple: cython.bint = (
            kind <= SEPARATOR or kind >= rules.HAN_NUMERAL
        ) and kind != WORD_LETTER
        is_simple &= not character(code).flags & (characters.EXTENDS | characters.PICTOGRAPH)
        is_simple &= cython.cast(cython.Py_UCS4, code) not in "(（;"  # they may start an emoticon
        _SIMPLE_KINDS[code] = ~kind if is_simple else 0


_tabulate_simple_kinds()
