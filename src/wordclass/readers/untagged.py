"""Tells Chinese that is cut into words, but not tagged, from raw text and from tagged text."""

from __future__ import annotations

import re
from collections.abc import Sequence

__all__ = ["fault_in", "is_cut_into_words"]

_HAN = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
_HAS_HAN = re.compile(_HAN)
_TAGGED = re.compile(_HAN + r"[/_\]][A-Za-z]{1,6}$")
_CLAUSES = re.compile(f"{_HAN}[，。！？；]|[，。！？；]{_HAN}")
_LONGEST_USUAL_WORD = 3


def is_cut_into_words(lines: Sequence[str]) -> bool:
    """Unlike raw text, it has mostly short items. Unlike columns, it has hardly any but Chinese."""
    rows = [line.split(maxsplit=200)[:200] for line in lines]
    lettered = [item for row in rows for item in row if any(map(str.isalpha, item))]
    lengths = [len(item) for item in lettered if _HAS_HAN.search(item) and not fault_in(item)]
    widths = {len(row) for row in rows}
    return (
        3 * len(lengths) > 2 * len(lettered)
        and 3 * sum(length <= _LONGEST_USUAL_WORD for length in lengths) >= 2 * len(lengths)
        and max(lengths) > 1  # or every character has been spaced out
        and 3 * sum(len(row) > 2 for row in rows) > len(rows)
        and 2 * sum(row[0] in row[1:3] for row in rows) <= len(rows)  # as a lemma repeats its word
        # A tag's name may be Chinese too, but then a few names fill a column.
        and (len(widths) > 1 or len(rows) < 20 or max(widths) > 3)
    )


def fault_in(item: str) -> str | None:
    """Why this cannot be an untagged word, if it cannot."""
    if _TAGGED.search(item):
        return f"{item!r:.80} has a tag, but most words have none; tag all or none"
    if _CLAUSES.search(item):
        return f"{item!r:.80} is not cut into words; put spaces around each word and mark"
    return None
