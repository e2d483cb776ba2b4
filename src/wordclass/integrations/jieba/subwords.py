"""The known words inside and across a text's words, for search indexes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import cython

if TYPE_CHECKING:
    from wordclass.dictionary.index import EntryTag
    from wordclass.tagger import Tagger

__all__ = ["Vocabulary"]

_LISTED_SIZES = (2, 3, 4)  # characters, of the words in a segmenter's lists
_WORDS_REMEMBERED = 1 << 15


@cython.final
@cython.cclass
class Vocabulary:
    """A model's words and a user's entries."""

    _plain: Any
    _model: Any
    _knows: Any
    _entries: Any
    _sizes: Any
    _parts: dict[str, Any]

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
    def _parts_of(self, word: str) -> list[Any]:
        """The size, offset and text of a word's known runs of two or three characters, in order.

        A joined name also gives the words that it was made of, however long or rare.
        """
        parts: Any = self._parts.get(word)
        if parts is not None:
            return cython.cast(list, parts)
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
        parts = self._parts[word] = sorted(parts)
        return cython.cast(list, parts)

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
