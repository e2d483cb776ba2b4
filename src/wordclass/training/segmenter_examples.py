"""Turns corpora into the rows that the learner reads, a shuffled chunk at a time."""

from collections.abc import Iterator, Sequence

import cython
import numpy as np
from cython.cimports.wordclass._native.characters import copy_text
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass._native.perfect_hash import Table
from cython.cimports.wordclass.perceptron.templates import label_value
from cython.cimports.wordclass.segmenter.attributes import DECISION, STRIDE, CharacterRows
from cython.cimports.wordclass.segmenter.rules import apply_rules
from numpy.typing import NDArray

from wordclass.corpus import CorpusData
from wordclass.language.folding import Folding
from wordclass.perceptron.learner import Sequences
from wordclass.training.corpus_text import spaces_after

Numbers = NDArray[np.int64]

_CHUNK = 2000  # sentences


class SegmenterCorpus:
    """The folded sentences of several corpora, numbered end to end."""

    def __init__(self, corpora: Sequence[CorpusData], folding: Folding) -> None:
        numbers: dict[str, int] = {}
        words, starts = [], [np.zeros(1, np.int64)]
        for corpus in corpora:
            folded = map(folding.fold, corpus.vocabulary)
            places = [numbers.setdefault(word, len(numbers)) for word in folded]
            words.append(np.array(places, np.uint32)[np.asarray(corpus.word_ids)])
            starts.append(np.asarray(corpus.starts)[1:] + starts[-1][-1])
        self._words, self._starts = np.concatenate(words), np.concatenate(starts)
        self._vocabulary = list(numbers)
        self._has_space = np.concatenate([spaces_after(corpus) for corpus in corpora])
        self._has_space[self._starts[1:] - 1] = True
        self._pieces = np.array([(word, word + " ") for word in numbers], object)
        self._lengths = np.array([len(word) for word in numbers], np.int64)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def frequent_words(self, times: int) -> list[str]:
        """The words that occur at least so many times."""
        return [self._vocabulary[i] for i in np.flatnonzero(np.bincount(self._words) >= times)]

    def chunks(self, order: Numbers, word_lists: Table) -> Iterator[tuple[int, Sequences]]:
        """The sentences numbered in ``order``; with each chunk, how many sentences it has."""
        rows: CharacterRows = CharacterRows(word_lists)
        for start in range(0, len(order), _CHUNK):
            chunk = order[start : start + _CHUNK]
            text, word_starts = self._text(chunk)
            yield len(chunk), _sequence(rows, text, word_starts)

    def _text(self, chunk: Numbers) -> tuple[str, Numbers]:
        """The sentences as one text, and where its words start."""
        firsts, sizes = self._starts[chunk], self._starts[chunk + 1] - self._starts[chunk]
        tokens = np.repeat(firsts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        words, has_space = self._words[tokens], self._has_space[tokens].view(np.uint8)
        lengths = self._lengths[words] + has_space
        return " " + "".join(self._pieces[words, has_space].tolist()), 1 + np.cumsum(
            lengths
        ) - lengths


@cython.cfunc
def _sequence(rows: CharacterRows, text: str, word_starts: Numbers) -> Sequences:
    length: cython.Py_ssize_t = len(text)
    buffer: Buffer = Buffer()
    codes: cython.p_uint = cython.cast(cython.p_uint, buffer.reserve(5 * length))
    kinds: cython.p_uchar = cython.cast(cython.p_uchar, codes + length)
    forced, table = np.zeros(length + 1, np.int32), np.zeros((length, STRIDE), np.uint32)
    copy_text(text, codes)
    apply_rules(codes, length, cython.cast(cython.p_int, address_of(forced)), kinds, True)
    rows.describe(codes, kinds, length)
    rows.copy_rows(0, length, cython.cast(cython.p_uint, address_of(table)))
    gold = np.zeros(length + 1, np.uint16)
    gold[word_starts] = True
    gold = np.where(forced, forced > 0, gold)[:-1]
    table[:, DECISION] = gold + label_value(0)
    return Sequences(table, np.arange(length), gold, [0, length], forced[:-1] != 0)
