"""Where things go in the pictures. The templates turn these coordinates into SVG."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

from rich.cells import cell_len

from wordclass.analysis.display.tables import Span
from wordclass.analysis.evaluation.figures import ConfidenceBin
from wordclass.analysis.explanation.reasons import CANDIDATES_SHOWN, label_span
from wordclass.analysis.explanation.records import Sentence
from wordclass.analysis.explanation.sources import probability
from wordclass.evidence import HmmCandidate
from wordclass.interfaces import Label

__all__ = ["Chart", "Lattice", "calibration_chart", "lattice", "learning_curve_chart"]

_CHARACTER_WIDTH = 8
_LEAST_NODE_WIDTH = 64
_COLUMN_GAP = 58
_ROW_HEIGHT = 50
_TOP = 56


class Node(NamedTuple):
    x: int  # of its centre
    y: int
    width: int
    tag: Span
    score: str
    best: bool


class Edge(NamedTuple):
    source: Node
    target: Node
    transition: str


class Lattice(NamedTuple):
    width: int
    height: int
    words: list[tuple[int, str]]
    nodes: list[Node]
    edges: list[Edge]


def lattice(sentence: Sentence) -> Lattice:
    """Each word's best candidates in a column, each joined to its best predecessor if shown."""
    words, edges = [], []
    nodes: list[Node] = []
    rows = max(len(word.candidates[:CANDIDATES_SHOWN]) for word in sentence.words)
    left = 2
    before: dict[Label | None, Node] = {}
    for word in sentence.words:
        shown = cast(list[HmmCandidate], list(word.candidates[:CANDIDATES_SHOWN]))
        shown.sort(key=lambda each: each.label.tag)
        tags = [label_span(sentence, each.label, word.candidates) for each in shown]
        longest = max(cell_len(text) for text in (word.token.form, *(tag.text for tag in tags)))
        width = max(_LEAST_NODE_WIDTH, _CHARACTER_WIDTH * (longest + 2))
        x, top = left + width // 2, _TOP + (rows - len(shown)) * _ROW_HEIGHT // 2
        words.append((x, word.token.form))
        column: dict[Label | None, Node] = {}
        for row, (candidate, tag) in enumerate(zip(shown, tags, strict=True)):
            transition = probability(candidate.transition)
            emission = probability(candidate.emission)
            hint = f"{tag.hint}; emission {emission}, transition {transition}"
            node = column[candidate.label] = Node(
                x,
                top + row * _ROW_HEIGHT,
                width,
                tag._replace(hint=hint.removeprefix("; ")),
                f"{candidate.viterbi:.2f}",
                best=candidate is word.candidates[0],
            )
            source = before.get(candidate.history[-1])
            # A tag from the dictionary goes by another name than the label that stood in for it.
            if node.best and before:
                source = next(each for each in before.values() if each.best)
            if source is not None:
                edges.append(Edge(source, node, transition))
        nodes += column.values()
        before, left = column, left + width + _COLUMN_GAP
    edges.sort(key=lambda edge: edge.target.best)
    height = _TOP + rows * _ROW_HEIGHT - _ROW_HEIGHT // 2
    return Lattice(left - _COLUMN_GAP + 2, height, words, nodes, edges)


class Chart(NamedTuple):
    """A line chart. Every coordinate runs from 0 to 1, upwards and to the right."""

    x_title: str
    y_title: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    points: list[tuple[float, float, str]]  # each with its hint
    diagonal: bool = False


def calibration_chart(bins: Sequence[ConfidenceBin]) -> Chart:
    ticks = [(step / 4, f"{step / 4:.0%}") for step in range(5)]
    hint = "{words:,} words: confidence {confidence:.1%}, right {accuracy:.1%}"
    points = [(row["confidence"], row["accuracy"], hint.format(**row)) for row in bins]
    return Chart("confidence", "share right", ticks, ticks, points, diagonal=True)


def learning_curve_chart(accuracies: Sequence[float]) -> Chart:
    spread = max(accuracies) - min(accuracies)
    step = next(
        size for size in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.25) if spread <= 5 * size
    )
    low = min(math.floor(min(accuracies) / step), round(1 / step) - 1)
    steps = max(math.ceil(max(accuracies) / step) - low, 1)
    count = len(accuracies)
    across = [(epoch + 0.5) / count for epoch in range(count)]
    return Chart(
        "epoch",
        "dev accuracy",
        [(across[epoch], str(epoch + 1)) for epoch in range(0, count, math.ceil(count / 12))],
        [(tick / steps, f"{(low + tick) * step:.1%}") for tick in range(steps + 1)],
        [
            (across[epoch], (accuracy / step - low) / steps, f"epoch {epoch + 1}: {accuracy:.2%}")
            for epoch, accuracy in enumerate(accuracies)
        ],
    )
