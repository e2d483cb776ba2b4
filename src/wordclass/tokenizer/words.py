"""Where a token that starts with a letter or a digit ends.

``text[:end]`` is one *chunk*: the characters between two stretches of white space.
"""

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import EXTENDS, LOWER, UNSPACED, UPPER, character
from cython.cimports.wordclass.language import patterns, shapes, word_roles
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, is_lower, peek
from cython.cimports.wordclass.language.shapes import Match, match
from cython.cimports.wordclass.language.word_roles import ENDING, LINKING, UNIT, Rules, roles_of
from cython.cimports.wordclass.tokenizer.words import case_of, is_apostrophe

_LONGEST_FILE_NAME = cython.declare(cython.int, 80)


def match_word(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> Match:
    if character(text[start]).flags & UNSPACED:
        return match(_script_run_end(text, start, end), shapes.CASELESS)
    if is_digit(text[start]) and patterns.emoji_length(text + start, end - start):
        return match(start + patterns.emoji_length(text + start, end - start), shapes.EMOTICON)
    stop: cython.Py_ssize_t = max(start + 1, run_end(text, start, end))
    if stop + 1 < end:
        size: cython.Py_ssize_t = patterns.email_length(text + start, end - start)
        size = size or patterns.url_length(text + start, end - start, False)
        if not size and peek(text, stop, end) in ":/\\._-":
            size = path_length(rules, text, start, end)
        size = size or _file_name_length(rules, text + start, end - start)
        if size:
            return match(start + size, shapes.ADDRESS)
    if is_digit(text[start]):
        return _match_number(rules, text, start, end)
    stop = _word_end(rules, text, start, stop, end)
    fused: cython.uint = roles_of(rules, text + start, stop - start, word_roles.ANY_FUSED)
    first_part: cython.Py_ssize_t = fused // word_roles.FUSED
    # In capitals, a short one is more likely an acronym: IM, HES.
    if 0 < first_part < stop - start and (stop - start > 3 or is_lower(text[stop - 1])):
        stop = start + first_part
    return match(stop, case_of(text, start, stop))


def run_end(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The end of the letters, digits and marks at ``start``, in scripts that use spaces."""
    while start < end:
        flags: cython.int = character(text[start]).flags
        if not flags & EXTENDS and (flags & UNSPACED or not is_alphanumeric(text[start])):
            break
        start += 1
    return start


def is_clitic(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether the apostrophe at ``start`` begins a word like ``'ll``."""
    stop: cython.Py_ssize_t = run_end(text, start + 1, min(end, start + 4))
    return bool(roles_of(rules, text + start + 1, stop - start - 1, word_roles.CLITIC))


def path_length(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    r"""Like /etc/hosts, $HOME/bin, C:\Tools or src/main.py, but not and/or or a closing /s."""
    if peek(text, start - 1, end) not in " ([{<\"'`“‘=" or start > _LONGEST_FILE_NAME:
        return 0
    i: cython.Py_ssize_t = start
    if peek(text, i + 1, end) == ":" and patterns.has_case(text[i]):
        i += 2
    while peek(text, i, end) in ".~" and i < start + 2:
        i += 1
    root: cython.bint = peek(text, i, end) in "/\\"
    # A drive or a leading dot is as good a sign of a path as a second slash.
    slashes: cython.int = root and i > start
    is_named: cython.bint = peek(text, start, end) in "$%." and patterns.has_case(
        peek(text, start + 1, end)
    )
    stop: cython.Py_ssize_t = start
    name: cython.Py_ssize_t = start
    has_letter: cython.bint = False
    backslashes: cython.int = 0
    while i < end and not character(text[i]).flags & UNSPACED:
        char: cython.Py_UCS4 = peek(text, i, end)
        i += 1
        if char in "/\\":
            slashes += 1
            backslashes += char == "\\"
            stop = i if stop == i - 1 and has_letter else stop
        elif is_alphanumeric(char):
            has_letter |= not is_digit(char)
            name, stop = name if stop == i - 1 else i - 1, i
        elif char not in "._-+*~$%@" or (
            char == "." and peek(text, i, end) == "." and has_letter and text[i - 2] != ord("/")
        ):
            break
    if root or is_named:
        return stop - start if has_letter and slashes + is_named >= 2 else 0
    is_file: cython.bint = peek(text, name - 1, end) == "." and roles_of(
        rules, text + name, stop - name, word_roles.EXTENSION
    )
    return (
        stop - start
        if (backslashes >= 2 or (slashes and is_file)) and is_alphanumeric(text[start])
        else 0
    )


def dot_shape(rules: Rules, word: cython.p_uint, length: cython.Py_ssize_t) -> cython.int:
    """What a dot is, straight after this word."""
    roles: cython.uint = roles_of(rules, word, length, word_roles.KEEPS_DOT)
    is_capital: cython.bint = character(word[0]).kind == UPPER
    # MS and DR are names, not titles.
    is_acronym: cython.bint = length == 2 and character(word[1]).kind == UPPER
    by_capital: cython.bint = is_capital and roles & word_roles.CAPITAL_ABBREVIATION
    shape: cython.int = shapes.FULL_STOP
    if length == 1 and is_capital:
        shape = shapes.INITIAL_DOT
    elif roles & word_roles.TITLE:
        shape = shapes.ABBREVIATION_DOT if is_acronym else shapes.TITLE_DOT
    elif _is_dotted(word, length):
        shape = shapes.ACRONYM_DOT
    elif roles & word_roles.ABBREVIATION or (by_capital and not is_acronym):
        shape = shapes.ABBREVIATION_DOT
    elif roles & word_roles.NUMBERING:
        shape = shapes.NUMBERING_DOT
    return shape


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_dotted(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Like U.S, Ph.D or B.Sc."""
    if length < 3 or is_digit(word[length - 1]):
        return False
    is_degree: cython.bint = length == 4 and word[1] == ord(".") and word[2] == ord("S")
    return is_degree or word[length - 2] == ord(".")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _script_run_end(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The end of a run in a script that is written without spaces. Rules cannot cut it."""
    i: cython.Py_ssize_t
    for i in range(start + 1, end):
        flags: cython.int = character(text[i]).flags
        script: cython.int = character(text[i]).script
        is_same: cython.bint = script in (characters.COMMON, character(text[start]).script)
        if not (flags & EXTENDS or (flags & UNSPACED and is_same and is_alphanumeric(text[i]))):
            return i
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _match_number(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> Match:
    here: cython.p_uint = text + start
    shape: cython.int = shapes.DATE_TIME
    size: cython.Py_ssize_t = patterns.date_length(here, end - start)
    size = size or patterns.time_length(here, end - start)
    if not size:
        shape, size = shapes.ADDRESS, patterns.phone_length(here, end - start)
    if not size:
        shape, size = shapes.NUMERAL, patterns.number_length(here, end - start)
    stop: cython.Py_ssize_t = start + size
    if shape == shapes.NUMERAL:
        stop += _number_tail_length(
            rules, here, size, end - start, peek(text, start - 1, end) == ","
        )
    if rules.split_units and _is_unit(rules, text, stop, end):
        return match(stop, shape)
    return match(_word_end(rules, text, start, run_end(text, stop, end), end), shape)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number_tail_length(
    rules: Rules,
    text: cython.p_uint,
    size: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    is_listing: cython.bint,
) -> cython.Py_ssize_t:
    """What follows the number ``text[:size]`` and is part of it."""
    mark: cython.Py_UCS4 = peek(text, size, end)
    digits: cython.Py_ssize_t = patterns.count_digits(text, size + 1, end, 9)
    if mark in "eE" and peek(text, size + 1, end) in "+-" and is_digit(peek(text, size + 2, end)):
        return 2 + patterns.count_digits(text, size + 2, end, end)  # type: ignore[no-any-return]
    if mark == "," and digits:
        # A decimal comma, unless it is one of a list: 1,2,3.
        is_list: cython.bint = is_listing or (
            peek(text, size + 1 + digits, end) == ","
            and is_digit(peek(text, size + 2 + digits, end))
        )
        return 0 if is_list or (rules.thousands_comma and digits > 2) else 1 + digits
    is_day: cython.bint = mark == "/" and size <= 2 and digits == 2
    is_postcode: cython.bint = mark == "-" and size == 5 and digits == 4
    if rules.join_digit_groups and (is_day or is_postcode):
        return 1 + digits
    is_decade: cython.bint = size in (2, 4) and text[size - 1] == ord("0") and is_apostrophe(mark)
    return 2 if rules.apostrophe_years and is_decade and peek(text, size + 1, end) == "s" else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _file_name_length(
    rules: Rules, text: cython.p_uint, length: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    found: cython.Py_ssize_t = 0
    length = min(length, _LONGEST_FILE_NAME)
    i: cython.Py_ssize_t = run_end(text, 0, length)
    while peek(text, i, length) in ".-_" and is_alphanumeric(peek(text, i + 1, length)):
        stop: cython.Py_ssize_t = run_end(text, i + 1, length)
        is_dot: cython.bint = text[i] == ord(".")
        if is_dot and roles_of(rules, text + i + 1, stop - i - 1, word_roles.EXTENSION):
            found = stop
        i = stop
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_unit(
    rules: Rules, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether the letters after a number are a word of their own, as in 9pm but not 4th or 3D."""
    stop: cython.Py_ssize_t = start
    while patterns.has_case(peek(text, stop, end)):
        stop += 1
    if stop == start or is_digit(peek(text, stop, end)):
        return False
    roles: cython.uint = roles_of(rules, text + start, stop - start, UNIT | ENDING)
    if stop == start + 1 and peek(text, start, end) in "aApPG":
        return peek(text, stop, end) == "." and peek(text, stop + 1, end) in "mM"
    return bool(roles & UNIT or (stop > start + 2 and not roles & ENDING))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_end(
    rules: Rules,
    text: cython.p_uint,
    start: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Extend ``text[start:stop]`` over the punctuation that belongs inside a word."""
    part: cython.Py_ssize_t = start
    while stop < end:
        mark: cython.Py_UCS4 = peek(text, stop, end)
        after: cython.Py_ssize_t = stop + 1
        while mark in "+_*" and peek(text, after, end) == mark and after < stop + 4:
            after += 1
        further: cython.Py_ssize_t = run_end(text, after, end)
        if roles_of(rules, text + start, further - start, word_roles.WHOLE):
            return further
        if roles_of(rules, text + start, after - start, word_roles.WHOLE):
            return after
        if further == after:
            break
        if is_apostrophe(mark) and not (is_digit(text[stop - 1]) and is_digit(text[after])):
            if roles_of(rules, text + start, stop - start, word_roles.ELIDED):
                return after
            if is_clitic(rules, text, stop, end):
                break
            if roles_of(rules, text + stop - 1, further - stop + 1, word_roles.NEGATION):
                return stop - 1 if stop - 1 > start else further
        elif not _joins(rules, text + part, stop - part, further - part, end - part, part > start):
            break
        part, stop = after, further
    return stop


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _joins(
    rules: Rules,
    text: cython.p_uint,
    mark: cython.Py_ssize_t,
    stop: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    is_inside: cython.bint,
) -> cython.bint:
    """Whether the runs ``text[:mark]`` and ``text[mark + 1:stop]`` are of one word."""
    char: cython.Py_UCS4 = peek(text, mark, end)
    before: cython.int = character(text[mark - 1]).kind
    after: cython.int = character(text[mark + 1]).kind
    if char in "-‐‑":
        if rules.split_hyphens:
            is_phrase: cython.bint = roles_of(rules, text + mark + 1, stop - mark - 1, LINKING)
            return bool(roles_of(rules, text, mark, word_roles.PREFIX) and not is_phrase)
        return not (is_digit(text[mark - 1]) and is_digit(text[mark + 1]))
    if char == "&":
        return bool(before == after == UPPER or stop == 3)
    if char == "*":
        return bool(after == LOWER and mark <= 2 and stop > 3)
    if char == ".":
        if is_digit(text[mark - 1]) or is_digit(text[mark + 1]):
            return bool(before == after)
        if mark == 1 and stop == 3:
            return bool(before < characters.LETTER and after < characters.LETTER)
        # A dotted name of three parts or more, like os.path.join.
        goes_on: cython.bint = peek(text, stop, end) == "." and is_lower(peek(text, stop + 1, end))
        was_dot: cython.bint = is_inside and text[-1] == ord(".")
        return bool(mark > 1 and before == after == LOWER and (goes_on or was_dot))
    # Also a soft hyphen, a word joiner, Catalan's middle dot and Hebrew's marks of abbreviation.
    return char in "_\u00ad\u2060·׳״"
