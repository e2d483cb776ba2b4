"""A word as UTF-8, with whatever its format could misread escaped; and the way back.

Every format shares one escape: ``\\uXXXX``, as in JSON. A backslash stands for itself anywhere
else, so that other programs' files read as they were meant.
"""

import re

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.string import memchr, memmove
from cython.cimports.wordclass._native.characters import DIGIT, SPACE, character
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass.writers.escaping import MOST_BYTES, UNUSUAL, Encoded, Style
from cython.cimports.wordclass.writers.spreadsheet import needs_guard

EXACT_FORM = "ExactForm="
STYLES = {
    "verbatim": Style.VERBATIM,
    "item": Style.ITEM,
    "part": Style.PART,
    "column": Style.COLUMN,
    "xml": Style.XML,
    "cell": Style.CELL,
    "json": Style.JSON,
    "form": Style.FORM,
}

_HEX = cython.declare(cython.p_char, b"0123456789ABCDEF")
_LINE_ID = cython.declare(cython.p_char, b"00000000-00-000-000")
_DELETE = cython.declare(cython.uint, 0x7F)
_BOM = cython.declare(cython.uint, 0xFEFF)
_LONGEST_VALUE = cython.declare(cython.int, 4095)  # bytes; CWB keeps no more of an attribute
_LINE_ID_LENGTH = cython.declare(cython.int, 19)
# CoNLL-U's validator takes this character for a fault in the encoding.
_REPLACEMENT = cython.declare(cython.uint, 0xFFFD)


# The printable ASCII that a style may change, or for which it may guard a word.
_SPECIAL = {
    Style.FORM: "",
    Style.ITEM: '\\"[',
    Style.PART: '\\"/',
    Style.COLUMN: '\\"',
    Style.XML: '\\"&<>',
    Style.CELL: "\\\"'=+-@0123456789",
    Style.JSON: '\\"',
}
_STEPS = cython.declare(cython.uint[8 * 128])  # type: ignore[misc]


@cython.cfunc
def _fill_steps() -> None:
    """For each style and ASCII character, what it adds to a place."""
    code: cython.int
    for code in range(8 * 128):
        _STEPS[code] = 1 if ord(" ") < code % 128 < _DELETE else 1 + UNUSUAL
    for style, characters in _SPECIAL.items():
        for code in characters.encode():
            _STEPS[128 * style + code] = 1 + UNUSUAL


_fill_steps()


def escape_matches(text: str, pattern: str) -> str:
    """Escape each character that matches ``pattern``."""
    return re.sub(pattern, lambda match: f"\\u{ord(match[0]):04X}", text)


def unescape(text: str) -> str:
    r"""Undo the writers' escapes.

    >>> unescape(r"New\u0020York"), unescape(r"C:\temp")
    ('New York', 'C:\\temp')
    """
    if "\\u" not in text:
        return text
    return re.sub(r"\\u([0-9A-F]{4})", lambda match: chr(int(match[1], 16)), text)


def exact_form_attribute(word: str) -> str:
    """For CoNLL-U's MISC: a word that a FORM cannot be, in ASCII so that NFC keeps it."""
    units = memoryview(word.encode("utf-16", "surrogatepass")).cast("H")[1:]
    return EXACT_FORM + escape_matches("".join(map(chr, units)), r"[^!-~]|[\\|=]")


def exact_form(misc: str, form: str) -> str:
    """The word that a MISC gives, or else ``form``."""
    for attribute in misc.split("|"):
        if attribute.startswith(EXACT_FORM):
            units = unescape(attribute.removeprefix(EXACT_FORM))
            return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return form


def vrt_attribute(name: str, value: str) -> str:
    """An attribute of a tag in VRT, with the space before it."""
    if not value.isprintable():
        value = re.sub("[\\0-\\x1f\\x85\\u2028\\u2029\\ud800-\\udfff\\ufffe\\uffff]+", " ", value)
    if len(value) > _LONGEST_VALUE // 4:
        value = value.encode()[:_LONGEST_VALUE].decode(errors="ignore")
    value = value.replace("&", "&amp;").replace('"', "&quot;")
    value = value.replace("<", "&lt;").replace(">", "&gt;")
    return f' {name}="{value}"'


def escaped(text: str, style: str) -> str:
    """``text`` as a format of that style holds it."""
    memory: Buffer = Buffer()
    out = cython.cast(cython.p_uchar, memory.reserve(MOST_BYTES * (len(text) + 1)))
    characters: Characters = characters_of(text)
    end: cython.p_uchar = write_escaped(
        out, cython.address(characters), 0, len(text), STYLES[style]
    )
    data: bytes = PyBytes_FromStringAndSize(cython.cast(cython.p_char, out), end - out)
    return data.decode()


def write_escaped(
    out: cython.p_uchar,
    text: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    style: cython.int,
) -> cython.p_uchar:
    """Write ``text[start:end]`` at ``out``, and return where it ends."""
    if style == Style.CELL:
        return _cell(out, text, start, end)
    if style == Style.VERBATIM and _copy_ascii(out, text, start, end):
        return out + (end - start)
    if (style == Style.ITEM and _is_markup(text, start, end)) or (
        style == Style.COLUMN and _is_quoted_quote(text, start, end)
    ):
        return _characters(_escape(out, code_at(text, start)), text, start + 1, end, style)
    return _characters(out, text, start, end, style)


def encode(
    source: cython.pointer[Characters],
    length: cython.Py_ssize_t,
    style: cython.int,
    encoded: Encoded,
) -> cython.void:
    """Fill ``encoded``, which has room for three bytes a character and one more place."""
    text: Characters = source[0]
    steps: cython.p_uint = _STEPS + 128 * style
    place: cython.uint = 0
    out: cython.p_uchar = encoded.data
    i: cython.Py_ssize_t
    for i in range(length):
        code: cython.uint = code_at(cython.address(text), i)
        encoded.places[i] = place
        if code < 128:
            out[0] = code
            out += 1
            place += steps[code]
        elif _stands_for_itself(code, style):
            size: cython.uint = _utf8(out, code) - out
            out += size
            place += size
        else:
            place += UNUSUAL
    encoded.places[length] = place


def is_composed(code: cython.uint) -> cython.bint:
    """Whether it is one of the commoner characters that NFC keeps, and joins to none before it."""
    return (
        code < 0x300
        or 0x4E00 <= code < 0xA000
        or 0x2010 <= code < 0x20D0
        or 0x3000 <= code < 0x302A
        or 0xFF01 <= code < 0xFF5F
        or 0x400 <= code < 0x483
        or 0xAC00 <= code < 0xD7A4
    )


def fits_form(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether the style ``FORM`` leaves the word as it is."""
    i: cython.Py_ssize_t
    for i in range(start, end):
        code: cython.uint = code_at(text, i)
        if code > ord(" ") and code < _DELETE:
            continue
        if _is_surrogate(code) or code == _REPLACEMENT:
            return False
        if character(code).kind == SPACE and not _is_inner_space(text, i, start, end):
            return False
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stands_for_itself(code: cython.uint, style: cython.int) -> cython.bint:
    """Of the characters beyond ASCII."""
    if code >= _REPLACEMENT or code == _BOM or _is_surrogate(code):
        return False
    kind: cython.int = character(code).kind
    return kind != SPACE and kind != DIGIT and (style != Style.FORM or is_composed(code))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _characters(
    out: cython.p_uchar,
    source: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    style: cython.int,
) -> cython.p_uchar:
    # A copy, or the compiler must suppose that each byte written may have changed it.
    text: Characters = source[0]
    special: cython.uint = ord("/") if style == Style.PART else 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        code: cython.uint = code_at(cython.address(text), i)
        if style == Style.XML and code in (ord("&"), ord("<"), ord(">")):
            out = _entity(out, code)
        elif (ord('"') < code < _DELETE and code != special and code != ord("\\")) or (
            style == Style.VERBATIM and code < 0x80
        ):
            out[0] = code
            out += 1
        elif 0x3000 < code < 0xD800:
            out = _utf8(out, code)
        else:
            out = _unusual(out, source, i, start, end, style)
    return out


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_ascii(
    out: cython.p_uchar,
    source: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.bint:
    """Copy in a loop that the compiler can vectorise, and tell afterwards whether it was right."""
    text: Characters = source[0]
    bits: cython.uint = 0
    i: cython.Py_ssize_t
    for i in range(start, end):
        code: cython.uint = code_at(cython.address(text), i)
        out[i - start] = code
        bits |= code
    return bits < 0x80


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _unusual(
    out: cython.p_uchar,
    text: cython.pointer[Characters],
    i: cython.Py_ssize_t,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    style: cython.int,
) -> cython.p_uchar:
    code: cython.uint = code_at(text, i)
    is_space: cython.bint = character(code).kind == SPACE
    if style in (Style.VERBATIM, Style.FORM):
        if _is_surrogate(code) or (style == Style.FORM and code == _REPLACEMENT):
            return _utf8(out, ord("?"))
        if style == Style.VERBATIM or not is_space:
            return _utf8(out, code)
        # A run of white space is one space, and at either end of the word it is nothing.
        follows_letter: cython.bint = i > start and character(code_at(text, i - 1)).kind != SPACE
        while follows_letter and i < end and character(code_at(text, i)).kind == SPACE:
            i += 1
        return _utf8(out, ord(" ")) if follows_letter and i < end else out
    if code == ord(" ") and (
        style == Style.JSON
        or (style not in (Style.ITEM, Style.PART) and _is_inner_space(text, i, start, end))
    ):
        return _utf8(out, code)
    if is_space or code < ord(" ") or code in (ord("/"), _DELETE, _BOM) or _is_surrogate(code):
        return _escape(out, code)
    if style == Style.XML and code | 1 == 0xFFFF:  # no XML has this or the one before
        return _escape(out, code)
    if style == Style.JSON and code in (ord('"'), ord("\\")):
        out = _utf8(out, ord("\\"))
    elif style == Style.CELL and code == ord('"'):
        out = _utf8(out, code)
    elif code == ord("\\") and _reads_as_escape(text, i, end):
        return _escape(out, code)
    return _utf8(out, code)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cell(
    out: cython.p_uchar,
    text: cython.pointer[Characters],
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.p_uchar:
    guard: cython.bint = needs_guard(text, start, end)
    out[0] = ord("'")
    last: cython.p_uchar = _characters(out + guard, text, start, end, Style.CELL)
    # A quote is doubled, so a word that has not grown has none.
    if last - out == guard + end - start or memchr(out, ord('"'), last - out) == cython.NULL:
        return last
    memmove(out + 1, out, last - out)
    out[0] = last[1] = ord('"')
    return last + 2


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_markup(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether People's Daily would mean the start of a compound by this, or a line's id."""
    if end - start > 1 and code_at(text, start) == ord("["):
        return True
    if end - start != _LINE_ID_LENGTH:
        return False
    i: cython.Py_ssize_t
    for i in range(_LINE_ID_LENGTH):
        code: cython.int = code_at(text, start + i)
        if (ord("0") if ord("0") <= code <= ord("9") else code) != _LINE_ID[i]:
            return False
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_quoted_quote(
    text: cython.pointer[Characters], start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether this may be the four quotes that a spreadsheet saves for one."""
    return end - start == 4 and code_at(text, start) == code_at(text, start + 1) == ord('"')


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _reads_as_escape(
    text: cython.pointer[Characters], backslash: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    if end - backslash < 6 or code_at(text, backslash + 1) != ord("u"):
        return False
    i: cython.Py_ssize_t = backslash + 2
    while i < backslash + 6 and cython.cast(cython.Py_UCS4, code_at(text, i)) in "0123456789ABCDEF":
        i += 1
    return i == backslash + 6


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_inner_space(
    text: cython.pointer[Characters],
    i: cython.Py_ssize_t,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.bint:
    return start < i < end - 1 and code_at(text, i) == ord(" ") and code_at(text, i - 1) != ord(" ")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_surrogate(code: cython.uint) -> cython.bint:
    return 0xD800 <= code < 0xE000


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _escape(out: cython.p_uchar, code: cython.uint) -> cython.p_uchar:
    out[0], out[1] = ord("\\"), ord("u")
    i: cython.int
    for i in range(4):
        out[2 + i] = _HEX[(code >> (12 - 4 * i)) & 15]
    return out + 6


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _entity(out: cython.p_uchar, code: cython.uint) -> cython.p_uchar:
    if code == ord("&"):
        memmove(out, cython.cast(cython.p_char, b"&amp;"), 5)
        return out + 5
    memmove(out, cython.cast(cython.p_char, b"&lt;"), 4)
    out[1] = ord("l") if code == ord("<") else ord("g")
    return out + 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _utf8(out: cython.p_uchar, code: cython.uint) -> cython.p_uchar:
    if code < 0x80:
        out[0] = code
        return out + 1
    if code < 0x800:
        out[0] = 0xC0 | code >> 6
        out[1] = 0x80 | code & 63
        return out + 2
    if code < 0x10000:
        out[0] = 0xE0 | code >> 12
        out[1] = 0x80 | code >> 6 & 63
        out[2] = 0x80 | code & 63
        return out + 3
    out[0] = 0xF0 | code >> 18
    out[1] = 0x80 | code >> 12 & 63
    out[2] = 0x80 | code >> 6 & 63
    out[3] = 0x80 | code & 63
    return out + 4
