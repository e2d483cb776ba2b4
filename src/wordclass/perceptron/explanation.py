"""The features behind each of the tagger's choices, in plain words and with their weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordclass.evidence import Feature, PerceptronCandidate, SentenceEvidence, WordEvidence
from wordclass.language.patterns import name_of_pattern
from wordclass.perceptron.attributes import ATTRIBUTES, describe_words, likely_labels, shape_of
from wordclass.perceptron.decoder import DECISION_FIELDS, USED_TIEBREAKERS
from wordclass.perceptron.templates import LABEL, Templates, atoms_of, padded_rows

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

__all__ = ["explain_sentence"]

_PLACES = {-2: "second {} before", -1: "previous {}", 0: "{}", 1: "next {}", 2: "second {} after"}


def explain_sentence(
    model: Perceptron, words: Sequence[str], forced: Sequence[int | None]
) -> SentenceEvidence:
    decoder = model.new_decoder()
    labels, decisions = decoder.trace([words], forced)
    used_tiebreakers = iter(decisions[USED_TIEBREAKERS::DECISION_FIELDS])
    features = _Features(model, words, labels)
    evidence = []
    for position, possible in enumerate(decoder.candidates(words)):
        if forced[position] is not None:
            reason, possible, active = "forced", [labels[position]], []
        else:
            reason, active = "scored", features.at(position, next(used_tiebreakers))
            if len(possible) == 1 and possible[0] in model.lexicon.counts(words[position]):
                reason, active = "lexicon", []
        candidates = []
        for label in sorted(possible):
            own = [Feature(name, weights[label]) for name, weights in active if weights[label]]
            score = sum(feature.weight for feature in own)
            candidates.append(PerceptronCandidate(model.labels[label], score, own))
        evidence.append(WordEvidence(reason, sorted(candidates, key=lambda each: -each.score)))
    return SentenceEvidence(sum(each.candidates[0].score for each in evidence), evidence)


class _Features:
    """The features of one tagged sentence."""

    def __init__(self, model: Perceptron, words: Sequence[str], labels: Sequence[int]) -> None:
        self._model, self._words, self._labels = model, words, labels
        self._rows = padded_rows(describe_words(words, model.lexicon, 0)[0], labels)
        self._compiled = Templates(
            model.features.templates + model.features.tiebreakers, ATTRIBUTES
        )

    def at(self, position: int, with_tiebreakers: int) -> list[tuple[str, Sequence[int]]]:
        """The name of each feature of a word, and its weight for each label."""
        features = self._model.features
        templates = features.templates + (features.tiebreakers if with_tiebreakers else ())
        keys = self._compiled.keys(self._rows, position)
        return [
            (self._name(template, position), self._model.weights.of_feature(key))
            for template, key in zip(templates, keys, strict=False)
        ]

    def _name(self, template: str, position: int) -> str:
        phrases = [self._phrase(name, at, position + at) for name, at in atoms_of(template)]
        return "; ".join(dict.fromkeys(phrases)) or "bias"

    def _phrase(self, attribute: str, offset: int, place: int) -> str:
        noun = "tag" if attribute == LABEL else "word"
        far = f"{{}} {abs(offset)} {'before' if offset < 0 else 'after'}"
        subject = _PLACES.get(offset, far).format(noun)
        if not 0 <= place < len(self._words):
            return f"no {subject}"
        if attribute == LABEL:
            return f"{subject} is {self._tags([self._labels[place]])}"
        fact = self._fact(attribute, self._words[place])
        return fact if offset == 0 and not fact.startswith("is ") else f"{subject} {fact}"

    def _fact(self, attribute: str, word: str) -> str:
        lexicon = self._model.lexicon
        if attribute[:-1] in ("prefix", "suffix"):
            size = int(attribute[-1])
            if len(word) < size:
                return f"has no {attribute[:-1]} of {size} characters"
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
                return f"is {tags or 'unknown'} in other letter case"

    def _tags(self, labels: Sequence[int]) -> str:
        return " or ".join(dict.fromkeys(self._model.labels[label].tag for label in labels))
