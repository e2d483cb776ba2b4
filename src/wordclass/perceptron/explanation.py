"""The features behind each of the tagger's choices, in plain words and with their weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from wordclass.evidence import Feature, PerceptronCandidate, SentenceEvidence, WordEvidence
from wordclass.language.patterns import name_of_pattern
from wordclass.perceptron.attributes import (
    ATTRIBUTES,
    VIEW,
    describe_words,
    likely_labels,
    shape_of,
)
from wordclass.perceptron.decoder import DECISION_FIELDS, USED_TIEBREAKERS, PerceptronDecoder
from wordclass.perceptron.templates import FIRST_LABEL, LABEL, Templates, atoms_of, padded_rows

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

__all__ = ["SentenceFeatures", "explain_sentence"]

_PLACES = {-2: "second {} before", -1: "previous {}", 0: "{}", 1: "next {}", 2: "second {} after"}
_PLACES |= {-4: "fourth {} before", -3: "third {} before", 3: "third {} after"}
# For each part of a view: what to say of its tag or word, and if it has none.
_SEEN = {
    "finite": ("clause has the finite verb {}", "clause has no finite verb yet"),
    "opener": ("clause begins with {}", "clause has not begun"),
    "verb": ("last verb is {}", "no verb yet"),
    "verbword": ("last verb is {}", "no verb yet"),
    "anchor": ("last word outside a noun phrase is {}", "only noun phrases so far"),
    "quote": ("last quotation mark is {}", "no quotation mark yet"),
    "next": ("next word seems {}", "no next word"),
    "second": ("second word after seems {}", "no second word after"),
    "ahead": ("next finite verb or break seems {}", "no finite verb or break ahead"),
    "beyond": ("next word outside a noun phrase seems {}", "only noun phrases ahead"),
    "ending": ("sentence ends in {}", "sentence has no end"),
}
_SEEN_WORDS = ("opener", "verbword", "anchor", "ending")
_LOWER, _FIRST_SEEN = ATTRIBUTES.index("lower"), ATTRIBUTES.index(VIEW[0])
# What has been said of a model's words, by attribute and word.
_FACTS: WeakKeyDictionary[Perceptron, dict[tuple[str, str], str]] = WeakKeyDictionary()
_MOST_FACTS = 50_000
_GUESSES = {("next", 0): ("guess", 1), ("second", 0): ("guess", 2)}


def explain_sentence(
    model: Perceptron,
    decoder: PerceptronDecoder,
    words: Sequence[str],
    forced: Sequence[int | None],
) -> SentenceEvidence:
    features = SentenceFeatures(model, decoder, words, forced)
    evidence = []
    for position, possible in enumerate(decoder.candidates(words)):
        active = []
        if forced[position] is not None:
            reason, possible = "forced", [features.labels[position]]
        elif len(possible) == 1 and possible[0] in model.lexicon.counts(words[position]):
            reason = "lexicon"
        else:
            reason, active = "scored", features.at(position, possible)
        candidates = []
        for label in sorted(possible):
            own = [Feature(name, row[label], source) for name, row, source in active if row[label]]
            score = sum(feature.weight for feature in own)
            candidates.append(PerceptronCandidate(model.labels[label], score, own))
        evidence.append(WordEvidence(reason, sorted(candidates, key=lambda each: -each.score)))
    return SentenceEvidence(sum(each.candidates[0].score for each in evidence), evidence)


@cache
def source_of(template: str) -> str:
    """Where a template's evidence comes from. The word together with a neighbour is the latter's.

    >>> source_of("suffix3+0"), source_of("label-1 lower+0"), source_of("lower+0 commonest+1")
    ('the word itself', 'the tags before', 'the next word')
    """
    atoms = [_GUESSES.get(atom, atom) for atom in atoms_of(template)]
    around = [(name, offset) for name, offset in atoms if offset or name in (LABEL, *VIEW)]
    offsets = {offset for _, offset in around}
    if not around:
        return "the word itself"
    if 0 in offsets:
        return "the rest of the sentence"
    if min(offsets) < 0 < max(offsets):
        return "both sides together"
    if any(name == LABEL for name, _ in around):
        return "the tags before"
    if offsets in ({-1}, {1}):
        return f"the {_PLACES[min(offsets)].format('word')}"
    return "words further " + ("back" if min(offsets) < 0 else "on")


class SentenceFeatures:
    """The features of one sentence, as the decoder tags it."""

    def __init__(
        self,
        model: Perceptron,
        decoder: PerceptronDecoder,
        words: Sequence[str],
        forced: Sequence[int | None],
    ) -> None:
        self._model, self._words = model, words
        self.labels, decisions = decoder.trace([words], forced)
        rows = describe_words(words, model.lexicon, 0)[0]
        self._spellings = dict(zip(rows[_LOWER :: len(ATTRIBUTES)], words, strict=True))
        self._views = [memoryview(b"")] * len(words)
        self._used_tiebreakers = [0] * len(words)
        for number, position in enumerate(i for i, label in enumerate(forced) if label is None):
            decision = decisions[number * DECISION_FIELDS :][USED_TIEBREAKERS:DECISION_FIELDS]
            self._used_tiebreakers[position], self._views[position] = decision[0], decision[1:]
            rows[position * len(ATTRIBUTES) + _FIRST_SEEN :][: len(VIEW)] = decision[1:]
        self._rows = padded_rows(rows, self.labels)
        self._templates = model.features.templates + model.features.tiebreakers
        self._compiled = _compiled(self._templates)
        self._facts = _FACTS.setdefault(model, {})
        if len(self._facts) > _MOST_FACTS:
            self._facts.clear()

    def at(self, position: int, labels: Sequence[int]) -> list[tuple[str, Sequence[int], str]]:
        """Each feature that scored one of the labels: its name, weight for each, and source."""
        templates, weights_in = self._templates, itemgetter(*labels, labels[0])
        if not self._used_tiebreakers[position]:
            templates = self._model.features.templates
        return [
            (self._name(template, position), row, source_of(template))
            for template, row in zip(templates, self._weights(position), strict=False)
            if any(weights_in(row))
        ]

    def scores(self, position: int) -> list[int]:
        """Each label's, by all of the features."""
        return list(map(sum, zip(*self._weights(position), strict=True)))

    def _weights(self, position: int) -> Iterator[Sequence[int]]:
        return map(self._model.weights.of_feature, self._compiled.keys(self._rows, position))

    def _name(self, template: str, position: int) -> str:
        phrases = [self._phrase(*atom, position) for atom in _atoms(template)]
        return phrases[0] if len(phrases) == 1 else "; ".join(dict.fromkeys(phrases)) or "bias"

    def _phrase(self, attribute: str, offset: int, subject: str, position: int) -> str:
        place = position + offset
        if not 0 <= place < len(self._words):
            edge, size = "first" if offset < 0 else "last", abs(offset)
            among = f"the {edge}" if size == 1 else f"among the {edge} {size}"
            return f"word is {among} in the sentence"
        if attribute == LABEL:
            return f"{subject} is {self._model.labels[self.labels[place]].tag}"
        if attribute in _SEEN:
            return self._seen(attribute, self._views[place][VIEW.index(attribute)])
        if (fact := self._facts.get(key := (attribute, self._words[place]))) is None:
            fact = self._facts[key] = self._fact(*key)
        return fact if offset == 0 and not fact.startswith("is ") else f"{subject} {fact}"

    def _seen(self, attribute: str, value: int) -> str:
        some, none = _SEEN[attribute]
        if attribute in _SEEN_WORDS:
            word = self._spellings.get(value)
            return none if word is None else some.format(f'"{word.lower()}"')
        return none if value < FIRST_LABEL else some.format(self._tags([value - FIRST_LABEL]))

    def _fact(self, attribute: str, word: str) -> str:
        lexicon = self._model.lexicon
        if attribute[:-1] in ("prefix", "suffix"):
            size = int(attribute[-1])
            if len(word) < size:
                return f"is shorter than {size} characters"
            if attribute.startswith("prefix"):
                return f"starts with {word[:size].lower()}-"
            return f"ends in -{word[-size:].lower()}"
        match attribute:
            case "word":
                return f'is written "{word}"'
            case "lower" if name_of_pattern(word) == "number":
                return f'is a number like "{word}"'
            case "lower":
                return f'is "{word.lower()}"'
            case "initial":
                return f'has the first letter "{word[:1]}"'
            case "length":
                return f"has length {len(word)}"
            case "shape":
                return f"has the shape {shape_of(word)}"
            case "pattern":
                name = name_of_pattern(word)
                return f"looks like: {name}" if name else "is no date, address or number"
            case "commonest":
                tags = self._tags(list(lexicon.counts(word))[:1])
                return f"is most often {tags}" if tags else "has no commonest tag"
            case "likely":
                tags = self._tags(likely_labels(word, lexicon, recased=False))
                return f"is usually {tags}" if tags else "is not in the lexicon"
            case _:
                tags = self._tags(likely_labels(word, lexicon, recased=True))
                if not tags:
                    return "is not known with other capitalization"
                # The lexicon is asked for lower case first, and then for a capital.
                is_lowered = word != word.lower() and lexicon.counts(word.lower())
                other = word.lower() if is_lowered else word.capitalize()
                return f'is usually {tags} when written "{other}"'

    def _tags(self, labels: Sequence[int]) -> str:
        return " or ".join(dict.fromkeys(self._model.labels[label].tag for label in labels))


@lru_cache(4)
def _compiled(templates: tuple[str, ...]) -> Templates:
    return Templates(templates, ATTRIBUTES)


@cache
def _atoms(template: str) -> list[tuple[str, int, str]]:
    """Each one's attribute, its offset, and the name of the word or tag there."""
    atoms = []
    for attribute, offset in atoms_of(template):
        far = f"{{}} {abs(offset)} {'before' if offset < 0 else 'after'}"
        subject = _PLACES.get(offset, far).format("tag" if attribute == LABEL else "word")
        atoms.append((attribute, offset, subject))
    return atoms
