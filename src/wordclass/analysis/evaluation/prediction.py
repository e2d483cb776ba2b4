"""A tagger's output for a corpus, aligned with the corpus's words."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordclass.training.corpus_text import Paragraph, text_paragraphs

if TYPE_CHECKING:
    from wordclass.corpus import CorpusData
    from wordclass.doc import Doc
    from wordclass.interfaces import OnProgress
    from wordclass.tagger import Tagger

__all__ = ["UNALIGNED", "Prediction"]

Indices = NDArray[np.int64]

UNALIGNED = -1

_BATCH = 5000


class Prediction:
    """``tags``, ``upos`` and ``confidence`` have an item for each word that the tagger found.

    ``alignment`` has one for each word of the corpus: the tagger's word with the same span of
    characters, or ``UNALIGNED``.
    """

    def __init__(
        self, tagger: Tagger, corpus: CorpusData, raw: bool, on_progress: OnProgress | None
    ) -> None:
        self.tags: list[str] = []
        self.upos: list[str] = []
        self.seconds = 0.0
        self.sentence_f1: float | None = None
        if raw:
            paragraphs = list(text_paragraphs(corpus))
            docs = self._tag(tagger, [paragraph.text for paragraph in paragraphs], on_progress)
            self._align(corpus, paragraphs, docs)
        else:
            docs = self._tag(tagger, list(corpus.word_lists()), on_progress)
            self.alignment = np.arange(len(self.tags))
            self.sentence_lengths = np.diff(corpus.starts)
        self.docs = docs
        self.confidence = np.fromiter(chain.from_iterable(doc.confidences for doc in docs), float)
        words: Counter[str | None] = Counter()
        for doc in docs:
            words[doc.model] += len(doc)
        # Under "auto", the one that tagged most words comes first.
        self.models = sorted(tagger._engine.models, key=lambda model: -words[model.name])
        self.models[1:] = [model for model in self.models[1:] if words[model.name]]

    def _tag(
        self, tagger: Tagger, items: Sequence[str | list[str]], on_progress: OnProgress | None
    ) -> list[Doc]:
        docs: list[Doc] = []
        for first in range(0, len(items), _BATCH):
            started = time.perf_counter()
            for doc in tagger.tag_many(items[first : first + _BATCH], threads=1):
                docs.append(doc)
                self.tags += doc.tags
            self.seconds += time.perf_counter() - started
            if on_progress:
                on_progress(f"tagging with {tagger._engine.name}", len(docs), len(items))
        self.upos += chain.from_iterable(doc.upos for doc in docs)
        return docs

    def _align(self, corpus: CorpusData, paragraphs: list[Paragraph], docs: list[Doc]) -> None:
        origins = np.cumsum([0, *(len(paragraph.text) + 1 for paragraph in paragraphs[:-1])])
        gold, found = _spans(paragraphs, origins), _spans(docs, origins)
        self.alignment = _aligned(gold, found)
        gold_sentences = _sentence_spans(gold, np.diff(corpus.starts))
        firsts = np.searchsorted(found[0], gold_sentences[0])
        self.sentence_lengths = np.diff(firsts, append=len(self.tags))
        if corpus.paragraph_starts:
            lengths = [len(sentence) for doc in docs for sentence in doc.sentences]
            alignment = _aligned(
                gold_sentences, _sentence_spans(found, np.array(lengths, np.int64))
            )
            self.sentence_f1 = (
                2 * int((alignment != UNALIGNED).sum()) / (len(corpus) + len(lengths))
            )


def _spans(parts: Sequence[Paragraph] | Sequence[Doc], origins: Indices) -> Indices:
    """A row of starts and a row of ends, as if the texts lay end to end."""
    starts, ends = [part.starts for part in parts], [part.ends for part in parts]
    spans = np.array([[*chain.from_iterable(starts)], [*chain.from_iterable(ends)]], np.int64)
    spans += np.repeat(origins, list(map(len, starts)))
    return spans


def _sentence_spans(words: Indices, lengths: Indices) -> Indices:
    stops = np.cumsum(lengths)
    return np.stack([words[0][stops - lengths], words[1][stops - 1]])


def _aligned(gold: Indices, found: Indices) -> Indices:
    """Of several words that are written as one ("al" for "a el"), only the first can match."""
    alignment = np.full(gold.shape[1], UNALIGNED)
    _, left, right = np.intersect1d(gold[0], found[0], return_indices=True)
    same = gold[1][left] == found[1][right]
    alignment[left[same]] = right[same]
    return alignment
