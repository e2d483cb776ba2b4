"""Notes what kinds of character a line has, in the one pass that finds its end.

Most text is plain, and its *traits* then spare the engine every other look at it.
"""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.characters import SPACE, character
from cython.cimports.wordclass.language.traits import (
    ASCII_LETTER,
    FULL_WIDTH,
    HANZI,
    KANA,
    LINE_BREAK,
    ODD_QUOTE,
    ODDITY,
    OTHER_LETTER,
)

_TRAITS = cython.declare(cython.uchar[0x110000])  # type: ignore[misc, valid-type]

# Each pair of characters is a range, and a later range overrides an earlier one.
for _traits, _ranges in (
    (OTHER_LETTER, "ª\U0001efff\U00020000\U000323af"),
    (0, "««°³··»»××\u2000\u206f\u3000〄〈〠"),
    (ASCII_LETTER, "AZaz"),
    (LINE_BREAK, "\n\r\x85\x85\u2028\u2029"),
    (ODDITY, "<<¬\xad\u200b\u2011\u202a\u202e\u2060\u2069"),
    (ODDITY | OTHER_LETTER, "ſſʼʼ\u0300\u0345ﬀﬆ\ufeff\ufeff"),
    (ODD_QUOTE, "´´‘‘′′"),
    (FULL_WIDTH, "！＠"),
    (FULL_WIDTH | OTHER_LETTER, "Ａｚ"),
    (KANA | OTHER_LETTER, "ぁ㏿"),
    (HANZI, "㐀鿿"),
):
    for _first, _last in zip(map(ord, _ranges[::2]), map(ord, _ranges[1::2]), strict=True):
        memset(_TRAITS + cython.cast(cython.int, _first), _traits, _last - _first + 1)


def scan_line(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, traits: cython.p_int
) -> cython.Py_ssize_t:
    """The first line break from ``start`` on, or ``end``. What comes before it joins ``traits``."""
    found: cython.uchar = 0
    i: cython.Py_ssize_t = start
    while i + 8 <= end:
        codes: cython.p_uint = text + i
        seen: cython.uchar = (
            _TRAITS[codes[0]] | _TRAITS[codes[1]] | _TRAITS[codes[2]] | _TRAITS[codes[3]]
        )
        seen |= _TRAITS[codes[4]] | _TRAITS[codes[5]] | _TRAITS[codes[6]] | _TRAITS[codes[7]]
        if seen & LINE_BREAK:
            break
        found |= seen
        i += 8
    while i < end and _TRAITS[text[i]] != LINE_BREAK:
        found |= _TRAITS[text[i]]
        i += 1
    last: cython.Py_ssize_t = i - 1 if i < end else start
    while last > start and character(text[last]).kind == SPACE:
        last -= 1
    if last > start and text[last] == ord("-") and text[last - 1] > ord("9"):
        found |= ODDITY
    traits[0] |= found
    return i


def traits_of(text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
    traits = cython.declare(cython.int, 0)
    while (start := scan_line(text, start, end, cython.address(traits)) + 1) <= end:
        traits |= LINE_BREAK
    return cython.cast(cython.int, traits)
