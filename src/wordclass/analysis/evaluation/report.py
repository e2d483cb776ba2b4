"""The result of an evaluation: one model's ``Report``, or a ``Comparison`` of several."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from wordclass.analysis.display import reports, terminal
from wordclass.analysis.display.tables import Cell, Table
from wordclass.analysis.evaluation.figures import ComparisonDict, Confusion, Difference, ReportDict

__all__ = ["Comparison", "Report"]

_HEADLINE = (
    "words",
    "accuracy",
    "interval",
    "tag_accuracy",
    "upos_accuracy",
    "lemma_accuracy",
    "feats_accuracy",
    "sentence_accuracy",
    "known",
    "unseen",
    "ambiguous",
    "f1",
)


class Report:
    """Print it for tables, show it in a notebook for charts, or read ``to_dict()``."""

    def __init__(self, _figures: ReportDict, _confusions: Sequence[Confusion], /) -> None:
        # The figures list only the commonest confusions, whereas the heat map needs them all.
        self._figures, self._confusions = _figures, _confusions

    @property
    def accuracy(self) -> float:
        """The share of words with the right tag; on raw text, the F1 of words with their tags."""
        return self._figures["accuracy"]

    def to_dict(self) -> ReportDict:
        """Every figure as a plain value. Shares run from 0 to 1, and ``None`` is not measurable."""
        return copy.deepcopy(self._figures)

    def scores(self) -> dict[str, Any]:
        """The headline figures, which are the same on every run: no speed, tables or examples."""
        figures = self.to_dict()
        scores = {key: figures.get(key) for key in _HEADLINE if key in figures}
        calibration = figures["calibration"]
        summary = calibration and {key: each for key, each in calibration.items() if key != "bins"}
        return {**scores, "calibration": summary}

    def to_html(self) -> str:
        """One page that needs no network."""
        from wordclass.analysis.display import pages

        return pages.report_page([self])

    _repr_html_ = to_html

    def __repr__(self) -> str:
        return terminal.plain(self._blocks())

    def _blocks(self) -> list[Cell | Table]:
        return [*reports.overview([self._figures]), *reports.details(self._figures)]


class Comparison:
    """Reports on one corpus, with a paired test of each difference."""

    def __init__(self, _reports: Sequence[Report], _differences: list[Difference], /) -> None:
        self._reports, self._differences = _reports, _differences

    @property
    def reports(self) -> list[Report]:
        return list(self._reports)

    def to_dict(self) -> ComparisonDict:
        models = [report.to_dict() for report in self._reports]
        return {"models": models, "comparisons": copy.deepcopy(self._differences)}

    def to_html(self) -> str:
        """One page that needs no network."""
        from wordclass.analysis.display import pages

        return pages.report_page(self._reports, self._differences)

    _repr_html_ = to_html

    def __repr__(self) -> str:
        return terminal.plain(self._blocks())

    def _blocks(self) -> list[Cell | Table]:
        return [*reports.overview([each._figures for each in self._reports], self._differences)]
