"""The apostrophe that keeps a spreadsheet from running a word or rewriting it as a number."""

import cython
from cython.cimports.wordclass._native.characters import DIGIT, LETTER, LOWER, UPPER, character
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at

# From twelve digits on, a spreadsheet saves 1.23457E+11.
_MOST_PLAIN_DIGITS = cython.declare(cython.int, 11)
_TRUE = cython.declare(cython.p_char, b"true")
_FALSE = cython.declare(cython.p_char, b"false")
_LOWER_CASE = cython.declare(cython.int, 0x20)


def guard(text: str) -> str:
    """``text`` as a cell that a spreadsheet leaves alone."""
    characters: Characters = characters_of(text)
    return f"'{text}" if needs_guard(cython.address(characters), 0, len(text)) else text


def unguard(cell: str) -> str:
    """A cell without the apostrophe that the writer put in front of it, if it did."""
    text: Characters = characters_of(cell)
    guarded = cell.startswith("'") and needs_guard(cython.address(text), 0, len(cell))
    return cell[1:] if guarded else cell


def needs_guard(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Apostrophes in front make no difference, so adding one can always be undone."""
    if end - start == 1 and code_at(text, start) == ord("-"):
        return False
    while start < end and code_at(text, start) == ord("'"):
        start += 1
    if start == end:
        return False
    if cython.cast(cython.Py_UCS4, code_at(text, start)) in "=+-@":
        return True
    return _is_truth_value(text, start, end - start) or _is_fragile_number(text, start, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_truth_value(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, length: cython.Py_ssize_t
) -> cython.bint:
    if length not in (4, 5):
        return False
    word: cython.p_char = _TRUE if length == 4 else _FALSE
    i: cython.Py_ssize_t = 0
    while i < length and cython.cast(cython.int, code_at(text, start + i)) | _LOWER_CASE == word[i]:
        i += 1
    return i == length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_fragile_number(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Digits among signs, like 007, 1/2, 3.50 and 1e5; not a plain whole number."""
    digits: cython.Py_ssize_t = 0
    plain: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        code: cython.uint = code_at(text, i)
        kind: cython.int = character(code).kind
        if kind in (UPPER, LOWER, LETTER) and not (digits and code | _LOWER_CASE == ord("e")):
            return False
        digits += kind == DIGIT
        plain += kind == DIGIT and code < 128
    if plain == end - start:
        return plain > _MOST_PLAIN_DIGITS or (plain > 1 and code_at(text, start) == ord("0"))
    return digits > 0
