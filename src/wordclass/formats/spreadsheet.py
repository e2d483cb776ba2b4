"""The apostrophe that keeps a spreadsheet from running a word or rewriting it as a number."""

import cython
from cython.cimports.wordclass.core.characters import (
    DIGIT,
    LETTER,
    LOWER,
    UPPER,
    character,
    copy_text,
    lower,
)
from cython.cimports.wordclass.core.memory import Buffer

# From twelve digits on, a spreadsheet saves 1.23457E+11.
_MOST_PLAIN_DIGITS = cython.declare(cython.int, 11)


def needs_guard(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Apostrophes in front make no difference, so adding one can always be undone."""
    while length and text[0] == ord("'"):
        text, length = text + 1, length - 1
    if length == 0:
        return False
    if cython.cast(cython.Py_UCS4, text[0]) in "=+-@":
        return True
    return _is_truth_value(text, length) or _is_fragile_number(text, length)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_truth_value(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    word: cython.p_char
    if length == 4:
        word = cython.cast(cython.p_char, b"true")
    elif length == 5:
        word = cython.cast(cython.p_char, b"false")
    else:
        return False
    i: cython.Py_ssize_t = 0
    while i < length and lower(text[i]) == cython.cast(cython.uint, word[i]):
        i += 1
    return i == length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_fragile_number(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Digits among signs, like 007, 1/2, 3.50 and 1e5; not a plain whole number."""
    digits: cython.Py_ssize_t = 0
    plain: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(length):
        kind: cython.int = character(text[i]).kind
        if kind in (UPPER, LOWER, LETTER) and not (digits and lower(text[i]) == ord("e")):
            return False
        digits += kind == DIGIT
        plain += kind == DIGIT and text[i] < 128
    if plain == length:
        return length > _MOST_PLAIN_DIGITS or (length > 1 and text[0] == ord("0"))
    return digits > 0


def unguard(cell: str) -> str:
    """A cell without the apostrophe that the writer put in front of it, if it did."""
    if not cell.startswith("'"):
        return cell
    memory: Buffer = Buffer()
    codes: cython.p_uint = cython.cast(cython.p_uint, memory.reserve(4 * len(cell)))
    copy_text(cell, codes)
    return cell[1:] if needs_guard(codes, len(cell)) else cell
