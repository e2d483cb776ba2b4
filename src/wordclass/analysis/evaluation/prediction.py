"""A tagger's output for a corpus, aligned with the corpus's words."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordclass.analysis.evaluation.alignment import UNALIGNED, align, words_of
from wordclass.language.folding import needs_segmenter
from wordclass.training.corpus_text import Paragraph, text_paragraphs

if TYPE_CHECKING:
    from wordclass.corpus import CorpusData
    from wordclass.doc import Doc
    from wordclass.interfaces import OnProgress
    from wordclass.tagger import Tagger

__all__ = ["UNALIGNED", "Prediction"]

Indices = NDArray[np.int64]

_BATCH = 5000
_RUN_ON = 100_000  # sentences, where a corpus marks no paragraphs


class Prediction:
    """``tags``, ``upos`` and ``confidence`` have an item for each word that the tagger found.

    ``alignment`` has one for each word of the corpus: the tagger's word that pairs with it, or
    ``UNALIGNED``.
    """

    def __init__(
        self, tagger: Tagger, corpus: CorpusData, raw: bool, on_progress: OnProgress | None
    ) -> None:
        self.tags: list[str] = []
        self.upos: list[str] = []
        self.seconds = 0.0
        self.sentence_f1: float | None = None
        if raw:
            # A line of unspaced text in a format that records no spacing is often a paragraph.
            has_sentences = corpus.joined is not None or not needs_segmenter(corpus)
            paragraphs = list(text_paragraphs(corpus, _RUN_ON if has_sentences else 1))
            docs = self._tag(tagger, [paragraph.text for paragraph in paragraphs], on_progress)
            self._align(corpus, paragraphs, docs, has_sentences)
        else:
            docs = self._tag(tagger, list(corpus.word_lists()), on_progress)
            self.alignment = np.arange(len(self.tags))
            self.sentence_lengths = np.diff(corpus.starts)
        self.docs = docs
        self.confidence = np.fromiter(chain.from_iterable(doc.confidences for doc in docs), float)
        words: Counter[str | None] = Counter()
        for doc in docs:
            for part in [doc] if doc.model else doc.sentences:
                words[part.model] += len(part)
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

    def _align(
        self, corpus: CorpusData, paragraphs: list[Paragraph], docs: list[Doc], has_sentences: bool
    ) -> None:
        origins = np.cumsum([0, *(len(paragraph.text) + 1 for paragraph in paragraphs[:-1])])
        gold, found = _spans(paragraphs, origins), _spans(docs, origins)
        multiwords: list[str | None] = [None] * len(corpus.word_ids)
        for start, end, token in corpus.multiwords:
            multiwords[start:end] = [token] * (end - start)
        forms = [corpus.vocabulary[word] for word in corpus.word_ids]
        gold_words = list(words_of(gold[0].tolist(), gold[1].tolist(), forms, multiwords))
        forms = [form for doc in docs for form in doc.forms]
        multiwords = [token for doc in docs for token in doc.multiwords]
        found_words = list(words_of(found[0].tolist(), found[1].tolist(), forms, multiwords))
        self.alignment = np.array(align(gold_words, found_words), np.int64)
        gold_sentences = _sentence_spans(gold, np.diff(corpus.starts))
        firsts = np.searchsorted(found[0], [start for start, _ in gold_sentences])
        self.sentence_lengths = np.diff(firsts, append=len(self.tags))
        if has_sentences:
            lengths = [len(sentence) for doc in docs for sentence in doc.sentences]
            right = set(gold_sentences) & set(_sentence_spans(found, np.array(lengths, np.int64)))
            self.sentence_f1 = 2 * len(right) / (len(corpus) + len(lengths))


def _spans(parts: Sequence[Paragraph] | Sequence[Doc], origins: Indices) -> Indices:
    """A row of starts and a row of ends, as if the texts lay end to end."""
    starts, ends = [part.starts for part in parts], [part.ends for part in parts]
    spans = np.array([[*chain.from_iterable(starts)], [*chain.from_iterable(ends)]], np.int64)
    spans += np.repeat(origins, list(map(len, starts)))
    return spans


def _sentence_spans(words: Indices, lengths: Indices) -> list[tuple[int, int]]:
    stops = np.cumsum(lengths)
    return list(zip(words[0][stops - lengths].tolist(), words[1][stops - 1].tolist(), strict=True))
