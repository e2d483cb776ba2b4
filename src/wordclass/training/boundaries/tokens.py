"""A corpus as the tokens that were written, each with its words, and what it shows of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordclass.boundaries.rows import USES, key_for
from wordclass.corpus import CorpusData
from wordclass.language.scripts import scripts_in
from wordclass.model import Model
from wordclass.readers.builder import Numbering
from wordclass.training.corpus_text import running_spaces
from wordclass.training.morphology.examples import folds_of
from wordclass.training.morphology.learning import Counts

__all__ = ["Sentence", "Tokens"]

_MOST_WORDS = 1_000_000  # more teach next to nothing more
_MOST_CLASSES = 1000
_WORDS_TO_VISIT, _FEWEST_EPOCHS, _MOST_EPOCHS = 1_500_000, 3, 12
# Where a corpus has no record of its spacing: marks that touch the word before, and the one after.
_CLOSES, _OPENS = re.compile(r"[.,;:?!…)\]”»%،؛؟।]+"), re.compile(r"[(\[“«¿¡]")
_MAY_CLOSE, _MAY_OPEN = re.compile(r"[-'’]\w+"), re.compile(r"\w+[-'’]")


class Sentence(NamedTuple):
    tokens: list[str]
    spaces: list[bool]  # after each
    words: dict[int, list[str]]  # of the tokens that are several
    fold: int  # a bit for its tenth of the corpus
    starts_paragraph: bool


class Tokens:
    def __init__(self, corpus: CorpusData, model: Model, seed: int) -> None:
        self.seed, self.generator = seed, np.random.default_rng(seed)
        self.is_segmented = model.folding is not None
        self._corpus = corpus
        self._vocabulary = [" ".join(model.fold(word).split()) for word in corpus.vocabulary]
        self._folds = np.repeat(folds_of(corpus), np.diff(corpus.starts))
        classes: Numbering[str | None] = Numbering({"VERB": 0, "AUX": 1})
        numbers = [classes[pair.upos or pair.xpos] % _MOST_CLASSES for pair in corpus.tag_pairs]
        self._values = len(USES) * np.array(numbers)[corpus.tag_ids]
        self.sentences = list(self._sentences())
        count = sum(len(sentence.tokens) for sentence in self.sentences)
        self.epochs = min(max(_WORDS_TO_VISIT // max(count, 1), _FEWEST_EPOCHS), _MOST_EPOCHS)

    def lexicon(self, *, of_stems: bool) -> Counts:
        """Each word's Universal tags and cases: with the lemmas, or else with multiword tokens."""
        corpus, counts = self._corpus, Counts(None)

        def add(words: Sequence[str | None], ids: ArrayLike, places: Any, uses: ArrayLike) -> None:
            rows = [ids, self._values[places] + uses, self._folds[places]]
            for (word, value, fold), count in Counter(
                zip(*np.array(rows).tolist(), strict=True)
            ).items():
                if words[word]:
                    counts.add_at(key_for("word", words[word]), value, count, fold)

        is_first = np.isin(np.arange(len(corpus.word_ids)), corpus.starts)
        has_capital = np.array([word[:1] != word[:1].lower() for word in self._vocabulary])
        uses = has_capital[corpus.word_ids] * np.where(is_first, USES["first"], USES["capital"])
        add(self._vocabulary, corpus.word_ids, slice(None), uses)
        if of_stems:
            add(*corpus.column("lemma"), slice(None), USES["lemma"])
        elif corpus.multiwords:
            firsts, _, tokens = map(list, zip(*corpus.multiwords, strict=True))
            add(tokens, np.arange(len(tokens)), firsts, uses[firsts])
        return counts

    def _sentences(self) -> Iterator[Sentence]:
        corpus, spaces = self._corpus, self._spaces()
        words = [self._vocabulary[word] for word in corpus.word_ids]
        multiwords = {start: (end, form) for start, end, form in corpus.multiwords}
        paragraphs = set(corpus.paragraph_starts or ())
        for number in range(0, len(corpus), 1 + len(words) // _MOST_WORDS):
            start, stop = corpus.starts[number : number + 2]
            sentence = Sentence([], [], {}, int(self._folds[start]), number in paragraphs)
            while start < stop:
                end, form = multiwords.get(start, (start + 1, words[start]))
                # Letters that touch are one token, whether or not the corpus says so.
                while end < stop and not spaces[end - 1] and self._is_one_run(form, words[end]):
                    end, written = multiwords.get(end, (end + 1, words[end]))
                    form += written
                if form and end > start + 1:
                    sentence.words[len(sentence.tokens)] = words[start:end]
                if form:
                    sentence.tokens.append(form)
                    sentence.spaces.append(spaces[end - 1])
                start = end
            if sentence.tokens:
                yield sentence

    def _is_one_run(self, before: str, after: str) -> bool:
        edge = before[-1:] + after[:1]
        return not self.is_segmented and edge.isalpha() and len(scripts_in(edge)) == 1

    def _spaces(self) -> list[bool]:
        corpus, spaces = self._corpus, running_spaces(self._corpus)
        if corpus.joined is None and not self.is_segmented:
            closes, opens, may_close, may_open = (
                np.array([bool(mark.fullmatch(word)) for word in self._vocabulary])[corpus.word_ids]
                for mark in (_CLOSES, _OPENS, _MAY_CLOSE, _MAY_OPEN)
            )
            by_chance = self.generator.random(len(spaces)) < 0.5
            spaces &= ~(opens | may_open & by_chance | np.roll(closes | may_close & by_chance, -1))
            spaces[np.asarray(corpus.starts[1:]) - 1] = True
        return list(spaces.tolist())
