"""The options of ``train``: their choices, their defaults, and the algorithm that each is for."""

import operator
from typing import Any

from wordclass.errors import UsageError

__all__ = ["CHOICES", "checked_settings"]

# Each option's choices, the perceptron's default first.
CHOICES: dict[str, tuple[Any, ...]] = {
    "algorithm": ("perceptron", "hmm", "unigram"),
    "tags": ("both", "upos", "xpos"),
    "segmenter": ("auto", "none"),
    "features": ("full", "basic"),
    "order": (3, 2),
    "smoothing": ("interpolated", "add-one"),
    "compounds": ("split", "merge"),
}
_ONLY_FOR = {
    **dict.fromkeys(["features", "epochs", "base", "labelled", "max_weights"], "perceptron"),
    **dict.fromkeys(["order", "smoothing"], "hmm"),
}


def checked_settings(**given: Any) -> dict[str, Any]:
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
            given[name] = _whole_number(name, given[name], least)
    defaults = {
        name: choices[0]
        for name, choices in CHOICES.items()
        if _ONLY_FOR.get(name, algorithm) == algorithm
    }
    if algorithm != "perceptron":
        # Learning to cut text takes many times as long as counting, and folds the words counted.
        defaults["segmenter"] = "none"
    settings = {**defaults, "seed": 0, **given}
    return {name: value for name, value in settings.items() if name not in ("base", "labelled")}


def _whole_number(name: str, value: Any, least: int) -> int:
    if not hasattr(value, "__index__") or value < least:
        raise UsageError(f"{name} must be a whole number from {least}, not {value!r}")
    return operator.index(value)
