"""The known words inside and across a text's words, for search indexes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from wordclass.tagger import Tagger
from wordclass.text.dictionary import EntryTag
from wordclass.text.unspaced import UnspacedText

__all__ = ["Vocabulary"]

_LONGEST_LISTED = 4  # characters, in a segmenter's word lists
_WORDS_REMEMBERED = 1 << 15


class Vocabulary:
    """A model's words and a user's entries."""

    def __init__(self, plain: Tagger, entries: Mapping[str, EntryTag]) -> None:
        self._plain, self._model, self._entries = plain, plain.models[-1], entries
        self._longest: int | None = None
        self.parts = lru_cache(_WORDS_REMEMBERED)(self._parts)

    def model_knows(self, word: str) -> bool:
        folded = self._model.fold(word)
        return self._is_listed(folded) or bool(self._model.method.lexicon.counts(folded))

    def all_words(self, words: Sequence[str]) -> list[str]:
        """Every known word, and each of ``words`` unless it is one character of another."""
        if self._longest is None:
            self._longest = max([_LONGEST_LISTED, *map(len, self._entries)])
        text = "".join(words)
        folded = self._model.fold(text)
        found = []
        start = reach = 0
        for word in words:
            for i in range(start, start + len(word)):
                limit = min(i + self._longest, len(text))
                ends = {j for j in range(i + 2, limit + 1) if self._has(text[i:j], folded[i:j])}
                if i == start and (len(word) > 1 or (not ends and reach <= i)):
                    ends.add(start + len(word))
                found += [text[i:end] for end in sorted(ends)]
                reach = max([reach, *ends])
            start += len(word)
        return found

    def _parts(self, word: str) -> tuple[list[str], list[int]]:
        """The known runs of two or three characters in a word, shortest first, and their offsets.

        A joined name also gives the words that it was made of, however long or rare.
        """
        folded = self._model.fold(word)
        spans = {
            (size, i)
            for size in range(2, min(len(word), 4))
            for i in range(len(word) - size + 1)
            if self._has(word[i : i + size], folded[i : i + size])
        }
        if len(word) > 3 and word not in self._entries and not self.model_knows(word):
            spans.update(
                (len(token.text), token.start)
                for token in self._plain.tag(word)
                if 1 < len(token.text) < len(word) and self._entries.get(token.text) is not False
            )
        ordered = sorted(spans)
        return [word[i : i + size] for size, i in ordered], [i for _, i in ordered]

    def _has(self, word: str, folded: str) -> bool:
        if word in self._entries:
            return self._entries[word] is not False
        # Letters and digits are one word wherever they stand, so their runs are no parts of it.
        return folded.isalpha() and not folded.isascii() and self._is_listed(folded)

    def _is_listed(self, folded: str) -> bool:
        segmenter = self._model.text
        return isinstance(segmenter, UnspacedText) and segmenter.knows(folded)
