"""The options of ``train``: their choices, their defaults, and the algorithm that each is for."""

from typing import Any

from wordclass.errors import UsageError

__all__ = ["CHOICES", "checked_settings"]

# Each option's choices, the default first.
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
    algorithm = given.get("algorithm")
    for name, owner in _ONLY_FOR.items():
        if name in given and owner != algorithm:
            raise UsageError(f"{name} is an option of the {owner}, not of the {algorithm}")
    if "base" in given and "features" in given:
        raise UsageError("features cannot be chosen with a base model, which keeps its own")
    for name, least in [("epochs", 1), ("max_weights", 1), ("seed", 0)]:
        if name in given and not (isinstance(given[name], int) and given[name] >= least):
            raise UsageError(f"{name} must be a whole number from {least}, not {given[name]!r}")
    defaults = {
        name: choices[0]
        for name, choices in CHOICES.items()
        if _ONLY_FOR.get(name, algorithm) == algorithm
    }
    settings = {**defaults, "seed": 0, **given}
    return {name: value for name, value in settings.items() if name not in ("base", "labelled")}
