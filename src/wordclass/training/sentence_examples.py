"""Collects what the sentence model sees at each unsure gap of texts whose sentences are known."""

from collections.abc import Iterable, Sequence

import cython
import numpy as np
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.language.word_roles import Rules
from cython.cimports.wordclass.sentences.finder import SentenceFinder
from cython.cimports.wordclass.sentences.model import GapRow, describe_gap
from cython.cimports.wordclass.sentences.rules import Gap
from cython.cimports.wordclass.sentences.stops import ends_with_stop
from cython.cimports.wordclass.tokenizer.chunks import PieceCutter
from numpy.typing import NDArray

from wordclass.sentences.model import ATTRIBUTES


def has_final_stop(sentence: str) -> bool:
    buffer: Buffer = Buffer()
    return bool(ends_with_stop(codes_of(sentence, buffer), 0, len(sentence.rstrip())))


@cython.final
@cython.cclass
class GapCollector(SentenceFinder):  # type: ignore[misc]
    _rows: Buffer
    _count: cython.Py_ssize_t
    _starts_sentence: cython.p_uchar

    def __init__(self, rules: Rules) -> None:
        SentenceFinder.__init__(self, rules)
        self._rows = Buffer()

    def rows(self, paragraphs: Iterable[Sequence[str]]) -> NDArray[np.uint32]:
        """A row for each unsure gap, with the right answer as its label.

        A paragraph is a list of sentences, each with the white space that follows it.
        """
        cutter: PieceCutter = PieceCutter(self.rules)
        buffer: Buffer = Buffer()
        self._count = 0
        for sentences in paragraphs:
            paragraph: str = "".join(sentences)
            text: cython.p_uint = codes_of(paragraph, buffer)
            starts = bytearray(len(paragraph) + 1)
            self._starts_sentence = cython.cast(cython.p_uchar, address_of(starts))
            start: cython.Py_ssize_t = 0
            for sentence in sentences:
                start += len(sentence)
                self._starts_sentence[start] = True
            cutter.cut(text, 0, len(paragraph))
            if cutter.count:
                self.mark(text, cutter.pieces, cutter.count)
        data: cython.p_char = cython.cast(cython.p_char, self._rows.reserve(0))
        found = data[: self._count * cython.sizeof(GapRow)]  # type: ignore[index]
        return np.frombuffer(found, np.uint32).reshape(-1, len(ATTRIBUTES))  # type: ignore[call-overload, no-any-return]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decide(self, gap: cython.pointer[Gap]) -> cython.int:
        size: cython.size_t = (self._count + 1) * cython.sizeof(GapRow)
        row: cython.pointer[GapRow] = cython.cast(cython.pointer[GapRow], self._rows.reserve(size))
        row += self._count
        self._count += 1
        describe_gap(gap, row)
        row.label = self._starts_sentence[gap.next.start]
        return self._starts_sentence[gap.next.start]
