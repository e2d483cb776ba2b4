"""The features behind each of the tagger's choices, in plain words and with their weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wordclass.language.patterns import name_of_pattern
from wordclass.perceptron.attributes import ATTRIBUTES, describe_words, likely_labels, shape_of
from wordclass.perceptron.templates import LABEL, Templates, atoms_of, padded_rows

if TYPE_CHECKING:
    from wordclass.perceptron.model import Perceptron

__all__ = ["explain_sentence"]

_PLACES = {-2: "second {} before", -1: "previous {}", 0: "{}", 1: "next {}", 2: "second {} after"}


def explain_sentence(
    model: Perceptron, words: Sequence[str], forced: Sequence[int | None]
) -> dict[str, Any]:
    decoder = model.new_decoder()
    labels, _ = decoder.decode_words([words], forced)
    rows, _ = describe_words(words, model.lexicon, 0)
    padded = padded_rows(rows, labels)
    stages = model.features.templates, model.features.tiebreakers
    compiled = [Templates(stage, ATTRIBUTES) for stage in stages]
    namer = _Namer(model, words, labels)
    tokens = []
    for position, possible in enumerate(decoder.candidates(words)):
        token: dict[str, Any] = {"label": labels[position], "reason": "scored"}
        if position < len(forced) and forced[position] is not None:
            token["reason"], possible = "forced", [labels[position]]
        elif len(possible) == 1 and model.lexicon.counts(words[position]).keys() >= {*possible}:
            token["reason"] = "lexicon"
        candidates: list[dict[str, Any]] = [
            {"label": label, "score": 0, "features": []} for label in possible
        ]
        for stage, templates in zip(stages, compiled, strict=True):
            if token["reason"] != "scored":
                break
            for template, key in zip(stage, templates.keys(padded, position), strict=True):
                _add_feature(
                    candidates, namer.name(template, position), model.weights.of_feature(key)
                )
            candidates.sort(key=lambda candidate: (-candidate["score"], candidate["label"]))
            if (
                len(possible) == 1
                or candidates[0]["score"] - candidates[1]["score"] >= model.clear_lead
            ):
                break
        tokens.append({**token, "candidates": candidates})
    return {"score": sum(token["candidates"][0]["score"] for token in tokens), "tokens": tokens}


def _add_feature(candidates: list[dict[str, Any]], name: str, weights: Sequence[int]) -> None:
    for candidate in candidates:
        if weight := weights[candidate["label"]]:
            candidate["score"] += weight
            candidate["features"].append({"name": name, "weight": weight})


class _Namer:
    def __init__(self, model: Perceptron, words: Sequence[str], labels: Sequence[int]) -> None:
        self._model, self._words, self._labels = model, words, labels

    def name(self, template: str, position: int) -> str:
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
                return (
                    f"looks like: {name}"
                    if (name := name_of_pattern(word))
                    else "is no date, address or number"
                )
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
