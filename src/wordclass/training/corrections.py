"""Where a corpus departs from the model that is fine-tuned on it, and what that should teach.

A *correction* is a word whose tags are not the base's. The other words show only what to keep.
"""

from __future__ import annotations

import copy
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wordclass._native.perfect_hash import build_table
from wordclass.corpus import CorpusData, TagPair
from wordclass.interfaces import Examples, Label
from wordclass.model import Model
from wordclass.perceptron.explanation import SentenceFeatures
from wordclass.perceptron.model import Perceptron
from wordclass.readers.builder import Numbering
from wordclass.remembered import keys_of
from wordclass.section import Array, Section
from wordclass.training.corpus_edits import concatenate, with_words
from wordclass.training.labels import LabelSet, extended_label_set, tagged_by
from wordclass.training.refiner import labels_of

__all__ = ["Corrections"]

# A word is frequent if the base met it this often, and as this share of its text. To move the
# weights of one that is n times as frequent takes the square root of n corrections.
_FREQUENT_COUNT, _FREQUENT_SHARE = 100, 1 / 20_000
# The column beside an edited one is stale if the two go together less often than this.
_PLAUSIBLE = 0.1
# A file was checked throughout if it corrects this share of the errors that the base expects.
_CHECKED = 0.25
_DOUBTFUL_BELOW = 0.9


class Corrections:
    """``wanted`` has the tags for each corrected token. ``None`` is left to the model."""

    def __init__(self, base: Model, corpora: Sequence[CorpusData], columns: str) -> None:
        """Any corpora after the first are model-labelled: they teach, but are not remembered."""
        corpus, self.end = concatenate(corpora), len(corpora[0].word_ids)
        assert isinstance(base.tagger, Perceptron)
        self.base, self.corpus, self._tagger = base, corpus, base.tagger
        self._folded = with_words(corpus, base.fold)
        self._known = [*base.tagger.labels, *(base.refiner.labels if base.refiner else ())]
        self.labels = extended_label_set(self._known, corpora[0], columns)
        _, labels, counts = base.tagger.lexicon.items()
        self._totals = np.bincount(labels, counts, len(base.tagger.labels)) + 1
        self._gold, self._words = labels_of(base, corpus), np.asarray(self._folded.word_ids)
        self._decoder, self._features = base.tagger.new_decoder(), lru_cache(1)(self._features_of)

        self.guesses, self._confidences = guesses_of(base, corpus)
        pairs = list(map(self.labels.learnt, corpus.tag_pairs))
        given = [pairs[pair] for pair in corpus.tag_ids]
        self._is_blank = np.array([not any(pair) for pair in pairs])[np.asarray(corpus.tag_ids)]
        # The treebank alone decides the tag set.
        self._is_blank |= np.array([not self.labels.matches(pair) for pair in corpus.tag_pairs])[
            np.asarray(corpus.tag_ids)
        ] & (np.arange(len(given)) >= self.end)
        said = np.flatnonzero(~self._is_blank).tolist()
        edits = {i: given[i] for i in said if not agrees(given[i], self.guesses[i])}
        self.wanted = self._without_stale(edits)
        self.places = np.array(list(edits), np.int64)
        self._choose_labels()
        self.is_learnt = self._have_enough_support()

    def words(self) -> list[str]:
        return [self._folded.vocabulary[word] for word in self._words[self.places].tolist()]

    def examples(self) -> tuple[Examples, Array, Array]:
        """What the tagger learns from; which words it is taught, and which are only context."""
        is_taught, is_ignored = np.zeros(len(self._gold), bool), self._is_blank.copy()
        is_taught[self.places], is_ignored[self.places] = self.is_learnt, ~self.is_learnt
        if len(self.places) < _CHECKED * (1 - self._confidences).sum():
            # Nobody looked at most rows, and a doubtful one may have the very same mistake.
            is_suspect = np.isin(self._words, self._words[is_taught]) & ~is_taught
            is_ignored |= is_suspect & (self._confidences < _DOUBTFUL_BELOW)
        corpus, gold = self._folded, self._gold.astype(np.uint16)
        starts = np.asarray(corpus.starts)
        examples = Examples(corpus.vocabulary, self.labels.labels, self._words, gold, starts)
        return examples, is_taught, is_ignored

    def for_refiner(self) -> CorpusData | None:
        """The corpus with only the Universal tags of words that the refiner should learn anew."""
        labels, taught = self.labels.labels, self.places[self.is_learnt].tolist()
        taught = [
            i
            for i in taught
            if (upos := self.wanted[i].upos)
            and (
                upos != labels[self._gold[i]].upos or labels[self._gold[i]][0] == self.guesses[i][0]
            )
        ]
        if self.base.refiner is None or not taught:
            return None
        numbers: Numbering[TagPair] = Numbering({TagPair(None, None): 0})
        corpus = copy.copy(self.corpus)
        corpus.tag_ids = array("H", [0]) * len(self._gold)
        for i in np.flatnonzero(np.isin(self._words, self._words[taught])).tolist():
            upos = self.wanted[i].upos if i in self.wanted else self.guesses[i].upos
            corpus.tag_ids[i] = numbers[TagPair(upos, None)]
        corpus.tag_pairs = list(numbers)
        return corpus

    def remembered(self) -> Section | None:
        """The base's remembered corrections, with these."""
        old, places = self.base.remembered, self.places[self.places < self.end].tolist()
        if not places:
            return old and old.section
        added: Numbering[Label] = Numbering()
        rows: dict[int, Sequence[int]] = {}
        if old is not None:
            added.update((label, number) for number, label in enumerate(old.labels))
            rows = dict(zip(*(each.tolist() for each in old.table.items()), strict=True))
        keys = np.reshape(keys_of(self._folded.word_lists()), (-1, 3))
        # A phrase stands for its correction only if the corpus never gives it other tags.
        meant: dict[int, set[object]] = {key: set() for key in keys[places, 2].tolist()}
        for i in np.flatnonzero(np.isin(keys[:, 2], keys[places, 2]) & ~self._is_blank).tolist():
            meant[int(keys[i, 2])].add(self.wanted.get(i))
        for i in places:
            (word, place, phrase), label = keys[i].tolist(), int(self._gold[i])
            upos = self.base.refiner and self.wanted[i].upos
            final = 1 + added[Label(self.labels.labels[label].tag, upos)] if upos else 0
            rows[word], rows[place] = (0, 0, 1), (1 + label, final, 1)
            if len(meant[phrase]) == 1:
                rows[phrase] = rows[place]
        table = build_table("places", np.array(list(rows), np.uint64), np.array([*rows.values()]))
        return Section({"tags": [tag for tag, _ in added], "upos": [u for _, u in added]}, table)

    def _without_stale(self, edits: dict[int, TagPair]) -> dict[int, TagPair]:
        """Someone who changes NN to VB may well leave NOUN beside it, or the other way round."""
        known, tags = set(self._known), {label.tag for label in self._known}
        universal = {label.upos for label in self._known}
        stale, both = {}, 0
        for i, (upos, tag) in edits.items():
            guess = self.guesses[i]
            if upos is None or tag is None or tag not in tags:
                continue
            if upos == guess.upos and not self._is_plausible(i, Label(tag, upos), 0):
                stale[i] = TagPair(None, tag)
            elif tag == guess.tag and not self._is_plausible(i, Label(tag, upos), 1):
                stale |= {i: TagPair(upos, None)} if upos in universal else {}
            both += upos != guess.upos and tag != guess.tag
        if both > 10 * len(stale):
            # Both columns were kept up, as in a treebank, so an unusual pair is meant.
            stale = {i: pair for i, pair in stale.items() if edits[i][::-1] not in known}
        return edits | stale

    def _is_plausible(self, token: int, label: Label, column: int) -> bool:
        odds = self._odds(token, column, label[column])
        if label not in self._tagger.labels:
            return not odds or label in self._known
        return odds[self._tagger.labels.index(label)] >= _PLAUSIBLE * sum(odds.values())

    def _odds(self, token: int, column: int, value: str) -> dict[int, float]:
        """Of each label with this tag or UPOS: by the word's own counts, and all words' as one."""
        counts = self._tagger.lexicon.counts(self._folded.vocabulary[self._words[token]])
        fitting = [i for i, label in enumerate(self._tagger.labels) if label[column] == value]
        total = self._totals[fitting].sum()
        return {i: counts.get(i, 0) + self._totals[i] / total for i in fitting}

    def _choose_labels(self) -> None:
        """Give each correction one of the tagger's labels, which may be a new one."""
        own, is_refined = self._tagger.labels, self.base.refiner is not None
        numbers: Numbering[Label] = Numbering({label: i for i, label in enumerate(own)})
        new = self.labels.labels[len(self._known) :]
        chosen = []
        for i, pair in self.wanted.items():
            guess, upos, tag = self.guesses[i], pair.upos or "", pair.xpos
            if is_refined and tag is None and self._is_plausible(i, Label(guess.tag, upos), 1):
                tag = guess.tag
            odds = self._odds(i, 0, tag) if tag else self._odds(i, 1, upos)
            if tag and upos and not (is_refined and odds):
                chosen.append(numbers[Label(tag, upos)])
            elif odds:
                chosen.append(self._likeliest(i, odds))
            else:
                fitting = (label for label in new if agrees(pair, label))
                chosen.append(numbers[next(fitting, guess._replace(upos=upos))])
        self._gold[self.places] = chosen
        self.labels = LabelSet(self.labels.columns, list(numbers))

    def _likeliest(self, token: int, odds: dict[int, float]) -> int:
        """Of the labels that the word may well have, the one that suits its sentence."""
        likely = [label for label in odds if odds[label] >= _PLAUSIBLE * max(odds.values())]
        if len(likely) == 1:
            return likely[0]
        sentence = int(np.searchsorted(self.corpus.starts, token, "right")) - 1
        scores = self._features(sentence).scores(token - self.corpus.starts[sentence])
        return max(likely, key=scores.__getitem__)

    def _features_of(self, sentence: int) -> SentenceFeatures:
        words = self._folded.words_of(sentence)
        return SentenceFeatures(self._tagger, self._decoder, words, [None] * len(words))

    def _have_enough_support(self) -> Array:
        """Whether each correction may move the weights. One that may not is only remembered."""
        words = self._words[self.places].tolist()
        kinds = list(zip(words, self._gold[self.places].tolist(), strict=True))
        frequent = max(_FREQUENT_COUNT, _FREQUENT_SHARE * self._totals.sum())
        lexicon, vocabulary = self._tagger.lexicon, self._folded.vocabulary
        support = Counter(kinds)
        seen = {word: sum(lexicon.counts(vocabulary[word]).values()) for word in set(words)}
        return np.array([support[kind] ** 2 * frequent > seen[kind[0]] for kind in kinds], bool)


def agrees(pair: TagPair, label: Label) -> bool:
    return pair.xpos in (None, label.tag) and pair.upos in (None, label.upos)


def guesses_of(model: Model, corpus: CorpusData) -> tuple[list[Label], Array]:
    """The model's tags for each token, and its confidences."""
    label = lru_cache(None)(Label)
    guesses: list[Label] = []
    confidences = array("f")
    for doc in tagged_by(model, corpus):
        guesses += map(label, doc.tags, doc.upos)
        confidences.extend(doc.confidences)
    return guesses, np.asarray(confidences)
