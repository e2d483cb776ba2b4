"""Counts lines. LF, CR and CRLF each end one, and so does the CRCRLF that Windows can write."""

import cython
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at

__all__ = ["count_feeds", "count_lines"]


def count_lines(text: str) -> int:
    """How many lines end in ``text``."""
    characters: Characters = characters_of(text)
    return lines_in(cython.address(characters), 0, len(text))


def count_feeds(text: str) -> int:
    """How many LFs it has, several times as fast as ``str.count``."""
    return _count(characters_of(text), 0, len(text), ord("\n"))


def lines_in(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    returns: cython.Py_ssize_t = _count(text[0], start, end, ord("\r"))
    lines: cython.Py_ssize_t = returns + _count(text[0], start, end, ord("\n"))
    i: cython.Py_ssize_t
    for i in range(start + 1, end if returns else 0):
        if code_at(text, i) == ord("\n") and code_at(text, i - 1) == ord("\r"):
            lines -= 1 + (i > start + 1 and code_at(text, i - 2) == ord("\r"))
    return lines


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count(
    text: Characters, start: cython.Py_ssize_t, end: cython.Py_ssize_t, code: cython.uchar
) -> cython.Py_ssize_t:
    total: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    while start < end:
        # A narrow sum lets the compiler compare many characters at once.
        some: cython.ushort = 0
        for i in range(start, min(end, start + 0xFFFF)):
            some += code_at(cython.address(text), i) == code
        total, start = total + some, start + 0xFFFF
    return total
