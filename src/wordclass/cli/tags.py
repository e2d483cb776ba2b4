"""``wordclass tags``: what a tag or a feature means, with examples."""

from __future__ import annotations

import argparse

import wordclass
from wordclass import tagsets
from wordclass.analysis.display import terminal
from wordclass.analysis.display.tables import Cell, Table, tag_span
from wordclass.errors import UsageError
from wordclass.tagsets import Tag, universal_features

EXAMPLES = """\
  wordclass tags VBZ
  wordclass tags vn
  wordclass tags -- -LRB-
  wordclass tags Number=Ptan
  wordclass tags --model zh"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tag",
        nargs="?",
        metavar="TAG",
        help="or a feature, such as Case or Case=Nom; default: every tag",
    )
    parser.add_argument(
        "--model",
        metavar="NAME|PATH",
        help="only this model's tags (default: the Penn, PKU and Universal tag sets)",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.model is None:
        sets = {title: tagsets.tags_of(tagset) for tagset, title in tagsets.TITLES.items()}
    else:
        sets = _tag_sets_of(wordclass.load(arguments.model))
    if (name := arguments.tag) is not None:
        found = _select(sets, {name}) or _select(sets, {name.upper(), name.lower(), name.title()})
        if not found and (features := universal_features.describe(name)):
            rows: list[list[Cell]] = [list(row) for row in features]
            terminal.show([Table("Features", ["Feature", "Meaning", "Examples"], "<<<", rows)])
            return 0
        if not found:
            raise UsageError(
                f"{name!r} is not among the {' or '.join(sets)} tags, or the universal features; "
                "leave it out to list the tags"
            )
        sets = found
    header = ["Tag", "Meaning", "Examples", "Universal", "WordNet"]
    terminal.show(Table(f"{each} tags", header, "<<<<<", [*map(_row, sets[each])]) for each in sets)
    return 0


def _tag_sets_of(tagger: wordclass.Tagger) -> dict[str, list[Tag]]:
    sets: dict[str, list[Tag]] = {}
    universal: set[str] = set()
    for model in tagger._engine.models:
        paired: dict[str, list[str]] = {}
        for label in sorted(model.tagger.labels):
            paired.setdefault(label.tag, []).append(label.upos)
            universal.add(label.upos)
        universal.update(label.upos for label in (model.refiner.labels if model.refiner else ()))
        tagset = model.tagset
        known = [tag for tag in tagsets.tags_of(tagset) if tag.name in paired] if tagset else []
        sets[tagsets.TITLES[tagset] if tagset else model.name] = known + [
            Tag(tag, " ".join(upos), "(named by the training corpus)", "")
            for tag, upos in paired.items()
            if tagsets.describe(tag, tagset) is None
        ]
    if universal != {"X"}:
        sets.setdefault(
            "Universal", [t for t in tagsets.tags_of("universal") if t.name in universal]
        )
    return sets


def _select(sets: dict[str, list[Tag]], names: set[str]) -> dict[str, list[Tag]]:
    selected = {title: [tag for tag in tags if tag.name in names] for title, tags in sets.items()}
    return {title: tags for title, tags in selected.items() if tags}


def _row(tag: Tag) -> list[Cell]:
    name = tag_span(tag.name, tag.upos, None)
    return [name, tag.meaning, tag.examples, tag.upos, tag.wordnet or "-"]
