"""The result of an evaluation: one model's ``Report``, or a ``Comparison`` of several."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from wordclass.analysis.display.tables import Cell, Table
from wordclass.analysis.evaluation import scoreboard, statistics
from wordclass.analysis.evaluation.scores import Marks

__all__ = ["Comparison", "Report"]

CONFUSIONS_KEPT = 50

_SCORES = (
    "words",
    "accuracy",
    "interval",
    "tag_accuracy",
    "upos_accuracy",
    "sentence_accuracy",
    "known",
    "unseen",
    "ambiguous",
    "f1",
)


class Report:
    """Print it for tables, show it in a notebook for pictures, or read ``to_dict()``."""

    def __init__(self, data: dict[str, Any], marks: Marks) -> None:
        self.marks = marks
        confusions = marks.confusions()[:CONFUSIONS_KEPT]
        self._data = {**data, "confusions": [marks.describe(each) for each in confusions]}

    @property
    def accuracy(self) -> float:
        """The share of words with the right tag; of raw text, the F1 of words with their tags."""
        return float(self._data["accuracy"])

    def to_dict(self) -> dict[str, Any]:
        """Every figure as a plain value. Shares run from 0 to 1, and ``None`` is not measurable."""
        return copy.deepcopy(self._data)

    def scores(self) -> dict[str, Any]:
        """The headline figures, which are the same on every run: no speed, tables or examples."""
        data = self.to_dict()
        scores = {key: data[key] for key in _SCORES if key in data}
        if data["calibration"] is not None:
            del data["calibration"]["bins"]
        return {**scores, "calibration": data["calibration"]}

    def blocks(self) -> Iterator[Cell | Table]:
        yield from scoreboard.overview([self._data])
        yield scoreboard.tag_table(self._data)
        if self._data["confusions"]:
            yield scoreboard.confusion_table(self._data)
        if self._data["calibration"]:
            yield scoreboard.calibration_table(self._data)

    def to_html(self, learning_curve: Sequence[float] = ()) -> str:
        """One page that needs no network, perhaps with the dev accuracy after each epoch."""
        from wordclass.analysis.display import pages

        return pages.report_page([(self._data, self.marks)], learning_curve=learning_curve)

    _repr_html_ = to_html

    def __str__(self) -> str:
        from wordclass.analysis.display import terminal

        return terminal.plain(self.blocks())

    __repr__ = __str__


class Comparison:
    """Reports on one corpus, with a paired test of each difference. It reads like a ``Report``."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._reports = tuple(reports)
        self._pairs = [
            {
                "first": first._data["model"],
                "second": second._data["model"],
                "difference": second.accuracy - first.accuracy,
                "p_value": statistics.paired_p_value(first.marks.tally(), second.marks.tally()),
            }
            for first, second in combinations(reports, 2)
        ]

    @property
    def reports(self) -> list[Report]:
        return list(self._reports)

    def to_dict(self) -> dict[str, Any]:
        models = [report.to_dict() for report in self.reports]
        return {"models": models, "comparisons": copy.deepcopy(self._pairs)}

    def blocks(self) -> Iterator[Cell | Table]:
        yield from scoreboard.overview([report._data for report in self.reports])
        yield scoreboard.difference_table(self._pairs)

    def to_html(self) -> str:
        from wordclass.analysis.display import pages

        return pages.report_page([(each._data, each.marks) for each in self.reports], self._pairs)

    _repr_html_ = to_html

    def __str__(self) -> str:
        from wordclass.analysis.display import terminal

        return terminal.plain(self.blocks())

    __repr__ = __str__
