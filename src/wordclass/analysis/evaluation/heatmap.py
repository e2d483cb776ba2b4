"""The confusions among a model's most confused tags, as a grid whose cells lead to examples."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from wordclass.analysis.display.tables import Span
from wordclass.analysis.evaluation.scoreboard import example_spans, guess_span

if TYPE_CHECKING:
    from wordclass.analysis.evaluation.scores import Marks

__all__ = ["HeatMap", "heat_map"]

TAGS_SHOWN = 16


class Square(NamedTuple):
    number: int
    gold: Span
    guess: Span
    times: int
    heat: float  # from 0 to 1
    examples: list[list[Span]]


class HeatMap(NamedTuple):
    guesses: list[Span]
    rows: list[tuple[Span, list[Square | None]]]
    squares: list[Square]


def heat_map(marks: Marks, tagset: str | None) -> HeatMap:
    confusions = marks.confusions()
    involved: Counter[str | None] = Counter()
    for gold, predicted, tokens in confusions:
        involved.update({gold: len(tokens), predicted: len(tokens)})
    spans = {tag: guess_span(tag, tagset) for tag, _ in involved.most_common(TAGS_SHOWN)}
    squares: dict[tuple[str | None, str | None], Square] = {}
    for confusion in confusions:
        gold, predicted, tokens = confusion
        if gold in spans and predicted in spans:
            heat = (len(tokens) / len(confusions[0].tokens)) ** 0.5
            examples = [example_spans(each) for each in marks.describe(confusion)["examples"]]
            squares[gold, predicted] = Square(
                len(squares), spans[gold], spans[predicted], len(tokens), heat, examples
            )
    rows = [
        (span, [squares.get((tag, guess)) for guess in spans])
        for tag, span in spans.items()
        if tag is not None
    ]
    return HeatMap(list(spans.values()), rows, list(squares.values()))
