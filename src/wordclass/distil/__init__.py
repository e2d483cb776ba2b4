"""Distillation: a transformer labels plain text, and the fast model learns from it.

Only ``devices``, ``teacher`` and ``tuning`` import PyTorch.
"""

from wordclass.distil.pipeline import distil

__all__ = ["distil"]
