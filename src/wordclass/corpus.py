"""Tagged sentences in memory, as columns of numbers: six bytes or so a word."""

from __future__ import annotations

from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar, overload

__all__ = ["Corpus", "CorpusData", "TagPair"]

_T = TypeVar("_T")
Sentence = list[tuple[str, str | None]]


class TagPair(NamedTuple):
    """What a corpus says of one word. ``None`` is a missing label."""

    upos: str | None
    xpos: str | None

    @property
    def tag(self) -> str | None:
        return self.upos if self.xpos is None else self.xpos


class CorpusData:
    """What the readers fill and training reads. Users get it wrapped in a ``Corpus``."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.vocabulary: list[str] = []
        self.tag_pairs: list[TagPair] = []
        # For each token, its place in the two lists above.
        self.word_ids = array("I")
        self.tag_ids = array("H")
        # For each of the lemmas and features that it has: their values, and each token's place.
        self.columns: dict[str, tuple[list[str | None], array[int]]] = {}
        # Each sentence's first token, then the number of tokens.
        self.starts = array("q", [0])
        # Tokens with no space after them, where the file records spacing.
        self.joined: array[int] | None = None
        # Each paragraph's first sentence, where the file records paragraphs.
        self.paragraph_starts: array[int] | None = None
        # Words that are written as one ("don't", or "al" for "a el"): first token, the token after
        # the last, and what is written.
        self.multiwords: list[tuple[int, int, str]] = []
        # Bracketed compounds that were left split: first token, the token after the last, tag.
        self.compounds: list[tuple[int, int, str]] = []
        # Whether it is a model's output, which someone may have corrected, given to fine-tuning.
        self.is_output = False
        # Each token's line in its file, if the reader was asked to keep them.
        self.lines: array[int] | None = None

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> Sentence:
        number = range(len(self))[number]
        tags = [pair.tag for pair in self.tag_pairs_of(number)]
        return list(zip(self.words_of(number), tags, strict=True))

    @property
    def has_tags(self) -> bool:
        """Without them, it only shows where words end."""
        return any(map(any, self.tag_pairs))

    def words_of(self, sentence: int) -> list[str]:
        ids = self.word_ids[self.starts[sentence] : self.starts[sentence + 1]]
        return [self.vocabulary[word] for word in ids]

    def tag_pairs_of(self, sentence: int) -> list[TagPair]:
        ids = self.tag_ids[self.starts[sentence] : self.starts[sentence + 1]]
        return [self.tag_pairs[pair] for pair in ids]

    def place_of(self, token: int) -> str:
        if self.lines is None:
            return f"sentence {bisect(self.starts, token)}"
        return f"line {self.lines[token]}"

    def column(self, name: str) -> tuple[list[str | None], array[int]]:
        """``None`` is a value that the corpus does not give."""
        return self.columns.get(name) or ([None], array("I", [0]) * len(self.word_ids))

    def word_lists(self) -> Iterator[list[str]]:
        return map(self.words_of, range(len(self)))

    def word_counts(self) -> dict[str, int]:
        """How often each word of the vocabulary occurs."""
        return _counts(self.vocabulary, self.word_ids)

    def tag_pair_counts(self) -> dict[TagPair, int]:
        return _counts(self.tag_pairs, self.tag_ids)


class Corpus(Sequence[Sentence]):
    """A sequence of sentences, each a list of ``(word, tag)``. ``read_corpus`` makes one."""

    def __init__(self, _data: CorpusData, /) -> None:
        self._data = _data

    def __repr__(self) -> str:
        words = len(self._data.word_ids)
        return f"<Corpus {self._data.name}: {len(self):,} sentences, {words:,} words>"

    def __len__(self) -> int:
        return len(self._data)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sequence[object]:
        chosen = range(len(self))[index]
        return self._data[chosen] if isinstance(chosen, int) else [self._data[i] for i in chosen]


def _counts(values: Sequence[_T], ids: array[int]) -> dict[_T, int]:
    import numpy as np

    return dict(zip(values, np.bincount(ids, minlength=len(values)).tolist(), strict=True))
