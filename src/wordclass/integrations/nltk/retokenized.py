"""Shows the decoder what NLTK's tokenizer took apart or ran together, as the model learnt it.

``don ’ t`` is read as ``do n’t``, ``https : //example.org`` as one address, and a list that holds
several sentences as several sentences. Each token takes the label of the word that it is in.
"""

import cython
from cython.cimports.wordclass._native.characters import LOWER, UPPER, character
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.tokens import (
    SENTENCE_END,
    TokenBuffer,
    TokenSpan,
    append_token,
    sentence_length,
)
from cython.cimports.wordclass.integrations.nltk.retokenized import lone_mark
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.language.patterns import is_alphanumeric, is_digit, is_listed, peek
from cython.cimports.wordclass.sentences.stops import is_closer

_TREEBANK_BRACKETS = cython.declare(cython.p_char, " -lrb- -rrb- -lsb- -rsb- -lcb- -rcb- ")


class Retokenized(TokenBuffer):  # type: ignore[misc]
    count: cython.Py_ssize_t

    def __init__(self) -> None:
        self._text_memory, self._place_memory = Buffer(), Buffer()

    def decode(
        self,
        decoder: Decoder,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        size: cython.size_t = 4 * (tokens[count - 1].end - tokens[0].start + 1)
        self._text = cython.cast(cython.p_uint, self._text_memory.reserve(size))
        places: cython.p_uint = cython.cast(cython.p_uint, self._place_memory.reserve(4 * count))
        self.count = self._length = 0
        self.make_room(count)
        first: cython.Py_ssize_t = 0
        while first < count:
            length: cython.Py_ssize_t = sentence_length(tokens + first, count - first)
            self._add_sentence(text, tokens + first, length, places + first)
            first += length
        decoder.decode(self._text, self.items, self.count)
        i: cython.Py_ssize_t
        for i in range(count):
            tokens[i].label = self.items[places[i]].label
            tokens[i].confidence = self.items[places[i]].confidence
        return 0

    def _add_sentence(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        places: cython.p_uint,
    ) -> cython.void:
        """``places`` takes the number of each token's word."""
        first: cython.Py_ssize_t = self.count
        i: cython.Py_ssize_t = 0
        piece: cython.Py_ssize_t
        while i < count:
            size: cython.Py_ssize_t = _pieces(text, tokens + i, count - i)
            for piece in range(size):
                places[i + piece] = self.count
            self._add(text, tokens + i, size)
            if size == 2 and _is_negation(text, tokens + i - 1, i):
                self.items[self.count - 2].end -= 1
                self.items[self.count - 1].start -= 1
            i += size
        self._mark_sentences(first)

    def _add(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.void:
        """Add one word for some tokens, with no space before or inside it."""
        word: cython.p_uint = self._text + self._length
        length: cython.Py_ssize_t = 0
        slashes: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        place: cython.Py_ssize_t
        for i in range(count):
            for place in range(tokens[i].start, tokens[i].end):
                word[length] = text[place]
                slashes += text[place] == ord("/")
                length += 1
        if slashes:
            length = _first_alternative(word, length)
        elif peek(word, 0, length) == "-" and is_listed(word, length, _TREEBANK_BRACKETS):
            word[0], length = ord(")") if peek(word, 1, length) in "Rr" else ord("("), 1
        append_token(self, self._length, self._length + length)
        self.items[self.count - 1].label = tokens[0].label
        self._length += length

    def _mark_sentences(self, first: cython.Py_ssize_t) -> cython.void:
        """End a sentence after a stop and its closing marks, and at the last token."""
        text: cython.p_uint = self._text
        stop: cython.Py_UCS4 = " "
        is_quoted: cython.bint = False
        i: cython.Py_ssize_t
        for i in range(first, self.count):
            token: cython.pointer[TokenSpan] = self.items + i
            mark: cython.Py_UCS4 = lone_mark(text, token)
            initial: cython.Py_UCS4 = peek(text, token.start, token.end)
            is_quoted ^= mark == '"'
            closes: cython.bint = is_closer(initial, not is_quoted)
            if initial == "'":
                closes = not is_alphanumeric(peek(text, token.start + 1, token.end))
            if mark in ".!?":
                stop = mark
            elif stop != " " and not closes:
                if initial not in ",;:" and (stop == "." or character(initial).kind != LOWER):
                    self.items[i - 1].flags = SENTENCE_END
                stop = " "
        self.items[self.count - 1].flags = SENTENCE_END


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pieces(
    text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """How many of the first tokens are pieces of one."""
    if count > 1 and _is_clitic(text, tokens):
        return 2
    mark: cython.Py_UCS4 = lone_mark(text, tokens + 1) if count > 2 else " "
    if mark not in "’:@" or not is_alphanumeric(peek(text, tokens[0].start, tokens[0].end)):
        return 1
    if mark == ":":
        return _address_pieces(text, tokens, count)
    initial: cython.Py_UCS4 = peek(text, tokens[2].start, tokens[2].end)
    if mark == "@":
        return 3 if not is_digit(initial) and _holds(text, tokens + 2, ord(".")) else 1
    is_elided: cython.bint = lone_mark(text, tokens) in "oOdD" and is_alphanumeric(initial)
    return 3 if is_elided and not _is_clitic(text, tokens + 1) else 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _address_pieces(
    text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """``https : //example.org/ ? a=1 & b=2 # top`` is one; the question mark after it is not."""
    start: cython.Py_ssize_t = tokens[2].start
    if peek(text, start, tokens[2].end) != "/" or peek(text, start + 1, tokens[2].end) != "/":
        return 1
    size: cython.Py_ssize_t = 3
    while size + 1 < count:
        mark: cython.Py_UCS4 = lone_mark(text, tokens + size)
        if not (mark in "#%@" or (mark in "?&;" and _holds(text, tokens + size + 1, ord("=")))):
            break
        size += 2
    return size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_clitic(text: cython.p_uint, tokens: cython.pointer[TokenSpan]) -> cython.bint:
    """Whether two tokens are an apostrophe and the end of a contraction."""
    return bool(
        lone_mark(text, tokens) in "’'"
        and is_listed(text + tokens[1].start, tokens[1].end - tokens[1].start, " s t m d ll re ve ")
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_negation(
    text: cython.p_uint, tokens: cython.pointer[TokenSpan], before: cython.Py_ssize_t
) -> cython.bint:
    """Whether the word before a clitic, if ``before`` says there is one, has the n of n’t."""
    return bool(
        before > 0
        and lone_mark(text, tokens + 2) in "tT"
        and tokens[0].end - tokens[0].start > 2
        and peek(text, tokens[0].end - 1, tokens[0].end) in "nN"
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _holds(text: cython.p_uint, token: cython.pointer[TokenSpan], code: cython.uint) -> cython.bint:
    """Whether ``code`` is in the token, and not just at its end."""
    i: cython.Py_ssize_t
    for i in range(token.start + 1, token.end):  # noqa: SIM110
        if text[i - 1] == code:
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _first_alternative(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """The length of ``and`` in ``and/or``, which have one tag; else the whole length."""
    i: cython.Py_ssize_t = 0
    while UPPER <= character(peek(word, i, length)).kind <= LOWER:
        i += 1
    is_choice: cython.bint = i > 1 and peek(word, i, length) == "/"
    return i if is_choice and is_alphanumeric(peek(word, i + 1, length)) else length
