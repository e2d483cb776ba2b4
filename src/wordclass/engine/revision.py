"""Changes to a paragraph's tokens, whatever cut them."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.characters import character
from cython.cimports.wordclass._native.spellings import Spellings
from cython.cimports.wordclass._native.tokens import (
    CONTINUES,
    EXPANDED,
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
)
from cython.cimports.wordclass.dictionary.matching import MATCHED
from cython.cimports.wordclass.language.patterns import (
    is_alphanumeric,
    is_digit,
    is_lower,
    is_spaced_alphanumeric,
    peek,
)
from cython.cimports.wordclass.language.usage import Usage
from cython.cimports.wordclass.sentences.lines import Lines, find_line_break, is_space
from cython.cimports.wordclass.sentences.stops import is_stop

# A word that is this common, in a million, has a capital only at the start of a sentence.
_FUNCTION_WORD = cython.declare(cython.int, 500)


def join_compounds(
    text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
) -> cython.void:
    """Make one token of words with hyphens between them, but not of a range like 10-20."""
    kept: cython.Py_ssize_t = first
    i: cython.Py_ssize_t
    for i in range(first, tokens.count):
        token: TokenSpan = tokens.items[i]
        word: cython.pointer[TokenSpan] = tokens.items + (kept - 1)
        if kept > first and word.end == token.start and not word.flags & SENTENCE_END:
            end: cython.Py_ssize_t = tokens.items[tokens.count - 1].end
            at: cython.Py_ssize_t = token.start
            if _is_link(text, word.start, at, end) or _is_link(text, word.start, at - 1, end):
                word.end, word.flags = token.end, token.flags & ~CONTINUES
                # In can't-miss, the contraction is inside the compound.
                while kept > first + 1 and word[-1].end == word.start and _is_clitic(text, word):
                    word[-1].end, word[-1].flags = word.end, word.flags
                    word, kept = word - 1, kept - 1
                continue
        tokens.items[kept] = token
        kept += 1
    tokens.count = kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_link(
    text: cython.p_uint, start: cython.Py_ssize_t, i: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    if i <= start or peek(text, i, end) not in "-‐‑":
        return False
    before: cython.Py_UCS4 = peek(text, i - 1, end)
    after: cython.Py_UCS4 = peek(text, i + 1, end)
    is_range: cython.bint = is_digit(before) and is_digit(after)
    return is_spaced_alphanumeric(before) and is_spaced_alphanumeric(after) and not is_range


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_clitic(text: cython.p_uint, word: cython.pointer[TokenSpan]) -> cython.bint:
    return bool(is_spaced_alphanumeric(peek(text, word.start - 1, word.end)))


def continue_after_entries(
    text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t, usage: Usage, lines: Lines
) -> cython.int:
    """Let the stop of a dictionary's entry end a sentence only if another plainly begins."""
    end: cython.Py_ssize_t = tokens.items[tokens.count - 1].end
    lines.open(text, tokens.items[first].start, end)
    i: cython.Py_ssize_t
    for i in range(first, tokens.count - 1):
        token: cython.pointer[TokenSpan] = tokens.items + i
        if token.flags & (MATCHED | SENTENCE_END) != MATCHED | SENTENCE_END:
            continue
        if not (is_stop(text[token.end - 1]) and is_alphanumeric(text[token.start])):
            continue
        word: cython.p_uint = text + token[1].start
        length: cython.Py_ssize_t = token[1].end - token[1].start
        if not is_lower(word[0]):
            is_line_end: cython.bint = (
                find_line_break(text, token.end, token[1].start) < token[1].start
            )
            if is_line_end and not lines.is_hard_wrap(token.end):
                continue
            is_opener: cython.bint = (
                character(word[0]).to_lower
                and usage.per_million(word, length) > _FUNCTION_WORD
                and usage.is_ordinary(word, length)
            )
            # Not so in a name or a citation: "feat. The Roots", "Cir. A. 12".
            is_prose: cython.bint = i + 2 < tokens.count and (
                is_lower(text[token[2].start]) or peek(text, token[2].start, end) in ",'’"
            )
            if is_opener and is_prose:
                continue
        token.flags &= ~SENTENCE_END
    return 0


def squeeze_spaces(
    text: cython.p_uint,
    tokens: cython.pointer[TokenSpan],
    count: cython.Py_ssize_t,
    spellings: Spellings,
    first: cython.Py_ssize_t,
    aside: Spellings,
) -> cython.int:
    """Give a word that holds a line break, or other odd white space, a form with plain spaces.

    The tokens' spellings begin at ``first``, and are written again with the new ones among them.
    """
    entry: cython.p_uint = spellings.entries + first
    aside.length = 0
    i: cython.Py_ssize_t
    j: cython.Py_ssize_t
    for i in range(count):
        if tokens[i].flags & EXPANDED:
            memcpy(aside.add(EXPANDED, entry[1]), entry + 2, 4 * entry[1])
            entry += 2 + entry[1]
            continue
        size: cython.Py_ssize_t = tokens[i].end - tokens[i].start
        is_odd: cython.bint = False
        for j in range(tokens[i].start + 1, tokens[i].end):
            if is_space(text[j]):
                size -= is_space(text[j - 1])
                is_odd |= text[j] != ord(" ") or is_space(text[j - 1])
        if is_odd:
            tokens[i].flags |= EXPANDED
            out: cython.p_uint = aside.add(EXPANDED, size)
            for j in range(tokens[i].start, tokens[i].end):
                if j == tokens[i].start or not (is_space(text[j]) and is_space(text[j - 1])):
                    out[0] = ord(" ") if is_space(text[j]) else text[j]
                    out += 1
    spellings.length = first
    return cython.cast(cython.int, spellings.extend(aside))
