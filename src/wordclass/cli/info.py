"""``wordclass info``: show a model's card."""

from __future__ import annotations

import argparse
import hashlib
import os
from collections.abc import Iterator, Mapping

from wordclass.analysis.display import terminal
from wordclass.analysis.display.tables import Span
from wordclass.cli.reports import print_json
from wordclass.files import open_binary
from wordclass.model import Model, bundled_path
from wordclass.tagger import load
from wordclass.tagsets import TITLES

EXAMPLES = """\
  wordclass info --model en
  wordclass info --model my.wcm --json"""

_SHOWN_IN_PERCENT = ("scores", "learning_curve")
_HEADINGS = {"tagset": "tag set", "sha256": "SHA-256"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="auto", metavar="NAME|PATH", help="default: auto, which is en and zh"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    cards = cards_of(arguments.model)
    if arguments.json:
        print_json(cards[0] if len(cards) == 1 else {"models": cards})
    else:
        lines = [line for card in cards for line in ([], *outline(card))]
        terminal.show(lines[1:])
    return 0


def cards_of(name: str) -> list[Mapping[str, object]]:
    """The card of each model that ``name`` stands for, headed by the facts about its file."""
    return [
        _card_with_facts(model, bundled_path(model.name) if model.is_bundled else name)
        for model in load(name)._engine.models
    ]


def _card_with_facts(model: Model, path: str) -> Mapping[str, object]:
    digest = hashlib.sha256()
    with open_binary(path) as stream:
        while data := stream.read(1 << 20):
            digest.update(data)
    facts = {
        "model": model.name,
        "algorithm": model.card["algorithm"],
        "tagset": model.tagset,
        "tags": len({label.tag for label in model.tagger.labels}),
        "size": os.path.getsize(path),
        "sha256": digest.hexdigest(),
    }
    return {**facts, **model.card, **facts}


def outline(card: Mapping[str, object]) -> Iterator[list[Span]]:
    """A line for each value, indented under its heading."""
    size = card["size"]
    assert isinstance(size, int)
    tagset = TITLES.get(str(card["tagset"]), "its own")
    shown = {**card, "tagset": tagset, "size": f"{size / 1e6:.2f} MB ({size:,} bytes)"}
    for key, value in shown.items():
        for heading, text in _entries(key, value, key in _SHOWN_IN_PERCENT):
            yield [Span(heading, "strong"), Span(text and f" {text}")]


def _entries(key: str | None, value: object, in_percent: bool) -> list[tuple[str, str]]:
    """Each line's heading and text. ``key`` is ``None`` for an item of a list."""
    if value in (None, [], {}, ""):
        return []
    heading = "-" if key is None else f"{_HEADINGS.get(key, _in_words(key))}:"
    if not isinstance(value, dict | list):
        return [(heading, _text(value, in_percent))]
    if isinstance(value, list) and all(isinstance(item, int | float) for item in value):
        return [(heading, ", ".join(_text(item, in_percent) for item in value))]
    items = value.items() if isinstance(value, dict) else [(None, item) for item in value]
    inner = [entry for name, item in items for entry in _entries(name, item, in_percent)]
    if not inner:
        return []
    first = (f"- {inner[0][0]}", inner.pop(0)[1]) if key is None else (heading, "")
    return [first, *((f"  {name}", text) for name, text in inner)]


def _in_words(key: str) -> str:
    """A key such as ``training_data``; one that is the name of a file stays as it is."""
    return key.replace("_", " ") if key.isidentifier() else key


def _text(value: object, in_percent: bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and in_percent and 0 <= value <= 1:
        return f"{value:.2%}"
    return f"{value:,}" if isinstance(value, int) and value > 9999 else str(value)
