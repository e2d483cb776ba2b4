"""The options of ``train``: their choices, their defaults, and the algorithm that each is for."""

import operator
from typing import Any, SupportsIndex, cast

from wordclass.card import Settings
from wordclass.errors import UsageError

__all__ = ["CHOICES", "checked_settings", "whole_number"]

# Each option's choices, the perceptron's default first.
CHOICES: dict[str, tuple[Any, ...]] = {
    "algorithm": ("perceptron", "hmm", "unigram"),
    "tags": ("both", "upos", "xpos"),
    "segmenter": ("auto", "none"),
    "morphology": ("auto", "none"),
    "features": ("full", "basic"),
    "order": (3, 2),
    "smoothing": ("interpolated", "add-one"),
    "compounds": ("split", "merge"),
}
_ONLY_FOR = {
    **dict.fromkeys(["features", "epochs", "base", "labelled", "max_weights"], "perceptron"),
    **dict.fromkeys(["order", "smoothing"], "hmm"),
}


def checked_settings(**given: object) -> Settings:
    """The options that apply to the algorithm, checked, with their defaults."""
    given = {name: value for name, value in given.items() if value is not None}
    for name, choices in CHOICES.items():
        if given.get(name, choices[0]) not in choices:
            listed = ", ".join(map(str, choices))
            raise UsageError(f"{name} must be one of {listed}, not {given[name]!r}")
        if name in given:
            given[name] = choices[choices.index(given[name])]  # not its equal of another type
    algorithm = given.get("algorithm", CHOICES["algorithm"][0])
    for name, owner in _ONLY_FOR.items():
        if name in given and owner != algorithm:
            raise UsageError(f"{name} is an option of the {owner}, not of the {algorithm}")
    if "base" in given and "features" in given:
        raise UsageError("features cannot be chosen with a base model, which keeps its own")
    for name, least in [("epochs", 1), ("max_weights", 1), ("seed", 0)]:
        if name in given:
            given[name] = whole_number(name, given[name], least)
    defaults = {
        name: choices[0]
        for name, choices in CHOICES.items()
        if _ONLY_FOR.get(name, algorithm) == algorithm
    }
    if algorithm != "perceptron":
        # A segmenter takes far longer to train than counting does, and folds the words counted.
        defaults["segmenter"] = "none"
    corpora = ("base", "labelled")  # the card lists these apart
    given = {name: value for name, value in given.items() if name not in corpora}
    return cast(Settings, {**defaults, "seed": 0, **given})


def whole_number(name: str, value: object, least: int) -> int:
    if not isinstance(value, SupportsIndex) or operator.index(value) < least:
        raise UsageError(f"{name} must be a whole number from {least}, not {value!r}")
    return operator.index(value)
