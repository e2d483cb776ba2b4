"""The units that the teacher labels: characters in a script without spaces, otherwise tokens.

A unit's class is its word's tags and whether it begins that word. That covers English, Chinese,
and Vietnamese, whose words have spaces inside.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from wordclass.corpus import CorpusData, TagPair
from wordclass.language.folding import needs_segmenter

__all__ = ["UNLABELLED", "Example", "TuningConfig", "UnitLabels", "windows"]

UNLABELLED = -100  # the class that PyTorch's losses ignore


class Example(NamedTuple):
    """One sentence of the treebank."""

    units: list[str]
    classes: list[int]


class TuningConfig(NamedTuple):
    epochs: int
    learning_rate: float
    seed: int


class UnitLabels:
    """A treebank's classes, and its sentences as examples of them."""

    def __init__(self, treebank: CorpusData) -> None:
        self.by_character = needs_segmenter(treebank)
        numbers: dict[tuple[bool, TagPair], int] = {}
        self.examples: list[Example] = []
        for number, words in enumerate(treebank.word_lists()):
            example = Example([], [])
            for word, pair in zip(words, treebank.tag_pairs_of(number), strict=True):
                for i, unit in enumerate(self.split(word)):
                    example.units.append(unit)
                    example.classes.append(
                        UNLABELLED
                        if pair.tag is None
                        else numbers.setdefault((i == 0, pair), len(numbers))
                    )
            self.examples.append(example)
        self.classes = list(numbers)

    def split(self, text: str) -> list[str]:
        chunks = text.split()
        return list("".join(chunks)) if self.by_character else chunks

    def words_of(self, text: str, classes: Sequence[int]) -> Iterator[tuple[str, TagPair]]:
        """The words that the classes of ``text``'s units make. The first unit gives the tag."""
        starts = [0]
        if self.by_character:
            # A space in such a script ends a word, whatever the teacher says.
            for chunk in text.split():
                starts.append(starts[-1] + len(chunk))
        units = self.split(text)
        begins = (i for i, number in enumerate(classes) if self.classes[number][0])
        starts = sorted({*starts, *begins, len(units)})
        for start, end in pairwise(starts):
            word = ("" if self.by_character else " ").join(units[start:end])
            yield word, self.classes[classes[start]][1]


class Window(NamedTuple):
    """The units that the encoder reads, and those among them that it labels."""

    read: range
    labelled: range


def windows(sizes: Sequence[int], limit: int) -> Iterator[Window]:
    """Overlapping windows of at most ``limit`` subwords, which label each unit once.

    ``sizes`` has each unit's number of subwords; none may be over half of ``limit``.
    """
    before = [0, *accumulate(sizes)]
    start = 0
    while start < len(sizes):
        first = bisect_left(before, before[start] - limit // 4)
        last = end = bisect_right(before, before[first] + limit) - 1
        if last < len(sizes):
            # The last quarter is only context; the next window labels it.
            end = bisect_right(before, before[first] + limit - limit // 4) - 1
        yield Window(range(first, last), range(start, end))
        start = end
