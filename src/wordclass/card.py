"""A model's card: how it was trained, on what, and how well it does.

A card is JSON in the model file's header. Keys that are not listed here are kept as they are.
"""

from __future__ import annotations

from collections.abc import Mapping

from wordclass._native.light_typing import Any, TypedDict, cast
from wordclass.errors import ModelError

__all__ = ["Card", "Settings", "TrainingData", "checked_card", "copied_card"]

_MAX_DEPTH = 8


class Settings(TypedDict, total=False):
    """The options of ``train`` that apply to the algorithm, with their defaults filled in."""

    algorithm: str
    tags: str
    segmenter: str
    morphology: str
    features: str
    order: int
    smoothing: str
    compounds: str
    seed: int
    epochs: int
    max_weights: int


class TrainingData(TypedDict):
    name: str
    sentences: int
    words: int
    model_labelled: bool


class Card(TypedDict, total=False):
    """A ``Model`` fills in ``algorithm`` and ``tagset``, so its card always has those."""

    algorithm: str
    tagset: str | None
    settings: Settings
    training_data: list[TrainingData]
    learning_curve: list[float]  # the accuracy on the dev corpus after each epoch
    base: str  # the model that was fine-tuned
    licence: str
    names: str  # "joined" if a Chinese surname and given name are one word
    conventions: str  # "nltk" if the NLTK replacement saved it


def checked_card(card: Mapping[str, object]) -> Card:
    """A card from a file, with everything checked that the package goes on to rely on."""
    if card.get("tagset") not in (None, "penn", "pku", "universal"):
        raise ModelError(f"this release knows no tag set {card['tagset']!r:.60}")
    settings = card.get("settings", {})
    if not (isinstance(settings, dict) and isinstance(card.get("training_data", []), list)):
        raise ModelError("its card's settings or training data are damaged")
    if settings.get("features", "full") not in ("full", "basic", "custom"):
        raise ModelError(f"this release knows no features {settings['features']!r:.60}")
    _check_depth(card, 0)
    return cast(Card, card)


def copied_card(card: Card) -> Card:
    """A copy that shares nothing with the card, and has lists for its tuples, as JSON does."""
    return cast(Card, _copied(card))


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return list(map(_copied, value)) if isinstance(value, list | tuple) else value


def _check_depth(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > _MAX_DEPTH:
            raise ModelError("its card is nested too deeply")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, depth + 1)
