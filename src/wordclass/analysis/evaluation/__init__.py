"""Scores taggers against a corpus.

``evaluator`` takes the steps in turn: ``prediction`` tags the corpus, ``columns`` decides which
gold tags apply, ``scores`` and ``statistics`` work out the ``figures``, and ``report`` holds them.
"""

from wordclass.analysis.evaluation.evaluator import compare, evaluate

__all__ = ["compare", "evaluate"]
