"""A corpus laid out for an analyser, with each word's own label and one that a tagger gives it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordclass._native.tokens import PretokenizedText
from wordclass.corpus import CorpusData
from wordclass.hmm.estimation import train_hmm
from wordclass.model import Model
from wordclass.morphology.analyser import FOLDS, UNKNOWN, word_classes, word_facts
from wordclass.section import Array
from wordclass.training.corpus_edits import select
from wordclass.training.labels import LabelSet, labels_in, tagged_by

__all__ = ["RARE_SHARE", "Examples", "Seen", "folds_of"]

# Where one candidate suits all but this share of a class's words, the others are not offered.
RARE_SHARE = 0.015
_FEWEST_FOR_A_CLASS = 300  # words
_FEWEST_FOR_AN_ENDING = 100  # different words
_JACKKNIFE_PARTS, _FEWEST_TO_JACKKNIFE = 5, 100  # sentences


class Seen(NamedTuple):
    times: int
    folds: int  # a bit for each tenth of the corpus


def folds_of(corpus: CorpusData) -> Array:
    """For each sentence, the bit for its tenth of the corpus."""
    starts = np.asarray(corpus.starts)
    folds: Array = 1 << starts[:-1] * FOLDS.bit_length() // starts[-1]
    return folds


class Examples:
    def __init__(
        self, corpus: CorpusData, model: Model, labels: LabelSet, seed: int, jackknife: bool
    ) -> None:
        self.corpus, self.labels, self.seed = corpus, labels, seed
        self.classes = word_classes(labels.labels)
        self.upos, self.tags = self.classes[::3], self.classes[1::3]
        self.words = PretokenizedText(corpus.word_lists())
        self.facts = list(map(word_facts, corpus.vocabulary))
        # What holds for a misspelt word is offered for that word alone.
        bundles, ids = corpus.column("feats")
        self.misspelt = np.array(["Typo=Yes" in (each or "") for each in bundles])[ids]
        self.gold = self.guessed = self._completed_labels(model)
        if jackknife and len(corpus) >= _FEWEST_TO_JACKKNIFE:
            self.guessed = self._jackknifed_labels(model)
        starts = np.asarray(corpus.starts)
        folds = folds_of(corpus)
        self.spans = np.stack([starts[:-1], np.diff(starts), FOLDS ^ folds], 1).astype(np.uint32)
        self._folds = np.repeat(folds, np.diff(starts))

    def by_word(self, values: Array) -> Iterator[tuple[int, int, int, Seen]]:
        """Each word, Universal tag and known value that occur together."""
        return self._distinct(np.asarray(self.corpus.word_ids), self._upos_of(self.gold), values)

    def by_spelling(
        self, values: Array, least_share: float
    ) -> Iterator[tuple[int, int, int, Seen]]:
        """As ``by_word``, but by the key of a word in any case, and without its odd values.

        Those are for misprints as a rule, and would cost a decision wherever the word occurs.
        """
        keys = np.array([facts.key for facts in self.facts])[np.asarray(self.corpus.word_ids)]
        rows = list(self._distinct(keys, self._upos_of(self.gold), values))
        totals: Counter[tuple[int, int]] = Counter()
        for key, upos, _, seen in rows:
            totals[key, upos] += seen.times
        return (row for row in rows if row[-1].times >= least_share * totals[row[:2]])

    def by_upos(self, values: Array) -> dict[int, dict[int, Seen]]:
        """The values to offer for each Universal tag."""
        upos = self._upos_of(self.gold)
        return _offers(
            (group, value, seen) for group, _, value, seen in self._distinct(upos, upos, values)
        )

    def by_tag(self, values: Array) -> dict[int, dict[int, Seen]]:
        """The values to offer for each frequent tag, as it is or as it was guessed."""
        upos = self._upos_of(self.gold)
        labels = np.where(self._upos_of(self.guessed) == upos, self.guessed, self.gold)
        totals = np.bincount(labels)
        return _offers(
            (self.tags[label], value, seen)
            for label, _, value, seen in self._distinct(labels, upos, values)
            if totals[label] >= _FEWEST_FOR_A_CLASS
        )

    def by_ending(self, values: Array) -> dict[tuple[int, int], dict[int, Seen]]:
        """The values of each Universal tag and last letter that many different words have."""
        lasts = np.array([ord(facts.lower[-1:] or " ") for facts in self.facts])
        words, upos = np.asarray(self.corpus.word_ids), self._upos_of(self.gold)
        sizes = Counter((group, lasts[word]) for word, group, _, _ in self.by_word(values))
        found: dict[tuple[int, int], dict[int, Seen]] = defaultdict(dict)
        for group, last, value, seen in self._distinct(upos, lasts[words], values):
            if sizes[group, last] >= _FEWEST_FOR_AN_ENDING:
                found[group, last][value] = seen
        return found

    def _upos_of(self, labels: Array) -> Array:
        upos: Array = np.take(self.upos, labels)
        return upos

    def _distinct(self, *columns: Array) -> Iterator[tuple[int, int, int, Seen]]:
        known = np.flatnonzero(columns[-1] != UNKNOWN)
        order = known[np.lexsort([column[known] for column in columns])]
        rows = np.stack([column[order] for column in columns]).astype(np.int64)
        firsts = np.flatnonzero(np.diff(rows, prepend=-1).any(0))
        counts = np.diff(firsts, append=len(order)).tolist()
        folds = np.bitwise_or.reduceat(self._folds[order], firsts).tolist()
        return zip(*rows[:, firsts].tolist(), map(Seen, counts, folds), strict=True)

    def _completed_labels(self, model: Model) -> Array:
        """Where a word's tags fit several labels, or none, the model chooses."""
        matches = list(map(self.labels.matches, self.corpus.tag_pairs))
        if all(len(each) == 1 for each in matches):
            return np.array(matches, np.uint16).take(self.corpus.tag_ids)
        predicted = self._predicted(model, self.corpus)
        pairs = zip(map(matches.__getitem__, self.corpus.tag_ids), predicted, strict=True)
        chosen = [own[0] if own and guess not in own else guess for own, guess in pairs]
        return np.array(chosen, np.uint16)

    def _jackknifed_labels(self, model: Model) -> Array:
        """Each part as an HMM of the other parts tags it, with mistakes like those in use."""
        count, guessed = len(self.corpus), []
        bounds = [count * part // _JACKKNIFE_PARTS for part in range(_JACKKNIFE_PARTS + 1)]
        examples = self.labels.examples(self.corpus, self.corpus.vocabulary)
        for first, stop in pairwise(bounds):
            held_out = slice(examples.starts[first], examples.starts[stop])
            lengths = np.delete(np.diff(examples.starts), slice(first, stop))
            rest = examples._replace(
                words=np.delete(examples.words, held_out),
                gold=np.delete(self.gold, held_out),
                starts=np.cumsum([0, *lengths]),
            )
            hmm = Model({}, train_hmm(rest, 2, "interpolated"), model.tokenizer)
            guessed += self._predicted(hmm, select(self.corpus, range(first, stop)))
        return np.array(guessed, np.uint16)

    def _predicted(self, model: Model, corpus: CorpusData) -> list[int]:
        numbers: dict[tuple[str, str], int] = {each: i for i, each in enumerate(self.labels.labels)}
        return [numbers.get(label, 0) for label in labels_in(tagged_by(model, corpus))]


def _offers(rows: Iterable[tuple[int, int, Seen]]) -> dict[int, dict[int, Seen]]:
    found: dict[int, dict[int, Seen]] = defaultdict(dict)
    for group, value, seen in rows:
        found[group][value] = seen
    for group, candidates in found.items():
        best = max(candidates, key=candidates.__getitem__)
        total = sum(seen.times for seen in candidates.values())
        if total >= _FEWEST_FOR_A_CLASS and candidates[best].times >= (1 - RARE_SHARE) * total:
            found[group] = {best: candidates[best]}
    return found
