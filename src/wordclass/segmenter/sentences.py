"""Sentence ends among a segmenter's words: at 。！？ with closing quotes, and at line ends."""

import cython
from cython.cimports.wordclass._native.characters import HAN, PICTOGRAPH, character
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.language.patterns import is_listed
from cython.cimports.wordclass.segmenter.rules import FINAL_MARK
from cython.cimports.wordclass.sentences.lines import Lines, find_line_break
from cython.cimports.wordclass.sentences.stops import is_closer, is_stop

# The few abbreviations of three letters or more that Chinese text borrows.
_SHORTENED = cython.declare(cython.p_char, b" mrs prof etc inc ltd corp feat vol fig iii vii viii ")


def mark_sentences(
    text: cython.p_uint,
    kinds: cython.p_uchar,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    lines: Lines,
) -> cython.int:
    """Flag the last token of each sentence. ``lines`` is open at the tokens' paragraph."""
    is_ending: cython.bint = False
    in_quotes: cython.bint = False
    i: cython.Py_ssize_t
    for i in range(count - 1):
        start: cython.uint = tokens[i].start
        end: cython.uint = tokens[i].end
        following: cython.uint = tokens[i + 1].start
        char: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, text[start])
        if kinds[start] != FINAL_MARK and char not in '."' and following == end and not is_ending:
            continue
        in_quotes ^= char == '"'
        if is_stop(char):
            if char != ".":
                is_ending |= char != "…"
            elif end == start + 1 and i > 0:
                is_ending |= character(text[start - 1]).script == HAN or (
                    character(text[following]).script == HAN and _is_whole(text, tokens + i - 1)
                )
        if following > end:
            line_break: cython.Py_ssize_t = find_line_break(text, end, following)
            if line_break < following and not lines.is_hard_wrap(line_break):
                tokens[i].flags = SENTENCE_END
                is_ending = in_quotes = False
        next_char: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, text[following])
        if is_ending and not _trails(next_char, in_quotes):
            # The stop may be inside a title, or in a quotation that a comma follows.
            if char not in "》〉" and next_char not in "，、；：,;":
                tokens[i].flags = SENTENCE_END
            is_ending = False
    tokens[count - 1].flags = SENTENCE_END
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_whole(text: cython.p_uint, word: cython.pointer[TokenSpan]) -> cython.bint:
    """Whether a dot after it is no part of it, as it is of an item's number, Dr. or U.S."""
    length: cython.Py_ssize_t = word.end - word.start
    if word.end < word[1].start or is_closer(text[word.end - 1], True):
        return bool(word.end == word[1].start)
    if length < 3 or text[word.end - 2] == ord("."):
        return False
    return not is_listed(text + word.start, length, _SHORTENED)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _trails(char: cython.Py_UCS4, in_quotes: cython.bint) -> cython.bint:
    """Whether a token just after a sentence's stop still belongs to that sentence."""
    is_decoration: cython.bint = char == "~" or character(char).flags & PICTOGRAPH
    return is_decoration or is_stop(char) or is_closer(char, in_quotes)
