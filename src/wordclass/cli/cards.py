"""A model's card as ``wordclass info`` shows it."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from typing import Any

from wordclass.analysis.display.tables import visible
from wordclass.errors import ModelError
from wordclass.files import open_binary
from wordclass.model import Model, bundled_path
from wordclass.tagger import load
from wordclass.tagsets import TITLES

__all__ = ["card_lines", "cards_of"]

_FRACTIONS = ("scores", "learning_curve")
_HEADINGS = {"tagset": "tag set", "sha256": "SHA-256"}
_DEEPEST = 8


def cards_of(name: str) -> list[dict[str, Any]]:
    """The card of each model that ``name`` stands for, with what its file says of it."""
    return [
        _card(model, bundled_path(model.name) if model.is_bundled else name)
        for model in load(name)._engine.models
    ]


def card_lines(card: dict[str, Any]) -> Iterator[str]:
    shown = {
        **card,
        "tagset": TITLES.get(card["tagset"], "its own"),
        "size": f"{card['size'] / 1e6:.2f} MB ({card['size']:,} bytes)",
    }
    for key, value in shown.items():
        yield from map(visible, _lines(key, value, key in _FRACTIONS, 0))


def _card(model: Model, path: str) -> dict[str, Any]:
    digest = hashlib.sha256()
    with open_binary(path) as stream:
        while data := stream.read(1 << 20):
            digest.update(data)
    facts = {
        "model": model.name,
        "algorithm": model.card["algorithm"],
        "tagset": model.card["tagset"],
        "tags": len({label.tag for label in model.tagger.labels}),
        "size": os.path.getsize(path),
        "sha256": digest.hexdigest(),
    }
    return {**facts, **model.card, **facts}


def _lines(key: str | None, value: Any, are_fractions: bool, depth: int) -> Iterator[str]:
    """An outline. ``key`` is ``None`` for an item of a list."""
    if depth > _DEEPEST:
        raise ModelError("the model's card is damaged: it is nested too deeply")
    if value in (None, [], {}, ""):
        return
    indent = "  " * depth
    heading = "-" if key is None else f"{_HEADINGS.get(key, _in_words(key))}:"
    if isinstance(value, list) and all(isinstance(item, int | float) for item in value):
        yield f"{indent}{heading} {', '.join(_text(item, are_fractions) for item in value)}"
    elif isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else [(None, item) for item in value]
        lines = [
            line for name, item in items for line in _lines(name, item, are_fractions, depth + 1)
        ]
        if key is None and lines:
            yield f"{indent}- {lines.pop(0).lstrip()}"
        elif lines:
            yield f"{indent}{heading}"
        yield from lines
    else:
        yield f"{indent}{heading} {_text(value, are_fractions)}"


def _in_words(key: str) -> str:
    """A key such as ``training_data``; one that is the name of a file stays as it is."""
    return key.replace("_", " ") if key.isidentifier() else key


def _text(value: object, are_fractions: bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and are_fractions and 0 <= value <= 1:
        return f"{value:.2%}"
    return f"{value:,}" if isinstance(value, int) and value > 9999 else str(value)
