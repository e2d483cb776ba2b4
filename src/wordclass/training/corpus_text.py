"""The raw text that a corpus was made from, with its tokens' places: for training and scoring."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from wordclass.corpus import CorpusData
from wordclass.language.folding import needs_segmenter

__all__ = ["Paragraph", "running_spaces", "spaces_after", "text_paragraphs"]


class Paragraph(NamedTuple):
    """Token ``i`` is ``text[starts[i]:ends[i]]``, and the corpus's token ``first_token + i``.

    Words that do not spell what is written for them ("a el" for "al") all have its whole span.
    """

    text: str
    starts: list[int]
    ends: list[int]
    sentence_ends: list[int]  # for each sentence, how many tokens the paragraph has by its end
    first_token: int
    first_sentence: int


def spaces_after(corpus: CorpusData) -> NDArray[np.bool_]:
    """For each token, whether a space follows it: as recorded, or as its script is written."""
    has_space = np.ones(len(corpus.word_ids), np.bool_)
    if corpus.joined is not None:
        has_space[np.asarray(corpus.joined)] = False
    elif needs_segmenter(corpus):
        # Two Latin words, or two numbers, would otherwise run into one.
        words = np.asarray(corpus.word_ids)
        first = np.array([_ascii_class(word[:1]) for word in corpus.vocabulary], np.uint8)[words]
        last = np.array([_ascii_class(word[-1:]) for word in corpus.vocabulary], np.uint8)[words]
        has_space[:-1] = (last[:-1] == first[1:]) & (first[1:] > 0)
    return has_space


def running_spaces(corpus: CorpusData) -> NDArray[np.bool_]:
    """The same for sentences run on. One with no final mark gets a space, as Thai writes it."""
    has_space = spaces_after(corpus)
    if corpus.joined is None or has_space.any():
        lasts = np.asarray(corpus.starts[1:]) - 1
        words = np.asarray(corpus.word_ids)[lasts].tolist()
        marks = [corpus.vocabulary[word][-1:] or "." for word in words]
        has_space[lasts] |= np.array([category(mark)[0] != "P" for mark in marks], np.bool_)
    return has_space


def _ascii_class(char: str) -> int:
    """1 for an ASCII letter, 2 for a digit, and otherwise 0."""
    return char.isascii() * (char.isalpha() + 2 * char.isdigit())


def text_paragraphs(corpus: CorpusData, sentences: int = 1) -> Iterator[Paragraph]:
    """Each paragraph; if the corpus marks none, each run of so many ``sentences``."""
    spaces = running_spaces(corpus).tobytes()
    multiwords = {start: (end, form) for start, end, form in corpus.multiwords}
    firsts = corpus.paragraph_starts or range(0, len(corpus), sentences)
    for first, last in pairwise([*firsts, len(corpus)]):
        start, end = corpus.starts[first], corpus.starts[last]
        words = [corpus.vocabulary[word] for word in corpus.word_ids[start:end]]
        contractions = _contract(words, start, multiwords) if multiwords else []
        pieces = [
            w + " " if space else w for w, space in zip(words, spaces[start:end], strict=True)
        ]
        starts = [0, *accumulate(map(len, pieces[:-1]))]
        ends = [offset + len(word) for offset, word in zip(starts, words, strict=True)]
        for i, after in contractions:
            starts[i:after], ends[i:after] = [starts[i]] * (after - i), [ends[i]] * (after - i)
        sentence_ends = [token - start for token in corpus.starts[first + 1 : last + 1]]
        yield Paragraph("".join(pieces)[: ends[-1]], starts, ends, sentence_ends, start, first)


def _contract(
    words: list[str], first_token: int, multiwords: dict[int, tuple[int, str]]
) -> list[tuple[int, int]]:
    """Put what is written in the place of words that do not spell it, and list those places."""
    places = []
    for token in multiwords.keys() & range(first_token, first_token + len(words)):
        end, form = multiwords[token]
        i, after = token - first_token, end - first_token
        if "".join(words[i:after]) != form:
            words[i:after] = [form] + [""] * (after - i - 1)
            places.append((i, after))
    return places
