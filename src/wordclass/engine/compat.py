"""The place where another tool's conventions change tokens and tags, inside the engine."""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.tokens import TokenBuffer, TokenSpan
from cython.cimports.wordclass.interfaces import Decoder

from wordclass._native.light_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordclass.interfaces import Label


class CompatLayer:
    """Revises one paragraph or word list at a time, in its folded text. It belongs to one thread.

    It starts from the model's labels, then ``X`` for an unseen script, then the dictionary's.
    ``labels`` is what those numbers are to be read as, followed by any labels of its own.
    """

    def __init__(self, labels: Sequence[Label]) -> None:
        self.labels = labels

    def revise_tokens(
        self, text: cython.p_uint, tokens: TokenBuffer, first: cython.Py_ssize_t
    ) -> cython.int:
        """Join or split the tokens of raw text from ``first`` on, after the dictionary has."""
        return 0

    def decode(
        self,
        decoder: Decoder,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
    ) -> cython.int:
        """Give the tokens the model's labels, perhaps by showing the decoder other tokens."""
        decoder.decode(text, tokens, count)
        return 0

    def revise_labels(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.void:
        """Have the last word on each token's label."""
