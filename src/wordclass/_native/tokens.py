"""Tokens as kernels pass them on: spans of a buffer of code points, each with a label."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.libc.string import memcpy
from cython.cimports.wordclass._native.characters import copy_text
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan, append_token


class TokenBuffer(Buffer):  # type: ignore[misc]
    """A growing array of tokens."""

    count: cython.Py_ssize_t

    def make_room(self, more: cython.Py_ssize_t) -> cython.int:
        size: cython.size_t = (self.count + more) * cython.sizeof(TokenSpan)
        self.items = cython.cast(cython.pointer[TokenSpan], self.reserve(size))
        return 0

    def move_tail(self, first: cython.Py_ssize_t, aside: TokenBuffer) -> cython.int:
        """Make the tokens from ``first`` on the contents of ``aside``, to be rewritten here."""
        aside.count = 0
        aside.make_room(self.count - first)
        aside.count, self.count = self.count - first, first
        memcpy(aside.items, self.items + first, aside.count * cython.sizeof(TokenSpan))
        return 0

    def extend_words(
        self, words: Sequence[str], text: Buffer, length: cython.p_Py_ssize_t
    ) -> cython.int:
        """Add one pre-tokenized sentence, and its words, each with a space after it, to ``text``.

        ``length[0]`` counts the code points in ``text``.
        """
        self.make_room(len(words))
        start: cython.Py_ssize_t = length[0]
        for word in words:
            if not isinstance(word, str):
                raise TypeError(f"a word must be a str, not {type(word).__name__}: {word!r}")
            end: cython.Py_ssize_t = start + len(cython.cast(str, word))
            if cython.cast(cython.size_t, 4 * (end + 12)) >= text.capacity:
                text.reserve(4 * (end + 12))
            codes: cython.p_uint = cython.cast(cython.p_uint, text.data)
            _copy_word(cython.cast(str, word), codes + start)
            codes[end] = ord(" ")
            append_token(self, start, end)
            start = end + 1
        if start > length[0]:
            self.items[self.count - 1].flags = SENTENCE_END
        length[0] = start
        return 0


@cython.cfunc
@cython.inline
def _copy_word(word: str, codes: cython.p_uint) -> cython.int:
    """Like ``copy_text``, but it may write up to twelve code points too many."""
    length: cython.Py_ssize_t = len(word)
    data: cython.p_void = PyUnicode_DATA(word)
    i: cython.Py_ssize_t
    # A loop of a fixed length is never mispredicted. Past its end, a string has one zero to read.
    if length <= 12 and PyUnicode_KIND(word) == 1:
        for i in range(12):
            codes[i] = cython.cast(cython.p_uchar, data)[min(i, length)]
    elif length <= 4 and PyUnicode_KIND(word) == 2:
        for i in range(4):
            codes[i] = cython.cast(cython.p_ushort, data)[min(i, length)]
    else:
        copy_text(word, codes)
    return 0


class PretokenizedText(TokenBuffer):
    """Lists of words as tokens, together with their code points."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        self._text = Buffer()
        length: cython.Py_ssize_t = 0
        for words in sentences:
            self.extend_words(words, self._text, cython.address(length))
        self.codes = cython.cast(cython.p_uint, self._text.data)
