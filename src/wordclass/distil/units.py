"""What the teacher labels: characters where words are unspaced, and else what lies between spaces.

A unit's class is its word's annotation and whether it begins that word. So one scheme covers
English, Chinese, and Vietnamese with its spaces inside words.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordclass.corpus import Annotation, CorpusData
from wordclass.language.folding import needs_segmenter

__all__ = ["UNLABELLED", "Course", "Lesson", "UnitScheme"]

UNLABELLED = -100  # the class that PyTorch's losses ignore


class Lesson(NamedTuple):
    """One sentence of the treebank."""

    units: list[str]
    classes: list[int]


class Course(NamedTuple):
    """How the teacher goes through the lessons."""

    epochs: int
    learning_rate: float
    seed: int


class UnitScheme:
    def __init__(self, treebank: CorpusData) -> None:
        self.is_unspaced = needs_segmenter(treebank)
        numbers: dict[tuple[bool, Annotation], int] = {}
        self.lessons: list[Lesson] = []
        for number, words in enumerate(treebank.word_lists()):
            lesson = Lesson([], [])
            for word, annotation in zip(words, treebank.annotations_of(number), strict=True):
                for i, unit in enumerate(self.split(word)):
                    lesson.units.append(unit)
                    lesson.classes.append(
                        UNLABELLED
                        if annotation.tag is None
                        else numbers.setdefault((i == 0, annotation), len(numbers))
                    )
            self.lessons.append(lesson)
        self.classes = list(numbers)

    def split(self, text: str) -> list[str]:
        chunks = text.split()
        return list("".join(chunks)) if self.is_unspaced else chunks

    def words_of(self, text: str, classes: Sequence[int]) -> Iterator[tuple[str, Annotation]]:
        """The words that the classes of ``text``'s units make. A first unit decides the tag."""
        starts = [0]
        if self.is_unspaced:
            # A space in such a script ends a word, whatever the teacher says.
            for chunk in text.split():
                starts.append(starts[-1] + len(chunk))
        units = self.split(text)
        begins = (i for i, number in enumerate(classes) if self.classes[number][0])
        starts = sorted({*starts, *begins, len(units)})
        for start, end in pairwise(starts):
            word = ("" if self.is_unspaced else " ").join(units[start:end])
            yield word, self.classes[classes[start]][1]
