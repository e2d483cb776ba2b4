"""Puts results in jieba's forms: white space as tokens, and ``pair`` objects."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at, fill_item
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.sentences.lines import is_space

__all__ = ["pair", "pairs_of", "with_spaces"]


@cython.no_gc
@cython.cclass
class pair:
    """A word and its flag. It unpacks and sorts by word, but is not a tuple."""

    word = cython.declare(object, visibility="public")
    flag = cython.declare(object, visibility="public")

    def __init__(self, word: object, flag: object) -> None:
        self.word, self.flag = word, flag

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, pair) and self.word == other.word and self.flag == other.flag

    def __lt__(self, other: Any) -> bool:
        return bool(self.word < other.word)

    def __hash__(self) -> int:
        return hash(self.word)

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    def __repr__(self) -> str:
        return f"pair({self.word!r}, {self.flag!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return pair, (self.word, self.flag)

    def encode(self, encoding: Any) -> bytes:  # to a kernel, str would refuse a subclass
        return str(self).encode(encoding)


def with_spaces(text: str, words: list[str]) -> list[str]:
    """The words of ``text`` with the white space between them: a token a character, or a CRLF."""
    covered: cython.Py_ssize_t = 0
    for word in words:
        covered += len(word)
    if covered == len(text):
        return words
    tokens: list[str] = []
    place: cython.Py_ssize_t = 0
    for word in words:
        place = _add_spaces(text, place, tokens) + len(word)
        tokens.append(word)
    _add_spaces(text, place, tokens)
    return tokens


def pairs_of(doc: Doc) -> list[pair]:
    """A whole text's pairs, with its white space flagged ``x``."""
    words: list[str] = doc.words
    tokens: list[str] = with_spaces(doc.text, words)
    flags: tuple[str, ...] = doc._labels.columns["tag"]
    pairs: list[pair] = PyList_New(len(tokens))
    count: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(len(tokens)):
        made: pair = pair.__new__(pair)
        made.word = tokens[i]
        if count < doc._count and tokens[i] is words[count]:
            made.flag = flags[doc._tokens[count].label]
            count += 1
        else:
            made.flag = "x"
        fill_item(pairs, i, made)
    return pairs


@cython.cfunc
def _add_spaces(text: str, place: cython.Py_ssize_t, tokens: list[str]) -> cython.Py_ssize_t:
    """Add the white space that starts at ``place``, and return where it ends."""
    characters: Characters = characters_of(text)
    while place < len(text) and is_space(code_at(cython.address(characters), place)):
        token: str = "\r\n" if text.startswith("\r\n", place) else text[place]
        tokens.append(token)
        place += len(token)
    return place
