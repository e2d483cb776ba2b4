"""Matchers for what stays in one piece in any language: addresses, numbers and emoji.

Each takes the text from some position on and returns the length of the match there, or 0.
A failure reads a bounded number of characters, so a caller that skips past every match takes
linear time. No match holds white space.

Saved taggers have features for these patterns, so changing one changes the model format.
"""

import cython
from cython.cimports.libc.string import strstr
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import REGIONAL, character, codes_of, lower
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass.language import patterns
from cython.cimports.wordclass.language.patterns import (
    is_alphanumeric,
    is_digit,
    is_spaced_alphanumeric,
    peek,
)

_NAMES = (None, "url", "email", "date", "time", "phone", "number", "emoji")
_LONGEST_NAME = cython.declare(cython.int, 80)  # of a host or a mailbox
_LONGEST_FACE = cython.declare(cython.Py_ssize_t, 14)
_MONTHS = cython.declare(cython.p_char, b" jan feb mar apr may jun jul aug sep oct nov dec ")
# Not "it", "in", "so" and the like, which follow a full stop whose space was forgotten.
_DOMAINS = cython.declare(
    cython.p_char,
    b" com org net edu gov mil int info biz io ai app dev co tv fm ly gl xyz"
    b" uk cn ca au de fr jp ru nl eu nz br ch cz pl se dk fi tw hk kr sg vn za ",
)


def name_of_pattern(word: str) -> str | None:
    """What the whole of ``word`` is: "url", "email", "date", "time", "phone", "number", "emoji"."""
    buffer: Buffer = Buffer()
    text: cython.p_uint = codes_of(word, buffer)
    return _NAMES[pattern_of(text, len(word))]


def pattern_of(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.int:
    """Which pattern matches the whole of a word."""
    letters: cython.Py_ssize_t = 0
    while letters < length and patterns.has_case(text[letters]):
        letters += 1
    pattern: cython.int = patterns.NO_PATTERN
    if letters == length:
        return pattern
    if date_length(text, length) == length:
        pattern = patterns.DATE
    elif time_length(text, length) == length:
        pattern = patterns.TIME
    elif phone_length(text, length) == length:
        pattern = patterns.PHONE
    elif number_length(text, length) == length:
        pattern = patterns.NUMBER
    elif email_length(text, length) == length:
        pattern = patterns.EMAIL
    elif url_length(text, length, False) == length:
        pattern = patterns.URL
    elif emoji_length(text, length) == length:
        pattern = patterns.EMOJI
    return pattern


def is_address(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Whether a token is a URL, an e-mail address, a handle or an emoji."""
    if peek(text, 0, length) in "@#" and patterns.is_alphanumeric(peek(text, 1, length)):
        return True
    return pattern_of(text, length) in (patterns.URL, patterns.EMAIL, patterns.EMOJI)


def is_listed(text: cython.p_uint, length: cython.Py_ssize_t, words: cython.p_char) -> cython.bint:
    """Whether a short word, lower-cased, is in ``words``: ASCII, with a space around each."""
    key = cython.declare(cython.char[20])  # type: ignore[misc, valid-type]
    if not 0 < length <= 16:
        return False
    i: cython.Py_ssize_t
    for i in range(length):
        if not ord("!") <= text[i] <= ord("~"):
            return False
        key[i + 1] = lower(text[i])
    key[0], key[length + 1], key[length + 2] = ord(" "), ord(" "), 0
    return bool(strstr(words, key) != cython.NULL)


def url_length(
    text: cython.p_uint, length: cython.Py_ssize_t, for_segmenter: cython.bint
) -> cython.Py_ssize_t:
    """An address with a scheme, or a host like ``example.org``, less closing punctuation.

    A script like Han always ends a host; ``for_segmenter``, it ends a path too.
    """
    start: cython.Py_ssize_t = _scheme_length(text, length)
    if start == 0 and not _starts_with_host(text, length):
        return 0
    end: cython.Py_ssize_t = 0
    depth: cython.int = 0
    in_path: cython.bint = False
    i: cython.Py_ssize_t
    for i in range(start, length):
        char: cython.Py_UCS4 = peek(text, i, length)
        if character(char).flags & characters.UNSPACED and (for_segmenter or not in_path):
            break
        if is_alphanumeric(char):
            end = i + 1
        elif not in_path:
            if char == "/" or (char in "?#" and start > 0 and _is_query(text + i, length - i)):
                in_path = True
                end = i + 1
            elif char not in ".-_:@" or not is_spaced_alphanumeric(peek(text, i + 1, length)):
                break
        elif not "!" <= char <= "~" or char in '<>"`':
            break
        elif char in "([{":
            depth += 1
        elif char in ")]}":
            depth -= 1
            if depth < 0:
                break
            end = i + 1
        elif char in "/=#_-+%~$":
            end = i + 1
        elif char in ",;" and _scheme_length(text + i + 1, length - i - 1):
            break
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scheme_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    i: cython.Py_ssize_t = 0
    while i < min(length, 12) and text[i] < patterns.FIRST_NON_ASCII and is_alphanumeric(text[i]):
        i += 1
    if i < 2 or peek(text, i, length) != ":":
        return 0
    if peek(text, i + 1, length) == "/" and peek(text, i + 2, length) == "/":
        return i + 3
    return i + 1 if is_listed(text, i, b" mailto ") else 0  # type: ignore[arg-type]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_query(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Whether a "?" or "#" straight after a host starts something like ``?id=7``."""
    i: cython.Py_ssize_t = 1
    while i < _LONGEST_NAME and _is_name_character(peek(text, i, length)):
        i += 1
    return i > 1 and (peek(text, 0, length) == "#" or peek(text, i, length) == "=")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _starts_with_host(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    last_label: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t = 0
    while i < _LONGEST_NAME and _is_name_character(peek(text, i, length)):
        i += 1
        if peek(text, i, length) == "." and is_spaced_alphanumeric(peek(text, i + 1, length)):
            if last_label == 0 and is_listed(text, i, b" www "):  # type: ignore[arg-type]
                return True
            i += 1
            last_label = i
    if last_label == 0 or not is_alphanumeric(text[0]):
        return False
    size: cython.Py_ssize_t = i - last_label
    first: cython.int = character(text[last_label]).kind
    if first == characters.UPPER and (size < 3 or character(text[i - 1]).kind != characters.UPPER):
        return False
    has_path: cython.bint = peek(text, i, length) == "/" and size == 2 and first == characters.LOWER
    return has_path or is_listed(text + last_label, size, _DOMAINS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_name_character(char: cython.Py_UCS4) -> cython.bint:
    return is_spaced_alphanumeric(char) or char in "-_"


def emoticon_length(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, starts_chunk: cython.bint
) -> cython.Py_ssize_t:
    """Like :-) or ^_^, in the chunk ``text[:end]``. Some count only at its start."""
    first: cython.Py_UCS4 = peek(text, start, end)
    second: cython.Py_UCS4 = peek(text, start + 1, end)
    i: cython.Py_ssize_t = start + (first == ">")
    if peek(text, i, end) in ":;=":
        i += 1 + (peek(text, i + 1, end) in "-'^")
        mouth: cython.Py_UCS4 = peek(text, i, end)
        is_plain: cython.bint = mouth in ")(" or (mouth in "DP" and first != "=")
        if not (is_plain or (mouth in "][DPpOoSs/\\|*3$@" and starts_chunk)):
            return 0
        while peek(text, i, end) == mouth:
            i += 1
    elif first == "<" and (second == "3" or (second == "/" and peek(text, start + 2, end) == "3")):
        i = start + 2 + (second == "/")
        if peek(text, i, end) in ".,%" and i + 1 < end:
            return 0
    elif first in "^-;>*@" and second in "_." and peek(text, start + 2, end) in "^-;<>*@":
        i = start + 3
        # The end of a sentence between two HTML tags is no emoticon.
        if peek(text, i, end) in "_./":
            return 0
    elif starts_chunk and first in "()" and peek(text, end - 1, end) in ":;":
        return end if end == 2 or (end == 3 and second == "-") else 0
    else:
        return 0
    return 0 if is_alphanumeric(peek(text, i, end)) or peek(text, i, end) == "$" else i - start


def face_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """An emoticon in text without spaces, where words may touch it, or one like o(∩_∩)o."""
    first: cython.Py_UCS4 = peek(text, 0, length)
    size: cython.Py_ssize_t = 1
    if first in "(（" or peek(text, 1, length) in "(（":
        size = _bracketed_face_length(text, length)
        if size or first in "(（":
            return size
        size = 1
    if first in "^=@>→←⊙≧∩¬":
        while size < 4 and (
            peek(text, size, length) in "_.ω▽﹏"
            or (first == "^" and peek(text, size, length) in "oO-")
        ):
            size += 1
        eye: cython.Py_UCS4 = peek(text, size, length)
        if (eye == first or eye == "≦" or (first == ">" and eye == "<")) and (
            size > 1 or first == "^"
        ):
            return size + 1
    size = 0
    while size < min(length, _LONGEST_FACE) and ord(" ") < text[size] < patterns.FIRST_NON_ASCII:
        size += 1
    size = emoticon_length(text, 0, size, False)
    last: cython.Py_UCS4 = peek(text, size - 1, length)
    if is_digit(last) and character(peek(text, size, length)).kind != characters.SPACE:
        return 0
    i: cython.Py_ssize_t
    for i in range(size, size + 40 * (last == "(")):
        if peek(text, i, length) in "()":
            return size if text[i] == ord("(") else 0  # it is an opening bracket
    while size and peek(text, size, length) == "|":
        size += 1
    return size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bracketed_face_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Three or more signs in brackets, with any arms on both sides."""
    has_arm: cython.bint = peek(text, 0, length) not in "(（"
    has_sign: cython.bint = False
    i: cython.Py_ssize_t
    for i in range(has_arm + 1, _LONGEST_FACE):
        char: cython.Py_UCS4 = peek(text, i, length)
        if char in ")）":
            if not has_sign or i < has_arm + 4:
                return 0
            if has_arm and not (
                _is_arm(peek(text, 0, length)) and _is_arm(peek(text, i + 1, length))
            ):
                return 0
            return i + 1 + has_arm
        is_letter: cython.bint = is_alphanumeric(char) and char not in "oOTvwωДдεзツﾟˊˋˇ"
        if is_letter or char in "(（" or character(char).kind == characters.SPACE:
            return 0
        has_sign |= char in "_*・·" or character(char).kind == characters.SYMBOL
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_arm(char: cython.Py_UCS4) -> cython.bint:
    return char in "oO\\/╮╭╰╯┐┌ㄟㄏ"


def email_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """``name@host``. The host needs no dot, as in mail inside a company."""
    if not is_spaced_alphanumeric(peek(text, 0, length)):
        return 0
    i: cython.Py_ssize_t = 1
    while i < _LONGEST_NAME and (
        _is_name_character(peek(text, i, length)) or peek(text, i, length) in ".+%'"
    ):
        i += 1
    if peek(text, i, length) != "@":
        return 0
    at: cython.Py_ssize_t = i
    has_letter: cython.bint = False
    while is_spaced_alphanumeric(peek(text, i + 1, length)) and i < at + _LONGEST_NAME:
        i += 1
        has_letter |= not is_digit(text[i])
        if peek(text, i + 1, length) in ".-_":
            i += is_spaced_alphanumeric(peek(text, i + 2, length))
    return i + 1 if has_letter else 0


def count_digits(
    text: cython.p_uint,
    start: cython.Py_ssize_t,
    length: cython.Py_ssize_t,
    most: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """The length of the run of digits at ``start``, or 0 if it is longer than ``most``."""
    count: cython.Py_ssize_t = 0
    while count <= most and is_digit(peek(text, start + count, length)):
        count += 1
    return count if count <= most else 0


def number_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Digits with commas before groups of three and any decimal points: 12,680.5 or 3.11.2."""
    end: cython.Py_ssize_t = count_digits(text, 0, length, length)
    if 0 < end <= 3:
        while peek(text, end, length) == "," and count_digits(text, end + 1, length, 3) == 3:
            end += 4
    while end > 0 and peek(text, end, length) == "." and is_digit(peek(text, end + 1, length)):
        end += 1 + count_digits(text, end + 1, length, length)
    return end


def date_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Day, month and year in any usual order: 2024-03-09, 9/3/24, 9.3.2024 or 09-Mar-24."""
    first: cython.Py_ssize_t = count_digits(text, 0, length, 4)
    separator: cython.Py_UCS4 = peek(text, first, length)
    if first in (0, 3) or separator not in "/-.":
        return 0
    month: cython.Py_ssize_t = count_digits(text, first + 1, length, 2)
    if month == 0 and first + 4 < length and is_listed(text + first + 1, 3, _MONTHS):
        month = 3
    end: cython.Py_ssize_t = first + 1 + month
    if month == 0 or peek(text, end, length) != separator:
        return 0
    last: cython.Py_ssize_t = count_digits(text, end + 1, length, 4)
    end += 1 + last
    if peek(text, end, length) == separator and is_digit(peek(text, end + 1, length)):
        return 0
    if first == 4:
        return end if last in (1, 2) else 0
    # With points and a short year it is as likely a version number.
    return end if last == 4 or (last == 2 and separator != ".") else 0


def time_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """9:30, 09:30:15 or 1:02.5."""
    hours: cython.Py_ssize_t = count_digits(text, 0, length, 2)
    end: cython.Py_ssize_t = hours
    while (
        0 < end < hours + 6
        and peek(text, end, length) == ":"
        and count_digits(text, end + 1, length, 2) == 2
    ):
        end += 3
    if end == hours:
        return 0
    if peek(text, end, length) == "." and count_digits(text, end + 1, length, 9):
        end += 1 + count_digits(text, end + 1, length, 9)
    return end


def phone_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """7 to 15 digits in groups: 555-0142, 202.555.0142, +1-202-555-0142 or 010-65550142."""
    end: cython.Py_ssize_t = peek(text, 0, length) == "+"
    dialled: cython.bint = peek(text, 0, length) in "+0"
    first: cython.Py_ssize_t = count_digits(text, end, length, 15)
    last: cython.Py_ssize_t = first
    digits: cython.Py_ssize_t = first
    groups: cython.int = 1
    end += first
    while 0 < digits <= 15 and peek(text, end, length) in "-./":
        size: cython.Py_ssize_t = count_digits(text, end + 1, length, 10)
        if size < 2:
            break
        end, digits, last, groups = end + 1 + size, digits + size, size, groups + 1
    if not 7 <= digits <= 15:
        return 0
    if groups == 1:
        return end if end > first else 0
    if groups > 2:
        return end if dialled or (last == 4 and first <= 3) else 0
    # 500-1000 is a range.
    is_round: cython.bint = peek(text, end - 1, length) == peek(text, end - 2, length) == "0"
    is_local: cython.bint = first == 3 and last == 4 and not is_round
    return end if peek(text, end - last - 1, length) == "-" and (dialled or is_local) else 0


def grapheme_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """One character as a reader sees it: with its marks, or a whole flag or emoji sequence."""
    if length == 0 or character(text[0]).kind == characters.SPACE:
        return 0
    flags: cython.int = character(text[0]).flags
    end: cython.Py_ssize_t = 1
    if flags & character(peek(text, 1, length)).flags & REGIONAL:
        end = 2
    while end < length:
        joins: cython.int = (
            flags & characters.PICTOGRAPH if text[end - 1] == ord("\N{ZERO WIDTH JOINER}") else 0
        )
        if not character(text[end]).flags & (characters.EXTENDS | joins):
            break
        end += 1
    return end


def emoji_length(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """One emoji, with its skin tone, joined parts or keycap."""
    if peek(text, 1, length) in "\ufe0f\u20e3":
        if text[0] >= patterns.FIRST_NON_ASCII or peek(text, 0, length) in "0123456789#*":
            return grapheme_length(text, length)
    # The pictographs before the arrows, like © and ™, are text unless a selector follows.
    elif (
        length > 0
        and text[0] >= ord("←")
        and character(text[0]).flags & (characters.PICTOGRAPH | REGIONAL)
    ):
        return grapheme_length(text, length)
    return 0
