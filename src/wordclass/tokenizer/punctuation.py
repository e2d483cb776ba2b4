"""Where a token that starts with punctuation or a symbol ends. ``text[:end]`` is one chunk."""

import cython
from cython.cimports.wordclass._native.characters import CLOSING, EXTENDS, OPENING, character
from cython.cimports.wordclass.language import patterns, shapes
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, peek
from cython.cimports.wordclass.language.shapes import Match, match
from cython.cimports.wordclass.language.word_roles import (
    ANY_FUSED,
    CLIPPED,
    EXTENSION,
    FUSED,
    Rules,
    roles_of,
)
from cython.cimports.wordclass.sentences.stops import is_stop
from cython.cimports.wordclass.tokenizer.words import (
    case_of,
    is_apostrophe,
    is_clitic,
    path_length,
    run_end,
)


def match_punctuation(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> Match:
    size: cython.Py_ssize_t = patterns.emoji_length(text + start, end - start)
    size = size or patterns.emoticon_length(text, start, end, start == 0)
    if size:
        return match(start + size, shapes.EMOTICON)
    size = path_length(rules, text, start, end)
    if size:
        return match(start + size, shapes.ADDRESS)
    found: Match = _match_prefixed(rules, text, start, end)
    if found.end == start:
        found = _match_plain(text, start, end)
    while character(peek(text, found.end, end)).flags & EXTENDS:
        found.end += 1
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _match_prefixed(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> Match:
    """A word or number with a mark in front, like 's, @name or -5; else an empty match."""
    char: cython.Py_UCS4 = peek(text, start, end)
    after: cython.Py_ssize_t = start + 1
    starts_word: cython.bint = peek(text, start - 1, end) in ' ([{"“=~$'
    stop: cython.Py_ssize_t = after
    if char in "'’‘" and not is_alphanumeric(peek(text, start - 1, end)):
        size: cython.Py_ssize_t = run_end(text, after, min(end, after + 8)) - start
        first_part: cython.Py_ssize_t = roles_of(rules, text + start, size, ANY_FUSED) // FUSED
        if 1 < first_part < size:
            return match(start + first_part, case_of(text, after, after + 1))
    if char in "@#" and not is_alphanumeric(peek(text, start - 1, end)):
        if char == "@":
            stop += patterns.url_length(text + after, end - after, False)
        while is_alphanumeric(peek(text, stop, end)) or peek(text, stop, end) == "_":
            stop += 1
        if stop > after + patterns.count_digits(text, after, end, end) and (
            char == "#" or not is_digit(text[after])
        ):
            return match(stop, shapes.HANDLE)
    elif is_apostrophe(char):
        stop = run_end(text, after, end)
        is_quoted: cython.bint = starts_word and is_apostrophe(peek(text, stop, end))
        if is_clitic(rules, text, start, end) and (not starts_word or stop == end):
            return match(stop, shapes.LOWERCASE)
        if starts_word and roles_of(rules, text + after, stop - after, CLIPPED):
            return match(stop + is_quoted, shapes.LOWERCASE)
        is_year: cython.bint = (
            rules.apostrophe_years and patterns.count_digits(text, after, end, 2) == 2
        )
        if is_year and starts_word and not is_quoted:
            return match(stop, shapes.NUMERAL)
    elif char == "&":
        return match(start + _entity_length(text + start, end - start), shapes.SYMBOL)
    elif char == "+" and patterns.phone_length(text + start, end - start):
        return match(start + patterns.phone_length(text + start, end - start), shapes.ADDRESS)
    elif char == "." and peek(text, start - 1, end) in ")]":
        stop = run_end(text, after, end)
        if roles_of(rules, text + after, stop - after, EXTENSION) and text[after] >= ord("a"):
            return match(stop, shapes.LOWERCASE)
    elif char in ".+-−" and starts_word:
        if is_digit(peek(text, after, end)) and not patterns.time_length(text + after, end - after):
            return match(after + patterns.number_length(text + after, end - after), shapes.NUMERAL)
        stop = run_end(text, after, end)
        if char == "." and roles_of(rules, text + after, stop - after, EXTENSION):
            return match(stop, shapes.LOWERCASE)
    return match(start, shapes.SYMBOL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _entity_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """The length of an HTML entity like &amp; or &#39;, which text from the web often keeps."""
    name: cython.Py_ssize_t = 1 + (peek(text, 1, length) == "#")
    stop: cython.Py_ssize_t = run_end(text, name, min(length, 9))
    is_named: cython.bint = stop >= name + 2 and (
        name == 2 or "a" <= peek(text, stop - 1, length) <= "z"
    )
    return stop + 1 if is_named and peek(text, stop, length) == ";" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _match_plain(text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> Match:
    char: cython.Py_UCS4 = peek(text, start, end)
    flags: cython.int = character(char).flags
    stop: cython.Py_ssize_t = start + 1
    if is_stop(char):
        only_dots: cython.bint = char in ".…"
        while is_stop(peek(text, stop, end)):
            if only_dots and stop > start + 2 and peek(text, stop, end) not in ".…":
                break
            only_dots &= peek(text, stop, end) in ".…"
            stop += 1
        if not only_dots:
            return match(stop, shapes.OTHER_STOP)
        return match(
            stop, shapes.FULL_STOP if char == "." and stop == start + 1 else shapes.ELLIPSIS
        )
    if char in "\"'`‘’“”«»‹›":
        stop += char in "'`‘’" and peek(text, stop, end) == char
        return match(stop, _quote_shape(text, start, stop, end))
    if flags & (OPENING | CLOSING) or char in "¿¡":
        return match(stop, shapes.CLOSING_MARK if flags & CLOSING else shapes.OPENING_MARK)
    if _is_ornament(char):
        while _is_ornament(peek(text, stop, end)) and not patterns.emoji_length(
            text + stop, end - stop
        ):
            stop += 1
        # Two different ones are separate, unless they draw an arrow or compare.
        if stop == start + 2 and peek(text, start + 1, end) != char:
            stop -= not (char in "-=<>" and peek(text, start + 1, end) in "-=>")
    else:
        while peek(text, stop, end) == char:
            stop += 1
    if char in ",，、،":
        return match(stop, shapes.COMMA)
    if char in ":;：；":
        return match(stop, shapes.COLON)
    if char in "*_~" and peek(text, stop - 1, end) == char and stop <= start + 3 and start > 0:
        # The end of emphasis, like a closing quote, stays with the stop before it.
        is_closing: cython.bint = (
            is_stop(text[start - 1]) or peek(text, start - 1, end) in "\"”’')]"
        )
        if is_closing and not is_alphanumeric(peek(text, stop, end)):
            return match(stop, shapes.CLOSING_MARK)
    if stop > start + 2:
        return match(stop, shapes.DECORATION)
    return match(stop, shapes.DASH if char in "-–—―•·*" else shapes.SYMBOL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_ornament(char: cython.Py_UCS4) -> cython.bint:
    return char in "-=*~_+<>|^"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _quote_shape(
    text: cython.p_uint, start: cython.Py_ssize_t, stop: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.int:
    """Languages disagree on which way quotes face, so their place in the chunk comes first."""
    shape: cython.int = shapes.CLOSING_MARK
    flags: cython.int = character(text[start]).flags
    if start == 0 and stop == end:
        if not flags & CLOSING:
            shape = (
                shapes.OPENING_MARK
                if flags & OPENING or text[start] == ord("`")
                else shapes.LONE_QUOTE
            )
    elif start == 0:
        if peek(text, stop, end) not in ",;:?!)":
            shape = shapes.OPENING_MARK
    elif stop < end and (
        flags & OPENING
        or character(text[start - 1]).flags & OPENING
        or (is_alphanumeric(text[stop]) and peek(text, start - 1, end) in "\"'-—:/")
    ):
        shape = shapes.OPENING_MARK
    return shape
