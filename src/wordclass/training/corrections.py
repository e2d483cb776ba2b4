"""Where a corpus departs from the model that is fine-tuned on it, and what that should teach.

A *correction* is a word whose tags are not the base's. The other words show only what to keep.
"""

from __future__ import annotations

import copy
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordclass._native.perfect_hash import build_table
from wordclass.corpus import CorpusData, TagPair
from wordclass.doc import sentence_count
from wordclass.engine.engine import Engine
from wordclass.interfaces import Examples, Label
from wordclass.model import Model
from wordclass.perceptron.explanation import SentenceFeatures
from wordclass.perceptron.model import Perceptron
from wordclass.perceptron.trainer import Roles
from wordclass.readers.builder import Numbering
from wordclass.remembered import keys_of
from wordclass.section import Section
from wordclass.tagger import Tagger
from wordclass.training.corpus_edits import concatenate, select, with_words
from wordclass.training.corpus_text import text_paragraphs
from wordclass.training.labels import LabelSet, extended_label_set
from wordclass.training.refiner import labels_of, with_refiner

__all__ = ["Corrections", "agrees", "guesses_of"]

# A word is frequent if the base met it this often, and as this share of its text. To move the
# weights of one that is n times as frequent takes the square root of n corrections.
_FREQUENT_COUNT, _FREQUENT_SHARE = 100, 1 / 20_000
# A word that the base met this often is known. A few corrections of it show one of its senses, so
# they teach only their contexts.
_KNOWN_COUNT, _FEW = 30, 4
# The column beside an edited one is stale if the two go together less often than this.
_PLAUSIBLE = 0.1
_CLOSED_CLASSES = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}
# A file was checked throughout if it corrects this share of the errors that the base expects.
_CHECKED = 0.25
_DOUBTFUL_BELOW = 0.9
_ROUNDS = 3


class Guesses(NamedTuple):
    """What a model makes of a corpus."""

    labels: list[Label]
    confidences: array[float]
    miscut: list[int]  # the sentences whose text it cuts into other words


class Corrections:
    """``wanted`` has the tags for each corrected token. ``None`` is left to the model.

    ``is_learnt`` says of each whether it moves the weights, or is only remembered, and
    ``is_contextual`` whether it leaves alone the weights of the word by itself.
    """

    def __init__(self, base: Model, corpora: Sequence[CorpusData], columns: str) -> None:
        """Any corpora after the first are model-labelled: they teach, but are not remembered."""
        corpus, self.end = concatenate(corpora), len(corpora[0].word_ids)
        assert isinstance(base.tagger, Perceptron)
        self.base, self.corpus, self._tagger = base, corpus, base.tagger
        self._folded = with_words(corpus, base.fold)
        self._known = [*base.tagger.labels, *(base.refiner.labels if base.refiner else ())]
        self._tags = {label.tag for label in self._known}
        self.labels = extended_label_set(self._known, corpora[0], columns)
        _, labels, counts = base.tagger.lexicon.items()
        self._totals = np.bincount(labels, counts, len(base.tagger.labels)) + 1
        self._gold, self._words = labels_of(base, corpus), np.asarray(self._folded.word_ids)
        self._decoder, self._features = base.tagger.new_decoder(), lru_cache(1)(self._features_of)

        self.guesses, confidences, self.miscut = guesses_of(base, corpus)
        self._confidences = np.asarray(confidences)
        pairs = list(map(self.labels.learnt, corpus.tag_pairs))
        given = [pairs[pair] for pair in corpus.tag_ids]
        self._is_blank = np.array([not any(pair) for pair in pairs])[np.asarray(corpus.tag_ids)]
        # The treebank alone decides the tag set.
        self._is_blank |= np.array([not self.labels.matches(pair) for pair in corpus.tag_pairs])[
            np.asarray(corpus.tag_ids)
        ] & (np.arange(len(given)) >= self.end)
        said = np.flatnonzero(~self._is_blank).tolist()
        edits = {i: given[i] for i in said if not agrees(given[i], self.guesses[i])}
        # How many times over each word is frequent.
        seen = [sum(base.tagger.lexicon.counts(each).values()) for each in self._folded.vocabulary]
        self._weight = np.array(seen) / max(_FREQUENT_COUNT, _FREQUENT_SHARE * self._totals.sum())
        self.wanted = self._without_stale(edits)
        self.places = np.array(list(edits), np.int64)
        self._choose_labels()
        kinds = self._words[self.places].astype(np.int64) << 16 | self._gold[self.places]
        _, kind, support = np.unique(kinds, return_inverse=True, return_counts=True)
        words = self._words[self.places]
        self.is_learnt = support[kind] ** 2 > self._weight[words]
        self.is_contextual = (np.array(seen)[words] >= _KNOWN_COUNT) & (support[kind] <= _FEW)
        self.is_contextual &= ~np.array(list(map(self._is_renamed, self.wanted)), bool)

    def words(self) -> list[str]:
        return [self._folded.vocabulary[word] for word in self._words[self.places].tolist()]

    def examples(self) -> tuple[Examples, Roles]:
        """What the tagger learns from, and each word's part in that."""
        is_taught, is_ignored = np.zeros(len(self._gold), bool), self._is_blank.copy()
        is_taught[self.places], is_ignored[self.places] = self.is_learnt, ~self.is_learnt
        # Keeping a frequent word's tag moves its weights too, so that takes many examples of it.
        is_thin = np.bincount(self._words) < self._weight
        is_thin[self._words[is_taught]] = False
        is_counted = np.isin(self._words, self._words[is_taught])
        is_ignored |= is_thin[self._words] | (not is_taught.any())
        if len(self.places) < _CHECKED * (1 - self._confidences).sum():
            # Nobody looked at most rows, and a doubtful one may have the very same mistake.
            is_suspect = is_counted & ~is_taught
            is_ignored |= is_suspect & (self._confidences < _DOUBTFUL_BELOW)
        # A frequent word's corrections are its hardest cases, so they need only just win.
        is_taught &= self._weight[self._words] < 1
        is_free = np.isin(self._words, self._words[self.places[~self.is_contextual]])
        is_kept, is_contextual = ~is_taught & ~is_ignored, is_counted & ~is_free
        corpus, gold = self._folded, self._gold.astype(np.uint16)
        starts = np.asarray(corpus.starts)
        examples = Examples(corpus.vocabulary, self.labels.labels, self._words, gold, starts)
        return examples, Roles(is_taught, is_kept, is_contextual, is_counted & ~is_ignored)

    def applied_to(self, model: Model) -> Model:
        """The model with its refiner taught, and remembering whatever its tagger may not."""
        model = model.replaced(corrections=self._remembered([]))
        if universal := self._for_refiner():
            model = with_refiner(model, universal)
        # A correction must not upset the rest of its own sentence.
        starts, kept = np.asarray(self.corpus.starts), []
        numbers = np.unique(
            np.searchsorted(starts, self.places[self.places < self.end], "right") - 1
        )
        tokens = [i for number in numbers.tolist() for i in range(*starts[number : number + 2])]
        for _ in range(_ROUNDS if tokens else 0):
            after = zip(tokens, guesses_of(model, select(self.corpus, numbers)).labels, strict=True)
            changed = [i for i, label in after if label != self.guesses[i] and i not in self.wanted]
            if not (upset := [i for i in changed if not self._is_blank[i]]):
                break
            kept += upset
            model = model.replaced(corrections=self._remembered(kept))
        return model

    def _for_refiner(self) -> CorpusData | None:
        """The corpus with only the Universal tags of words that the refiner should learn anew."""
        taught = []
        for i in self.places[self.is_learnt].tolist() if self.base.refiner else ():
            label, upos = self.labels.labels[self._gold[i]], self.wanted[i].upos
            if upos and (upos != label.upos or label.tag == self.guesses[i].tag):
                taught.append(i)
        if not taught:
            return None
        numbers: Numbering[TagPair] = Numbering({TagPair(None, None): 0})
        corpus = copy.copy(self.corpus)
        corpus.tag_ids = array("H", [0]) * len(self._gold)
        for i in np.flatnonzero(np.isin(self._words, self._words[taught])).tolist():
            corpus.tag_ids[i] = numbers[TagPair(self.wanted.get(i, self.guesses[i]).upos, None)]
        corpus.tag_pairs = list(numbers)
        return corpus

    def _remembered(self, kept: list[int]) -> Section | None:
        """The base's remembered corrections, with these and with the tags of the ``kept`` words."""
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
        meant: dict[int, set[object]] = defaultdict(set)
        for i in np.flatnonzero(np.isin(keys[:, 2], keys[places, 2]) & ~self._is_blank).tolist():
            meant[int(keys[i, 2])].add(self.wanted.get(i))
        for i in [*kept, *places]:
            (word, place, phrase), label = keys[i].tolist(), int(self._gold[i])
            upos = self.base.refiner and self.wanted.get(i, self.guesses[i]).upos
            final = 1 + added[Label(self.labels.labels[label].tag, upos)] if upos else 0
            rows[word], rows[place] = (0, 0, 1), (1 + label, final, 1)
            if i in self.wanted and len(meant[phrase]) == 1:
                rows[phrase] = rows[place]
        table = build_table("places", np.array(list(rows), np.uint64), np.array([*rows.values()]))
        return Section({"tags": [tag for tag, _ in added], "upos": [u for _, u in added]}, table)

    def _without_stale(self, edits: dict[int, TagPair]) -> dict[int, TagPair]:
        """Someone who changes NN to VB may well leave NOUN beside it, or the other way round."""
        known, tags = set(self._known), self._tags
        universal = {label.upos for label in self._known}
        stale, both = {}, 0
        for i, (upos, tag) in edits.items():
            guess = self.guesses[i]
            if upos is None or tag is None or tag not in tags:
                continue
            if upos == guess.upos and not self._is_plausible(i, Label(tag, upos), 0):
                stale[i] = TagPair(None, tag)
            elif tag == guess.tag and not self._keeps_tag(i, upos):
                stale |= {i: TagPair(upos, None)} if upos in universal else {}
            both += upos != guess.upos and tag != guess.tag
        if both > 10 * len(stale):
            # Both columns were kept up, as in a treebank, so an unusual pair is meant.
            stale = {i: pair for i, pair in stale.items() if edits[i][::-1] not in known}
        return edits | stale

    def _keeps_tag(self, token: int, upos: str) -> bool:
        """Whether the base's tag for a word can stand beside a corrected UPOS."""
        guess, own = self.guesses[token], self._tagger.labels
        label, counts = Label(guess.tag, upos), self._counts(token)
        if label in own and (own.index(label) in counts or {upos, guess.upos} == {"AUX", "VERB"}):
            return True
        if upos in _CLOSED_CLASSES and self._weight[self._words[token]] >= 1:
            # The base's own tags of a closed class are for other words: "his" as DET stays PRP$.
            in_class = sum(count for i, count in counts.items() if own[i].upos == upos)
            if in_class < _PLAUSIBLE**2 * sum(counts.values()):
                return True
        return self._is_plausible(token, label, 1)

    def _is_plausible(self, token: int, label: Label, column: int) -> bool:
        odds = self._odds(token, column, label[column])
        if label not in self._tagger.labels:
            return not odds  # as for a Universal tag that only a refiner gives
        return odds[self._tagger.labels.index(label)] >= _PLAUSIBLE * sum(odds.values())

    def _is_renamed(self, token: int) -> bool:
        """Whether a new tag is given to a word of one class, which has no other sense to lose."""
        own, counts = self._tagger.labels, self._counts(token)
        if self._gold[token] < len(own) or self.wanted[token].xpos in self._tags:
            return False
        classes: Counter[str] = Counter()
        for label, count in counts.items():
            classes[own[label].upos.replace("PROPN", "NOUN")] += count
        return max(classes.values(), default=0) >= (1 - _PLAUSIBLE) * classes.total()

    def _counts(self, token: int) -> dict[int, int]:
        return self._tagger.lexicon.counts(self._folded.vocabulary[self._words[token]])

    def _odds(self, token: int, column: int, value: str) -> dict[int, float]:
        """Of each label with this tag or UPOS: by the word's own counts, and all words' as one."""
        counts = self._counts(token)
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
            if is_refined and tag is None and self._keeps_tag(i, upos):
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


def agrees(pair: TagPair, label: Label) -> bool:
    return pair.xpos in (None, label.tag) and pair.upos in (None, label.upos)


def guesses_of(model: Model, corpus: CorpusData) -> Guesses:
    """Rules tag a few words of raw text, so a sentence is tagged as that if its text is known."""
    label, tagger = lru_cache(None)(Label), Tagger(Engine([model]))
    guesses = Guesses([], array("f"), [])
    sentences = copy.copy(corpus)
    sentences.paragraph_starts = None
    has_text = corpus.joined is not None or model.folding is not None
    texts = [each.text for each in text_paragraphs(sentences)] if has_text else []
    joined = set(corpus.joined or ())

    def is_cut_in_its_place(number: int, words: list[str]) -> bool:
        """A segmenter reads a little way into the sentences that adjoin this one."""
        start, end = corpus.starts[number : number + 2]
        before = texts[number - 1] if start - 1 in joined else ""
        after = "".join(texts[number + 1 : number + 2]) if end - 1 in joined else ""
        doc, span = tagger.tag(before + texts[number] + after), range(len(texts[number]))
        return words == [token.form for token in doc if token.start - len(before) in span]

    for number, words in enumerate(corpus.word_lists()):
        doc = tagger.tag(texts[number]) if texts else tagger.tag_words(words)
        if texts and (doc.forms != words or sentence_count(doc) > 1):
            if not is_cut_in_its_place(number, words):
                guesses.miscut.append(number)
            doc = tagger.tag_words(words)
        guesses.labels.extend(map(label, doc.tags, doc.upos))
        guesses.confidences.extend(doc.confidences)
    return guesses
