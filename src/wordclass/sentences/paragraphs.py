"""Finds paragraphs, the pieces of text that are tagged without regard to each other.

A paragraph ends at a blank line, before a new indent and where the script changes between
lines. One that goes on and on is closed at a sentence end, so that a stream needs little memory.
"""

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import UNSPACED, UPPER, character, codes_of
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.language.patterns import has_case, is_digit, is_lower, peek
from cython.cimports.wordclass.language.scripts import main_script
from cython.cimports.wordclass.language.traits import (
    HANZI,
    LINE_BREAK,
    only_script,
    scan_line,
    traits_of,
)
from cython.cimports.wordclass.sentences.lines import (
    FIRST_WIDE,
    PARAGRAPH_SEPARATOR,
    WIDEST,
    is_line_break,
    is_space,
)
from cython.cimports.wordclass.sentences.paragraphs import LineSpan, Paragraph
from cython.cimports.wordclass.sentences.stops import ends_with_stop

# Past the first length a sure sentence end closes a paragraph; past the second, a likely one.
_LONG = cython.declare(cython.Py_ssize_t, 1 << 15)
_TOO_LONG = cython.declare(cython.Py_ssize_t, 1 << 17)
_SAMPLE = cython.declare(cython.Py_ssize_t, 1000)  # the characters that decide a line's script
# The fewest columns of a line that may have been wrapped before an indented one.
_NARROWEST = cython.declare(cython.Py_ssize_t, 28)


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """Each paragraph's start and end, without the white space around it."""
    return [(start, end) for start, end, _ in _paragraphs(text)]


def safe_cut(text: str) -> int:
    """The last place where a stream that begins with ``text`` may be cut, or 0.

    Whatever follows, the two parts give the same paragraphs as the whole.
    """
    return max([cut for _, _, cut in _paragraphs(text)], default=0)


def _paragraphs(text: str) -> list[tuple[int, int, int]]:
    buffer: Buffer = Buffer()
    codes: cython.p_uint = codes_of(text, buffer)
    paragraph = cython.declare(Paragraph)
    paragraph.end = 0
    found = []
    while next_paragraph(codes, paragraph.end, len(text), cython.address(paragraph)):
        found.append((paragraph.start, paragraph.end, paragraph.cut))
    return found


def next_paragraph(
    text: cython.p_uint,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    paragraph: cython.pointer[Paragraph],
) -> cython.bint:
    """Find the first paragraph of ``text[start:end]``, if any. Go on from ``paragraph.end``."""
    first: cython.Py_ssize_t = start
    while first < end and is_space(text[first]):
        if is_line_break(text[first]):
            start = first + 1
        first += 1
    if first == end:
        return False
    paragraph.start, paragraph.cut = first, 0
    line = cython.declare(LineSpan)
    below = cython.declare(LineSpan)
    _read_line(text, start, end, first, cython.address(line))
    paragraph.traits = line.traits
    indent: cython.Py_ssize_t = line.indent
    script: cython.int = -1
    length_above: cython.Py_ssize_t = 0
    while True:
        paragraph.end = line.end
        if line.line_break == end:
            return True
        if not is_line_break(text[line.line_break]):
            paragraph.cut = line.end
            return True
        start = line.line_break + 1
        start += peek(text, start - 1, end) == "\r" and peek(text, start, end) == "\n"
        may_go_on: cython.bint = _is_unfinished(text, cython.address(line))
        start += may_go_on and peek(text, start, end) == "\f"
        ends_page: cython.bint = text[start - 1] == ord("\f")
        if (ends_page and not may_go_on) or _closes(
            text, cython.address(line), first, length_above
        ):
            paragraph.cut = start
            return True
        _read_line(text, start, end, first, cython.address(below))
        if below.start == below.end:
            paragraph.cut = below.line_break + 1 if below.line_break < end else 0
            return True
        if ends_page and not is_lower(text[below.start]):
            paragraph.cut = start
            return True
        if script < 0:
            script = _script_of(text, cython.address(line))
        script_below: cython.int = _script_of(text, cython.address(below))
        changes: cython.bint = script != script_below and characters.COMMON not in (
            script,
            script_below,
        )
        if changes and _wraps_chinese(
            text, cython.address(line), cython.address(below), length_above
        ):
            changes, script_below = False, characters.HAN
        if changes or _is_indented(
            text, cython.address(line), cython.address(below), indent, length_above
        ):
            is_known: cython.bint = below.line_break < end or below.end - below.start > _SAMPLE
            paragraph.cut = start if is_known else 0
            return True
        script = script_below or script
        length_above = line.end - line.start
        paragraph.traits |= LINE_BREAK | below.traits
        line = below


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_line(
    text: cython.p_uint,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    paragraph_start: cython.Py_ssize_t,
    line: cython.pointer[LineSpan],
) -> cython.void:
    i: cython.Py_ssize_t = start
    while i < end and is_space(text[i]) and not is_line_break(text[i]):
        i += 1
    line.indent, line.start, line.traits = i - start, i, 0
    limit: cython.Py_ssize_t = min(end, max(paragraph_start + _LONG, i + _SAMPLE))
    i = scan_line(text, i, limit, cython.address(line.traits))
    while i < end and not is_line_break(text[i]):
        if character(text[i - 1]).flags & characters.TERMINAL and (
            _is_sure_end(text, i, end) or (i > paragraph_start + _TOO_LONG and is_space(text[i]))
        ):
            break
        i += 1
    if limit < end and i >= limit:
        line.traits = traits_of(text, line.start, min(i + 1, end)) & ~LINE_BREAK
    line.line_break = i
    while i > line.start and is_space(text[i - 1]):
        i -= 1
    line.end = i


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_sure_end(text: cython.p_uint, i: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """Whether the stop before ``i``, far into a line, ends a sentence by any rules."""
    if text[i - 1] >= ord("\N{IDEOGRAPHIC SPACE}"):
        return bool(character(text[i]).flags & UNSPACED)
    # No abbreviation has seven small letters.
    letters: cython.int = 0
    while letters < 7 and is_lower(text[i - 2 - letters]):
        letters += 1
    return letters == 7 and is_space(text[i]) and character(peek(text, i + 1, end)).kind == UPPER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _closes(
    text: cython.p_uint,
    line: cython.pointer[LineSpan],
    paragraph_start: cython.Py_ssize_t,
    length_above: cython.Py_ssize_t,
) -> cython.bint:
    """Whether the paragraph ends with this line, whatever the next one is."""
    if text[line.line_break] == PARAGRAPH_SEPARATOR:
        return True
    length: cython.Py_ssize_t = line.end - paragraph_start
    if length <= _LONG:
        return False
    # A line of half the length of the one above was not wrapped.
    if length > _TOO_LONG or 2 * (line.end - line.start) < length_above:
        return True
    return bool(text[line.end - 1] != ord(".") and ends_with_stop(text, line.start, line.end))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_unfinished(text: cython.p_uint, line: cython.pointer[LineSpan]) -> cython.bint:
    """Whether it ends in a broken word, or is long and ends in a word or a comma."""
    last: cython.Py_UCS4 = peek(text, line.end - 1, line.end)
    if last in "-‐‑¬\N{SOFT HYPHEN}":
        return bool(line.end - line.start > 1 and has_case(text[line.end - 2]))
    return bool(line.end - line.start >= _NARROWEST and (has_case(last) or last in ",;"))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _script_of(text: cython.p_uint, line: cython.pointer[LineSpan]) -> cython.int:
    script: cython.int = only_script(line.traits)
    if script != characters.COMMON and line.end - line.start <= _SAMPLE:
        return script
    return cython.cast(
        cython.int, main_script(text, line.start, min(line.end, line.start + _SAMPLE))
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wraps_chinese(
    text: cython.p_uint,
    line: cython.pointer[LineSpan],
    below: cython.pointer[LineSpan],
    length_above: cython.Py_ssize_t,
) -> cython.bint:
    """Whether these are even lines of Chinese, though a foreign name fills much of one."""
    length: cython.Py_ssize_t = line.end - line.start
    following: cython.Py_ssize_t = below.end - below.start
    if not (line.traits & HANZI and following <= length + 1 < WIDEST):
        return False
    if -1 <= length - length_above <= 1:
        return bool(below.traits & HANZI or has_case(text[line.end - 1]))
    return bool(below.traits & HANZI and length <= following + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_indented(
    text: cython.p_uint,
    line: cython.pointer[LineSpan],
    below: cython.pointer[LineSpan],
    first_indent: cython.Py_ssize_t,
    length_above: cython.Py_ssize_t,
) -> cython.bint:
    """Whether the indent of ``below`` starts a paragraph: not so if it hangs, or is a block's."""
    is_outdented: cython.bint = below.indent <= first_indent < line.indent
    if below.indent == 0 and not is_outdented:
        return False
    has_stop: cython.bint = ends_with_stop(text, line.start, line.end)
    if is_outdented:
        return has_stop and not is_lower(text[below.start]) and not _may_abbreviate(text, line)
    if _is_full(text, line, below, length_above) and not _is_item(text, below):
        # A paragraph of several lines may end on a full one, and one line may be a paragraph.
        is_last: cython.bint = (below.indent > line.indent) == (length_above > 0)
        is_sure: cython.bint = has_stop and not _may_abbreviate(text, line)
        return is_last and is_sure and not is_lower(text[below.start])
    if below.indent > line.indent and not _is_item(text, line):
        return True
    if character(text[below.start]).flags & UNSPACED or has_stop:
        return True
    return bool(line.end - line.start < 40 and not is_lower(text[below.start]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_full(
    text: cython.p_uint,
    line: cython.pointer[LineSpan],
    below: cython.pointer[LineSpan],
    length_above: cython.Py_ssize_t,
) -> cython.bint:
    """Whether the first word of ``below`` would have made the line as long as its neighbours."""
    if text[below.start - 1] == ord("\N{IDEOGRAPHIC SPACE}"):
        return False
    word: cython.Py_ssize_t = below.start + 1
    while word < min(below.end, below.start + _SAMPLE) and ord(" ") < text[word] < FIRST_WIDE:
        word += 1
    length: cython.Py_ssize_t = line.end - line.start
    needed: cython.Py_ssize_t = length + 1 + word - below.start
    if needed * (1 + (text[line.start] >= FIRST_WIDE)) < _NARROWEST:
        return False
    widest: cython.Py_ssize_t = max(length_above, min(below.end - below.start, _SAMPLE))
    return is_lower(text[below.start]) or (length <= WIDEST and 5 * needed > 4 * widest)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_abbreviate(text: cython.p_uint, line: cython.pointer[LineSpan]) -> cython.bint:
    """Whether the line ends like "Mrs." or "e.g."."""
    i: cython.Py_ssize_t = line.end - 2
    while i > max(line.start, line.end - 6) and is_lower(text[i]):
        i -= 1
    is_short: cython.bint = i >= line.start and (
        character(text[i]).kind == UPPER or text[i] == ord(".") or i >= line.end - 4
    )
    return is_short and text[line.end - 1] == ord(".")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_item(text: cython.p_uint, line: cython.pointer[LineSpan]) -> cython.bint:
    i: cython.Py_ssize_t = line.start
    while i < line.start + 3 and is_digit(peek(text, i, line.end)):
        i += 1
    return bool(peek(text, i, line.end) in "-*•.)" and peek(text, i + 1, line.end) == " ")
