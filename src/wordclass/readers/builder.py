"""What every corpus reader fills: tokens as numbers, which become a ``CorpusData`` at the end."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from wordclass.corpus import CorpusData, TagPair
from wordclass.errors import DataError
from wordclass.fields import LEARNT
from wordclass.interfaces import MAX_LABELS
from wordclass.language.folding import needs_segmenter
from wordclass.readers.tag_checks import check_tags
from wordclass.tagsets.universal import TAGS as UNIVERSAL
from wordclass.tagsets.universal_features import normalised
from wordclass.writers.escaping import unescape

__all__ = ["Builder", "Lines", "Numbering", "label"]

Lines = Iterable[tuple[int, str]]  # each with its number and without its end
_K = TypeVar("_K")


class Numbering(dict[_K, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: _K) -> int:
        number = self[key] = len(self)
        return number


class Builder:
    """Collects one corpus. A reader appends numbers from ``item`` to ``tokens``.

    It keeps each number under the text that it came from, so that a repeated token is one look-up.
    """

    def __init__(self, name: str) -> None:
        self.corpus = CorpusData(name)
        self.tokens = array("I")
        # What errors point at: a line, or for sentences given in Python, one of those.
        self.unit = "line"
        self.line = 0
        self._words: dict[str, int] = {}
        self._tag_pairs: dict[tuple[str | None, str | None], int] = {}
        self._first_lines: list[int] = []
        self._item_words = array("I")
        self._item_tag_pairs = array("H")
        self._item_values: dict[int, Sequence[str | None]] = {}
        self._known: dict[tuple[str | None, ...], int] = {}

    def error(self, cause: str) -> DataError:
        return DataError(f"{self.corpus.name}, {self.unit} {self.line}: {cause}")

    def item(self, word: str, upos: str | None, xpos: str | None, *values: str | None) -> int:
        """A new number for a tagged word. A lone tag of unknown kind is given as ``xpos``.

        ``values`` are its ``LEARNT`` fields, as the file has them.
        """
        if values:
            self._item_values[len(self._item_words)] = values
        pair = self._tag_pairs.get((upos, xpos))
        if pair is None:
            if len(self._tag_pairs) == MAX_LABELS:
                raise self.error(
                    f"the corpus has more than {MAX_LABELS:,} different tags, which is the limit; "
                    "are words and tags the right way round?"
                )
            pair = self._tag_pairs[upos, xpos] = len(self._tag_pairs)
            self._first_lines.append(self.line)
        self._item_words.append(self._words.setdefault(word, len(self._words)))
        self._item_tag_pairs.append(pair)
        return len(self._item_words) - 1

    def add(self, word: str, upos: str | None, xpos: str | None, *values: str | None) -> None:
        """Append one token."""
        number = self._known.get(key := (word, upos, xpos, *values))
        if number is None:
            number = self._known[key] = self.item(word, upos, xpos, *values)
        self.tokens.append(number)
        self.note_line()

    def note_line(self) -> None:
        """The tokens since the last call are on this line."""
        if (lines := self.corpus.lines) is not None:
            lines.extend([self.line] * (len(self.tokens) - len(lines)))

    def places_of(self, words: Iterable[str] = (), tags: Collection[str] = ()) -> list[int]:
        """The tokens so far that are one of ``words``, or have one of ``tags``."""
        numbers = [self._words[word] for word in words if word in self._words]
        pairs = [number for (_, xpos), number in self._tag_pairs.items() if xpos in tags]
        is_wanted = np.isin(self._item_words, numbers) | np.isin(self._item_tag_pairs, pairs)
        return list(np.flatnonzero(is_wanted[np.asarray(self.tokens)]).tolist())

    def end_sentence(self) -> None:
        if len(self.tokens) > self.corpus.starts[-1]:
            self.corpus.starts.append(len(self.tokens))

    def finish(self, bare_word: DataError | None = None) -> CorpusData:
        """``bare_word`` is raised unless this is a corpus of words alone."""
        self.end_sentence()
        corpus = self.corpus
        if not self.tokens:
            raise DataError(f"{corpus.name} is empty: it has no tagged sentences")
        tag_pairs = _sort_columns(list(self._tag_pairs))
        places = [f"{self.unit} {line}" for line in self._first_lines]
        check_tags(corpus.name, self._words, tag_pairs, places)
        distinct: Numbering[TagPair] = Numbering()
        renumbered = np.array([distinct[pair] for pair in tag_pairs], np.uint16)
        corpus.vocabulary, corpus.tag_pairs = list(self._words), list(distinct)
        corpus.word_ids = _look_up("I", np.asarray(self._item_words), self.tokens)
        corpus.tag_ids = _look_up("H", renumbered[self._item_tag_pairs], self.tokens)
        # Without spaces, the words alone are worth learning.
        if not corpus.has_tags and not needs_segmenter(corpus):
            raise bare_word or DataError(f"{corpus.name} has words but no tags")
        if corpus.has_tags and bare_word:
            raise bare_word
        for place, name in enumerate(LEARNT if self._item_values else ()):
            numbers: Numbering[str | None] = Numbering({None: 0})
            by_item = np.zeros(len(self._item_words), np.uint32)
            texts = [values[place] for values in self._item_values.values()]
            by_text = {text: numbers[_value(name, text)] for text in dict.fromkeys(texts)}
            by_item[list(self._item_values)] = list(map(by_text.__getitem__, texts))
            if numbers.keys() - {None, "", "_"}:
                corpus.columns[name] = list(numbers), _look_up("I", by_item, self.tokens)
        return corpus


def _value(name: str, text: str | None) -> str | None:
    """Blank features are kept apart from ``_``, which alone is sure to mean that there are none."""
    if text is None:
        return None
    if name != "feats":
        return None if text.strip() in ("", "_") else text.strip()
    # A model keeps its bundles as lines of UTF-8.
    return normalised(" ".join(text.encode(errors="replace").decode().split()))


def label(field: str) -> str | None:
    """A tag as a file gives it, where ``_`` is no tag."""
    return None if field in ("_", "") else unescape(field)


def _look_up(code: str, table: Any, indices: array[int]) -> array[int]:
    found = array(code, [0]) * len(indices)
    # In steps, because NumPy first widens the indices to eight bytes each.
    step = 1 << 20
    for start in range(0, len(indices), step):
        part = slice(start, start + step)
        np.asarray(found)[part] = table[np.asarray(indices)[part]]
    return found


def _sort_columns(pairs: Sequence[tuple[str | None, str | None]]) -> list[TagPair]:
    """A column that holds Universal tags alone is ``upos``, whatever the file calls it."""
    tag_pairs = [TagPair(_in_capitals(upos), xpos) for upos, xpos in pairs]
    if all(
        xpos is None or (xpos in UNIVERSAL and upos in (None, xpos)) for upos, xpos in tag_pairs
    ):
        return [TagPair(pair.tag, None) for pair in tag_pairs]
    return tag_pairs


def _in_capitals(upos: str | None) -> str | None:
    capitals = (upos or "").strip().upper()
    return capitals if capitals in UNIVERSAL else upos
