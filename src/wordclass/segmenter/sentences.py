"""Sentences in unspaced text end at 。！？ with their closing quotes, and at a real line end."""

import cython
from cython.cimports.wordclass._native.characters import CLOSING, HAN, PICTOGRAPH, character
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.segmenter.rules import END
from cython.cimports.wordclass.sentences.lines import Lines, find_line_break


def mark_sentences(
    text: cython.p_uint,
    kinds: cython.p_uchar,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    lines: Lines,
) -> cython.int:
    """Flag the last token of each sentence. ``kinds`` has the same offsets as ``text``."""
    is_ending: cython.bint = False
    in_quotes: cython.bint = False  # a straight quote does not show whether it opens or closes
    i: cython.Py_ssize_t
    for i in range(count - 1):
        start: cython.uint = tokens[i].start
        end: cython.uint = tokens[i].end
        following: cython.uint = tokens[i + 1].start
        char: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, text[start])
        next_char: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, text[following])
        in_quotes ^= char == '"'
        is_ending |= kinds[start] == END
        if char == "." and end == start + 1 and i > 0:
            is_ending |= character(text[start - 1]).script == HAN
        if following > end:
            line_break: cython.Py_ssize_t = find_line_break(text, end, following)
            if line_break < following and not lines.is_hard_wrap(line_break):
                tokens[i].flags = SENTENCE_END
                is_ending = in_quotes = False
        if is_ending and not _trails(next_char, kinds[following], in_quotes):
            if not _goes_on(char, next_char):
                tokens[i].flags = SENTENCE_END
            is_ending = False
    tokens[count - 1].flags = SENTENCE_END
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _trails(char: cython.Py_UCS4, kind: cython.uint, in_quotes: cython.bint) -> cython.bint:
    """Whether a token just after a sentence's stop still belongs to that sentence."""
    if char == '"':
        return in_quotes
    return kind == END or char in ".…~" or character(char).flags & (CLOSING | PICTOGRAPH) != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _goes_on(last: cython.Py_UCS4, following: cython.Py_UCS4) -> cython.bint:
    """The stop was inside a title, or in a quotation that a comma follows."""
    return last in "》〉" or following in "，、；：,;"
