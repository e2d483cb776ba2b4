"""Finds what layout has done to a paragraph's spelling, and says what to read in its place."""

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.wordclass._native.characters import HAN, UNSPACED, UPPER, character
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.engine import accidents
from cython.cimports.wordclass.engine.accidents import Accident, Kind
from cython.cimports.wordclass.language.folding import narrow
from cython.cimports.wordclass.language.patterns import (
    has_case,
    is_alphanumeric,
    is_digit,
    is_listed,
    is_lower,
    is_spaced_alphanumeric,
    peek,
)
from cython.cimports.wordclass.language.scripts import main_script
from cython.cimports.wordclass.language.traits import (
    FULL_WIDTH,
    HANZI,
    KANA,
    LINE_BREAK,
    ODD_QUOTE,
    ODDITY,
)
from cython.cimports.wordclass.language.usage import DECOMPOSED, LONG_S, ODD_HYPHENS, Usage
from cython.cimports.wordclass.sentences.lines import (
    FIRST_WIDE,
    PARAGRAPH_SEPARATOR,
    Layout,
    Lines,
    find_line_break,
    is_line_break,
    is_space,
    looks_wrapped,
)

from wordclass._native.memory import zeroed

_BLOCK_ELEMENTS = cython.declare(
    cython.p_char,
    b" address article aside blockquote body br caption center dd details div dl dt fieldset"
    b" figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main nav ol"
    b" option p pre script section style summary table tbody td tfoot th thead title tr ul ",
)
_INLINE_ELEMENTS = cython.declare(
    cython.p_char,
    b" a abbr b bdi big button cite code del dfn em font i ins kbd label mark q rb rp rt ruby s"
    b" samp small span strike strong sub sup time tt u var wbr ",
)

_LIGATURES = cython.declare(cython.p_char, b"ff fi fl ffifflst st ")  # from U+FB00 on, in threes
_LETTERS = cython.declare(cython.uint, 0x2000)  # Latin, Greek and Cyrillic ones come before this
_ACCENTS = cython.declare(cython.uint, 0x46)  # from U+0300 on, the last that composes
_LONGEST_TAG = cython.declare(cython.Py_ssize_t, 4000)
_LONGEST_PART = cython.declare(cython.Py_ssize_t, 24)  # of a broken word
# A compound that some writers run together is this much rarer than either of its words.
_RARER = cython.declare(cython.int, 200)
# How often a string occurs in ten million words, if it is a word; a common one; one like "not".
_KNOWN = cython.declare(cython.int, 3)
_COMMON = cython.declare(cython.int, 400)
_FUNCTION_WORD = cython.declare(cython.int, 20_000)


def suspects(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t, traits: cython.int
) -> cython.int:
    """The kinds of accident that a paragraph may have, to judge by its traits."""
    found: cython.int = accidents.MARKS if traits & ODDITY else 0
    if traits & (KANA | HANZI):
        return found | (accidents.UNSPACED_LINES if traits & LINE_BREAK else 0)
    i: cython.Py_ssize_t
    for i in range(start + 1, end if traits & ODD_QUOTE else 0):
        code: cython.int = text[i]
        before: cython.int = text[i - 1]
        is_quote: cython.int = (code == ord("´")) | (code == ord("‘")) | (code == ord("′"))
        found |= is_quote & (before > ord("@"))  # as MARKS, with no branch
    return found | (accidents.WIDE_LETTERS if traits & FULL_WIDTH else 0)


@cython.final
@cython.cclass
class Accidents(Buffer):  # type: ignore[misc]
    items: cython.pointer[Accident]
    count: cython.Py_ssize_t
    _composed: cython.p_ushort

    def __init__(self, joins_spaces: cython.bint) -> None:
        """Unless it ``joins_spaces``, no token comes to hold white space, as a tag may."""
        self._joins_spaces, self._lines = joins_spaces, Lines()

    def find(
        self,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        suspected: cython.int,
        usage: Usage,
    ) -> cython.int:
        """List a paragraph's accidents in order, and say whether any changes a token."""
        self._text, self._start, self._end = text, start, end
        self._lines.open(text, start, end)
        self.count = self._is_needed = 0
        i: cython.Py_ssize_t = start
        while i < end:
            char: cython.Py_UCS4 = peek(text, i, end)
            if is_line_break(char):
                i = self._read_line_break(i, suspected)
            elif suspected == accidents.UNSPACED_LINES:
                i = find_line_break(text, i, end)
            elif char == "<" and self._joins_spaces:
                i = self._read_tag(i)
            elif char in "-\N{HYPHEN}\N{NON-BREAKING HYPHEN}¬":
                i = self._read_hyphen(i, usage)
            elif char < "\N{SOFT HYPHEN}":
                i += 1
                while i < end and (ord("<") < text[i] <= ord("z") or text[i] == ord(" ")):
                    i += 1
            elif _is_invisible(char):
                i = self._read_invisible(i, usage)
            elif "\u0300" <= char <= "\u0345":
                i = self._read_accents(i, usage)
            else:
                i = self._read_letter(i, suspected, usage)
        return self._is_needed

    def _add(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, kind: Kind, code: cython.uint
    ) -> cython.Py_ssize_t:
        """Read ``code``, or nothing for 0, in the place of ``text[start:end]``; return ``end``."""
        size: cython.size_t = (self.count + 1) * cython.sizeof(Accident)
        self.items = cython.cast(cython.pointer[Accident], self.reserve(size))
        item: cython.pointer[Accident] = self.items + self.count
        item.start, item.end, item.kind, item.size, item.codes[0] = start, end, kind, code > 0, code
        self.count += 1
        if kind != Kind.BLANK:
            self._is_needed = True
        elif code == 0:  # beside punctuation, a line break cuts no word
            before: cython.Py_UCS4 = self._at(start - 1)
            cuts_word: cython.bint = before not in "，。：；、！？）”" and is_alphanumeric(
                self._at(end)
            )
            self._is_needed |= cuts_word or _is_ascii_word(before)
        return end

    def _at(self, i: cython.Py_ssize_t) -> cython.Py_UCS4:
        """A character of the paragraph, or a space outside it."""
        place: cython.Py_ssize_t = i - self._start
        return cython.cast(
            cython.Py_UCS4, peek(self._text + self._start, place, self._end - self._start)
        )

    def _read_before(self, i: cython.Py_ssize_t) -> cython.Py_UCS4:
        """The last character that is read before ``i``."""
        item: cython.pointer[Accident] = self.items + self.count
        # Of many in a row, one will have put a space between two words.
        while item not in (self.items, self.items + (self.count - 4)) and item[-1].end == i:
            item -= 1
            if item.size:
                return cython.cast(cython.Py_UCS4, item.codes[item.size - 1])
            i = item.start
        return self._at(i - 1)

    def _read_letter(
        self, i: cython.Py_ssize_t, suspected: cython.int, usage: Usage
    ) -> cython.Py_ssize_t:
        char: cython.Py_UCS4 = self._at(i)
        before: cython.Py_UCS4 = self._at(i - 1)
        after: cython.Py_UCS4 = self._at(i + 1)
        if "ﬀ" <= char <= "ﬆ":
            self._add(i, i + 1, Kind.SPELLING, 0)
            item: cython.pointer[Accident] = self.items + (self.count - 1)
            item.size = _letters_of(char, item.codes)
        elif char == "ſ" and not usage.has_habit(LONG_S):
            self._add(i, i + 1, Kind.SPELLING, ord("s"))
        elif char in "ʼ´‘′＇" and usage.has_clitics and _is_apostrophe(char, before, after):
            self._add(i, i + 1, Kind.SPELLING, ord("'"))
        elif suspected & accidents.WIDE_LETTERS and narrow(char) != char:
            is_in_word: cython.bint = _is_wide_word(before) or _is_wide_word(after)
            if is_in_word or _is_wide_word(char):
                self._add(i, i + 1, Kind.SPELLING, narrow(char))
        return i + 1

    def _read_accents(self, i: cython.Py_ssize_t, usage: Usage) -> cython.Py_ssize_t:
        """Compose a letter with its accents, unless the model knows them better apart."""
        is_taken: cython.bint = self.count and self.items[self.count - 1].end == i
        letter: cython.uint = cython.cast(cython.uint, self._at(i - 1))
        stop: cython.Py_ssize_t = i
        while composed := self._compose(letter, self._at(stop)):
            letter, stop = composed, stop + 1
        if stop == i or is_taken or usage.has_habit(DECOMPOSED):
            return i + 1
        first: cython.Py_ssize_t = self._word_start(i)
        last: cython.Py_ssize_t = self._word_end(stop)
        known: cython.longlong = usage.counts(self._text + first, last - first).total
        word = cython.declare(cython.uint[160])  # type: ignore[misc, valid-type]
        if known and known > usage.counts(word, self._spell(first, last, word, usage)).total:
            return stop
        return self._add(i - 1, stop, Kind.SPELLING, letter)

    def _compose(self, letter: cython.uint, accent: cython.Py_UCS4) -> cython.uint:
        """The one character for the two, or 0."""
        place: cython.uint = cython.cast(cython.uint, accent) - ord("\u0300")
        if place >= _ACCENTS or letter >= _LETTERS:
            return 0
        if self._composed == cython.NULL:
            with cython.gil:
                _COMPOSITIONS[:] = _COMPOSITIONS or [_compositions()]
                self._table = _COMPOSITIONS[0]
                self._composed = cython.cast(cython.p_ushort, address_of(self._table))
        return cython.cast(cython.uint, self._composed[place * _LETTERS + letter])

    def _read_invisible(self, i: cython.Py_ssize_t, usage: Usage) -> cython.Py_ssize_t:
        text: cython.p_uint = self._text
        before: cython.Py_UCS4 = self._at(i - 1)
        if self._at(i) in "\u200c\u200d" and not _is_plain(before):
            return i + 1  # a joiner is part of the spelling of Persian, Tamil and emoji
        stop: cython.Py_ssize_t = i
        is_soft: cython.bint = True
        may_divide: cython.bint = False
        while _is_invisible(self._at(stop)):
            is_soft &= text[stop] == ord("\N{SOFT HYPHEN}")
            may_divide |= text[stop] == ord("\N{ZERO WIDTH SPACE}")
            stop += 1
        after: cython.Py_UCS4 = self._at(stop)
        follows_tag: cython.bint = (
            self.count and self.items[self.count - 1].end == i and before == ">"
        )
        if is_soft and not is_space(before) and not follows_tag:
            self._add(i, stop, Kind.SPELLING, 0)
            below: cython.Py_ssize_t = self._next_line(stop)
            is_broken: cython.bint = below and is_alphanumeric(text[below])
            return self._add(stop, below, Kind.BLANK, 0) if is_broken else stop
        divides: cython.bint = False
        if may_divide and is_alphanumeric(before) and is_alphanumeric(after):
            if has_case(before) and has_case(after):
                divides = not self._is_one_word(i, stop, usage)
            else:
                divides = not (character(before).script == character(after).script == HAN)
        kind: Kind = Kind.LEADING if is_space(before) and not is_space(after) else Kind.TRAILING
        return self._add(i, stop, kind, ord(" ") * divides)

    def _read_tag(self, i: cython.Py_ssize_t) -> cython.Py_ssize_t:
        tag: cython.p_uint = self._text + i
        length: cython.Py_ssize_t = min(self._end - i, _LONGEST_TAG)
        is_closing: cython.bint = peek(tag, 1, length) == "/"
        name: cython.Py_ssize_t = 1 + is_closing
        stop: cython.Py_ssize_t = name
        while _is_ascii_word(peek(tag, stop, length)) or peek(tag, stop, length) in "-:!":
            stop += 1
        size: cython.Py_ssize_t = stop
        has_value: cython.bint = False
        while size < length and peek(tag, size, length) not in "<>":
            has_value |= tag[size] == ord("=") and peek(tag, size + 1, length) != "="
            size += 1
        is_declaration: cython.bint = peek(tag, 1, length) == "!" and stop > 3
        if peek(tag, size, length) != ">" or not (has_case(tag[name]) or is_declaration):
            return i + 1
        is_block: cython.bint = is_listed(tag + name, stop - name, _BLOCK_ELEMENTS)
        is_empty: cython.bint = tag[size - 1] == ord("/")
        if size > stop + 1 + is_empty:
            is_tag: cython.bint = is_space(tag[stop]) and (
                is_declaration or (has_value and _has_attribute(tag + stop, size - stop))
            )
        else:
            is_known: cython.bint = is_block or is_listed(tag + name, stop - name, _INLINE_ELEMENTS)
            is_tag = (size == stop or is_empty or is_space(tag[stop])) and (
                is_known or is_closing or is_empty
            )
        if not is_tag:
            return i + 1
        code: cython.uint = PARAGRAPH_SEPARATOR * is_block
        after: cython.Py_UCS4 = self._at(i + size + 1)
        if not is_block and is_alphanumeric(self._read_before(i)) and is_alphanumeric(after):
            code = ord(" ")
        trails: cython.bint = (
            is_closing or is_empty or is_listed(tag + name, stop - name, " br hr ")
        )
        return self._add(i, i + size + 1, Kind.TRAILING if trails else Kind.LEADING, code)

    def _read_hyphen(self, i: cython.Py_ssize_t, usage: Usage) -> cython.Py_ssize_t:
        """OCR writes ¬ for a hyphen at the end of a line."""
        char: cython.Py_UCS4 = self._at(i)
        below: cython.Py_ssize_t = self._next_line(i + 1)
        is_broken: cython.bint = below and _is_letter(self._at(i - 1))
        is_broken = is_broken and (_is_letter(self._at(below)) or is_digit(self._at(below)))
        if is_broken and self._is_one_word(i, below, usage):
            self._add(i, i + 1, Kind.SPELLING, 0)
            return self._add(i + 1, below, Kind.BLANK, 0)
        if is_broken if char == "¬" else char != "-" and not usage.has_habit(ODD_HYPHENS):
            self._add(i, i + 1, Kind.SPELLING, ord("-"))
        if is_broken and (not self._is_interrupted(i, below, usage) or self._lines.is_hard_wrap(i)):
            return self._add(i + 1, below, Kind.BLANK, 0)
        return i + 1

    def _read_line_break(self, i: cython.Py_ssize_t, suspected: cython.int) -> cython.Py_ssize_t:
        """Undo wrapping, since tidied lines no longer have the lengths that show it."""
        text: cython.p_uint = self._text
        below: cython.Py_ssize_t = self._next_line(i)
        if not below:
            return i + 1
        while is_space(text[i - 1]):
            i -= 1
        is_unspaced: cython.bint = suspected & accidents.UNSPACED_LINES != 0
        if is_unspaced and self._at(i - 1) in "。！？" and is_alphanumeric(text[below]):
            return below  # the sentence ends there, wrapped or not
        layout = cython.declare(Layout)
        self._lines.describe(i, cython.address(layout))
        # However short the lines are, no sentence begins in the middle of a number.
        cuts_number: cython.bint = is_digit(text[i - 1]) and is_digit(text[below])
        cuts_number &= is_unspaced and layout.is_sliced and layout.is_finished
        if not (cuts_number or looks_wrapped(cython.address(layout))):
            return below
        has_space: cython.bint = _is_letter(self._at(i - 1)) and _is_letter(self._at(below))
        if layout.is_sliced and is_line_break(text[i]) and is_line_break(text[below - 1]):
            has_space &= is_lower(text[i - 1]) and not is_lower(text[below])
        if is_unspaced and not (has_space and text[below] < FIRST_WIDE):
            left: cython.Py_ssize_t = max(self._start, i - layout.width)
            right: cython.Py_ssize_t = min(self._end, below + layout.width)
            if min(text[i - 1], text[below]) >= FIRST_WIDE or main_script(text, left, right) == HAN:
                is_prose: cython.bint = _has_clauses(text, left, right)
                return self._add(i, below, Kind.BLANK, 0) if is_prose else below
        reads_on: cython.bint = is_lower(text[below]) or layout.lower_starts or layout.is_finished
        if reads_on and text[below] != ord(">"):  # the marks of a quoted e-mail
            self._add(i, below, Kind.BLANK, ord(" "))
        return below

    def _next_line(self, i: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where the next line's first word is, if only white space comes first; otherwise 0."""
        has_break: cython.bint = False
        while i < self._end and is_space(self._text[i]):
            has_break |= is_line_break(self._text[i]) != 0
            i += 1
        return i if has_break and i < self._end and self._joins_spaces else 0

    def _word_start(self, i: cython.Py_ssize_t) -> cython.Py_ssize_t:
        limit: cython.Py_ssize_t = i - _LONGEST_PART
        while i > limit and _is_in_word(self._at(i - 1)):
            i -= 1
        return i

    def _word_end(self, i: cython.Py_ssize_t) -> cython.Py_ssize_t:
        limit: cython.Py_ssize_t = i + _LONGEST_PART
        while i < limit and _is_in_word(self._at(i)):
            i += 1
        return i

    def _spell(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, word: cython.p_uint, usage: Usage
    ) -> cython.Py_ssize_t:
        """Write letters as the lexicon would have them, and return their number."""
        size: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(start, end):
            char: cython.Py_UCS4 = self._at(i)
            composed: cython.uint = self._compose(word[size - 1], char) if size else 0
            if composed and not usage.has_habit(DECOMPOSED):
                word[size - 1] = composed
            elif char == "ſ" and not usage.has_habit(LONG_S):
                size += _letters_of("s", word + size)
            else:
                size += _letters_of(char, word + size)
        return size

    def _is_one_word(
        self, left: cython.Py_ssize_t, right: cython.Py_ssize_t, usage: Usage
    ) -> cython.int:
        """Whether the letters that end at ``left`` and start at ``right`` belong together."""
        first: cython.Py_ssize_t = self._word_start(left)
        last: cython.Py_ssize_t = self._word_end(right)
        word = cython.declare(cython.uint[160])  # type: ignore[misc, valid-type]
        mark: cython.Py_ssize_t = self._spell(first, left, word, usage)
        size: cython.Py_ssize_t = mark + self._spell(right, last, word + mark, usage)
        if mark in (0, size) or _is_in_address(self._text, self._start, first):
            return False
        is_in_compound: cython.bint = self._at(last) in "-‐‑" or self._at(first - 1) in "-‐‑"
        return not _is_compound(usage, word, mark, size, is_in_compound)

    def _is_interrupted(
        self, left: cython.Py_ssize_t, right: cython.Py_ssize_t, usage: Usage
    ) -> cython.bint:
        """Whether a new speaker begins, as in "I was-⏎What?" and not in "Anglo-⏎Saxon"."""
        text: cython.p_uint = self._text
        if is_lower(text[right]):
            return False
        first: cython.Py_ssize_t = self._word_start(left)
        stammers: cython.bint = text[first] == text[right]
        stammers &= self._at(first + 1) == self._at(right + 1)
        if stammers or 10 * usage.per_million(text + first, left - first) > _FUNCTION_WORD:
            return True
        size: cython.Py_ssize_t = self._word_end(right) - right
        found = usage.counts(text + right, size)
        is_opener: cython.bint = 100 * usage.per_million(text + right, size) > _FUNCTION_WORD
        return bool(found.total > 2 * found.written and (is_opener or is_lower(text[first])))


_COMPOSITIONS: list[memoryview] = []  # once they have been needed


def _compositions() -> memoryview:
    """For each accent, then each letter, the character that Unicode's form NFC makes of them."""
    from unicodedata import decomposition, normalize

    size: cython.Py_ssize_t = _ACCENTS * _LETTERS
    table = memoryview(zeroed(2 * size)).cast("H")  # most pages stay untouched
    for code in [*range(0xC0, 0x500), *range(0x1E00, _LETTERS)]:
        parts = decomposition(chr(code)).split()
        if len(parts) == 2 and "<" not in parts[0] and normalize("NFC", chr(code)) == chr(code):
            table[(int(parts[1], 16) - 0x300) * _LETTERS + int(parts[0], 16)] = code
    return table


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_compound(
    usage: Usage,
    word: cython.p_uint,
    mark: cython.Py_ssize_t,
    size: cython.Py_ssize_t,
    has_hyphen: cython.bint,
) -> cython.bint:
    """Whether ``word[:size]`` has a hyphen at ``mark``. It ``has_hyphen`` if there is another."""
    joined: cython.longlong = usage.counts(word, size).total
    parts: cython.longlong = min(
        usage.counts(word, mark).total, usage.counts(word + mark, size - mark).total
    )
    is_new_word: cython.bint = is_lower(word[mark - 1]) and character(word[mark]).kind == UPPER
    memmove(word + mark + 1, word + mark, 4 * (size - mark))
    word[mark] = ord("-")
    # No typesetter breaks a word after its first letter.
    if usage.counts(word, size + 1).total * (10 if mark == 1 else 1) > joined:
        return True
    if joined == 0 and (is_new_word or mark == 1):
        return True
    # A corpus may keep the hyphen in one of the two words, as in il- kelb and pouvez -vous.
    front: cython.longlong = usage.counts(word, mark + 1).total
    back: cython.longlong = usage.counts(word + mark, size + 1 - mark).total
    clitic: cython.longlong = max(front, back)
    is_free: cython.bint = not joined or (has_hyphen and back > joined)
    if is_free and clitic > 1 and clitic * 10_000_000 >= _COMMON * usage.size:
        is_short: cython.bint = back > front and size - mark < 3  # like the end of many a word
        if not is_short or usage.counts(word, mark).total:
            return True
    rate: cython.longlong = parts * 10_000_000 // usage.size
    if parts < 3 or rate < (_KNOWN if min(mark, size - mark) > 2 else _COMMON):
        return False
    if joined * 10_000_000 >= 3 * _KNOWN * usage.size or (rate > _FUNCTION_WORD and not has_hyphen):
        return False
    return has_hyphen or parts > _RARER * joined


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _letters_of(char: cython.Py_UCS4, codes: cython.p_uint) -> cython.int:
    """Write the letters of a ligature, none for a soft hyphen, or else the character."""
    codes[0] = narrow(char)
    if not "ﬀ" <= char <= "ﬆ":
        return char != "\N{SOFT HYPHEN}"
    letters: cython.p_char = _LIGATURES + 3 * (cython.cast(cython.int, char) - ord("ﬀ"))
    codes[0], codes[1], codes[2] = letters[0], letters[1], letters[2]
    return 2 + (codes[2] != ord(" "))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_clauses(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether it is prose, and no table whose rows happen to be of one length."""
    i: cython.Py_ssize_t
    for i in range(start + 1, end):
        char: cython.Py_UCS4 = peek(text, i, end)
        if char in "，。" or (char in "、,." and character(text[i - 1]).flags & UNSPACED):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_attribute(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Whether a name and = come first, or second, which they do not in "a<b and if c=d>e"."""
    words: cython.int = 0
    i: cython.Py_ssize_t = 1
    while i < length and text[i] != ord("="):
        char: cython.Py_UCS4 = peek(text, i, length)
        if not (is_space(char) or _is_ascii_word(char) or char in "-_:"):
            return False
        words += is_space(text[i - 1]) and not is_space(text[i])
        i += 1
    return words == 1 or (words == 2 and peek(text, i + 1, length) in "\"'")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_in_address(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Whether the chunk up to ``end`` is of a URL or an e-mail address, whose hyphens are meant."""
    slashes: cython.int = 0
    i: cython.Py_ssize_t = end - 1
    while i >= max(start, end - 200) and not is_space(text[i]):
        slashes += (text[i] == ord("/")) + 2 * (text[i] == ord("@"))
        i -= 1
    return slashes >= 2


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_invisible(char: cython.Py_UCS4) -> cython.bint:
    """A soft hyphen, a byte order mark, or a character of no width that guides layout."""
    is_directional: cython.bint = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return is_directional or "\u200b" <= char <= "\u200f" or char in "\N{SOFT HYPHEN}\u2060\ufeff"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_apostrophe(
    char: cython.Py_UCS4, before: cython.Py_UCS4, after: cython.Py_UCS4
) -> cython.bint:
    """Whether a mark that looks like one is: U+02BC beside a word, and any other inside one."""
    if char == "ʼ":
        return _is_ascii_word(before) or _is_ascii_word(after)
    return bool(
        _is_ascii_word(before) and has_case(before) and _is_ascii_word(after) and is_lower(after)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_plain(char: cython.Py_UCS4) -> cython.bint:
    return char <= "~" or is_space(char) or char in "’”。"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_letter(char: cython.Py_UCS4) -> cython.bint:
    """Of a script that is written with spaces."""
    return bool(is_spaced_alphanumeric(char) and not is_digit(char))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_in_word(char: cython.Py_UCS4) -> cython.bint:
    return _is_letter(char) or char == "\N{SOFT HYPHEN}"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_ascii_word(char: cython.Py_UCS4) -> cython.bint:
    return bool(char <= "z" and is_alphanumeric(char))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_wide_word(char: cython.Py_UCS4) -> cython.bint:
    return bool("０" <= char <= "ｚ" and is_alphanumeric(char))
