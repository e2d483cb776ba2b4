"""The place where another tool's conventions change tokens and tags, inside the engine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import cython
from cython.cimports.wordclass.core.records import Record

if TYPE_CHECKING:
    from wordclass.core.method import Label


class Reviser:
    """Revises one paragraph or word list at a time, in its folded text. It belongs to one thread.

    It starts from the model's labels, then ``X`` for an unseen script, then the dictionary's.
    ``labels`` is what those numbers are to be read as, followed by any labels of its own.
    Set ``joins_by_tags`` if ``after_decoding`` joins tokens, so that ``tokenize`` decodes too.
    """

    def __init__(self, labels: Sequence[Label]) -> None:
        self.labels = labels

    def after_splitting(
        self, text: cython.p_uint, tokens: cython.pointer[Record], count: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Join tokens of raw text in place, before the dictionary; return how many are left."""
        return count

    def after_decoding(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[Record],
        count: cython.Py_ssize_t,
        may_join: cython.bint,
    ) -> cython.Py_ssize_t:
        """Change labels, and join tokens unless they were given; return how many are left."""
        return count
