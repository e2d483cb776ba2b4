"""Scores taggers against a corpus."""

from wordclass.analysis.evaluation.trials import compare, evaluate

__all__ = ["compare", "evaluate"]
