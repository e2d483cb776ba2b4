"""Cuts a line of CoNLL-U into its fields."""

import cython
from cython.cimports.wordclass._native.characters import SPACE, character
from cython.cimports.wordclass._native.strings import Characters, code_at
from cython.cimports.wordclass.readers.conllu_fields import COLUMNS, MISC, Fields


def split_line(
    source: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    limit: cython.Py_ssize_t,
    fields: cython.pointer[Fields],
) -> cython.Py_ssize_t:
    """Fill ``fields`` from the line at ``start`` and return its end. A blank line has none."""
    copy: Characters = source[0]
    text: cython.pointer[Characters] = cython.address(copy)
    # A BOM is where two files were joined.
    while start < limit and code_at(text, start) in (0x09, 0x20, 0xFEFF, 0xA0, 0x3000):
        start += 1
    tabs: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = start
    while end < limit and code_at(text, end) not in (0x0A, 0x0D):
        # Noting every place, and moving on only after a tab, needs no unpredictable branch.
        fields.ends[min(tabs, COLUMNS)] = end
        tabs += code_at(text, end) == 0x09
        end += 1
    if tabs == 0:
        fields.count = _split_at_spaces(text, start, end, fields)
        return end
    fields.ends[min(tabs, COLUMNS)] = end
    fields.starts[0] = start
    column: cython.Py_ssize_t
    for column in range(1, COLUMNS):
        fields.starts[column] = fields.ends[column - 1] + 1
    # A spreadsheet pads rows with empty cells.
    is_padded: cython.bint = tabs >= COLUMNS and not first_mark(text, fields.ends[MISC], end)
    fields.count = COLUMNS if is_padded else tabs + 1
    return end


def number_in(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The value of up to nine digits; 0 for anything else."""
    if end - start > 9:
        return 0
    value: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        digit: cython.uint = code_at(text, i) - 0x30
        if digit > 9:
            return 0
        value = 10 * value + digit
    return value


def first_mark(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.uint:
    """The first character that is not white space, with NUL as 1; 0 if there is none."""
    i: cython.Py_ssize_t
    for i in range(start, end):
        if character(code_at(text, i)).kind != SPACE:
            return max(code_at(text, i), cython.cast(cython.uint, 1))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _split_at_spaces(
    text: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    fields: cython.pointer[Fields],
) -> cython.Py_ssize_t:
    """For a line whose tabs an editor has replaced."""
    count: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(start, end + 1):
        if i == end or character(code_at(text, i)).kind == SPACE:
            if i > start:
                if count < COLUMNS:
                    fields.starts[count], fields.ends[count] = start, i
                count += 1
            start = i + 1
    return count
