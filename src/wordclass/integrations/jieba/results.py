"""Puts results in jieba's forms: white space as tokens, ``pair`` objects, and search mode."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.cpython.list import PyList_New
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at, fill_item
from cython.cimports.wordclass.doc import Doc
from cython.cimports.wordclass.sentences.lines import is_space

if TYPE_CHECKING:
    from wordclass.dictionary.index import EntryTag
    from wordclass.model import Model
    from wordclass.tagger import Tagger

__all__ = ["Vocabulary", "pair", "pairs_of", "with_spaces"]

_LISTED_SIZES = (2, 3, 4)  # characters, of the words in a segmenter's lists
_WORDS_REMEMBERED = 1 << 15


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


@cython.final
@cython.cclass
class Vocabulary:
    """Finds a model's words and a user's entries inside and across a text's words."""

    _plain: Tagger
    _model: Model
    _knows: Callable[[str], bool]
    _entries: Mapping[str, EntryTag]
    _sizes: Mapping[str, list[int]] | None  # of the entries that start with two characters
    _parts: dict[str, list[tuple[int, int, str]]]

    def __init__(self, plain: Tagger, entries: Mapping[str, EntryTag]) -> None:
        self._plain, self._model, self._entries = plain, plain._engine.models[-1], entries
        self._knows = getattr(self._model.tokenizer, "knows", lambda word: False)
        self._parts = {}

    def model_knows(self, word: str) -> bool:
        folded = self._model.fold(word)
        return bool(self._knows(folded) or self._model.tagger.lexicon.counts(folded))

    def search_words(self, words: list[str]) -> list[str]:
        """Each word, after its parts."""
        found: list[str] = []
        for word in words:
            if len(word) > 2:
                found += [part for _, _, part in self._parts_of(word)]
            found.append(word)
        return found

    def tokens(self, words: list[str], with_parts: cython.bint) -> list[tuple[str, int, int]]:
        """Each word with its start and end, after its parts if they are wanted."""
        found = []
        start: cython.Py_ssize_t = 0
        for word in words:
            if with_parts and len(word) > 2:
                for size, offset, part in self._parts_of(word):
                    found.append((part, start + offset, start + offset + size))
            found.append((word, start, start + len(word)))
            start += len(word)
        return found

    def all_words(self, words: list[str]) -> list[str]:
        """Every known word, and each of ``words`` unless it is one character of another."""
        text: str = "".join(words)
        folded: str = self._model.fold(text)
        found: list[str] = []
        start: cython.Py_ssize_t = 0
        reach: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for word in words:
            for i in range(start, start + len(word)):
                sizes: list[int] = self._sizes_at(text, folded, i)
                if i == start and (len(word) > 1 or not (sizes or reach > i)):
                    sizes = sorted({*sizes, len(word)})
                for size in sizes:
                    found.append(text[i : i + size])
                    reach = max(reach, i + size)
            start += len(word)
        return found

    @cython.cfunc
    def _sizes_at(self, text: str, folded: str, start: cython.Py_ssize_t) -> list[int]:
        """The lengths of the known words that begin at ``start``."""
        if self._sizes is None:
            by_start: dict[str, set[int]] = {}
            for entry in [word for word in self._entries if len(word) > _LISTED_SIZES[-1]]:
                by_start.setdefault(entry[:2], set(_LISTED_SIZES)).add(len(entry))
            self._sizes = {pair: sorted(sizes) for pair, sizes in by_start.items()}
        tried = self._sizes.get(text[start : start + 2], _LISTED_SIZES)
        return [size for size in tried if self._has(text, folded, start, start + size)]

    @cython.cfunc
    def _parts_of(self, word: str) -> list[tuple[int, int, str]]:
        """The size, offset and text of a word's known runs of two or three characters, in order.

        A joined name also gives the words that it was made of, however long or rare.
        """
        known = self._parts.get(word)
        if known is not None:
            return known
        folded = self._model.fold(word)
        parts = {
            (size, i, word[i : i + size])
            for size in range(2, min(len(word), 4))
            for i in range(len(word) - size + 1)
            if self._has(word, folded, i, i + size)
        }
        if len(word) > 3 and word not in self._entries and not self.model_knows(word):
            for token in self._plain.tag(word):
                if 1 < len(token.text) < len(word) and self._entries.get(token.text) is not False:
                    parts.add((len(token.text), token.start, token.text))
        if len(self._parts) >= _WORDS_REMEMBERED:
            self._parts.clear()
        known = self._parts[word] = sorted(parts)
        return known

    @cython.cfunc
    def _has(
        self, text: str, folded: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.bint:
        if end > len(text):
            return False
        if self._entries and text[start:end] in self._entries:
            return self._entries[text[start:end]] is not False
        run: str = folded[start:end]
        # A Latin word or a number has no parts, whatever the lists hold.
        return bool(self._knows(run) and run.isalpha() and not run.isascii())
