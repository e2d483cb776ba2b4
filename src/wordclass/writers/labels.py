"""Tags as each format spells them."""

from __future__ import annotations

import unicodedata
from array import array
from collections import Counter
from functools import lru_cache
from itertools import accumulate

from wordclass.tagsets.universal import TAGS as UNIVERSAL
from wordclass.writers.escapes import escape
from wordclass.writers.escaping import spelt

__all__ = ["Labels", "conllu_tags", "label_parts"]

Labels = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]  # tags, Universal tags, models


def label_parts(labels: Labels, style: str) -> list[dict[str, str]]:
    """Each label's ``tag``, ``upos``, ``xpos`` and ``model``."""
    rows = list(zip(*labels, strict=True))
    # A model whose tags are the Universal ones has no XPOS, whereas Penn's SYM is one.
    own_tags: Counter[str] = Counter()
    for tag, upos, model in rows:
        if upos != "X":
            own_tags[model] += 1 if tag != upos else -1
    return [
        {
            "tag": _spell(tag, style),
            "upos": _spell(upos, style),
            "xpos": "_" if tag == upos and own_tags[model] <= 0 else _spell(tag, style),
            "model": spelt(model, style),
        }
        for tag, upos, model in rows
    ]


@lru_cache(maxsize=16)
def conllu_tags(labels: Labels) -> tuple[bytes, array[int], int]:
    """Each label's UPOS and XPOS end to end, the offsets between them, and the greatest length."""
    parts = label_parts(labels, "form")
    tags = [part[column].encode() for part in parts for column in ("upos", "xpos")]
    lengths = list(map(len, tags))
    return b"".join(tags), array("q", accumulate(lengths, initial=0)), max(lengths, default=0)


def _spell(tag: str, style: str) -> str:
    if style == "json":
        return spelt(tag, style)
    if tag == "_":
        return escape(tag, "_")
    if style == "cell":
        return spelt(tag, style)
    text = spelt(tag, "item")
    if style == "form":
        return text if unicodedata.is_normalized("NFC", text) else escape(text, "[\x80-\uffff]")
    # These would read as the end of the word, a compound, a JSON object, a quotation or a UPOS.
    if len(tag) > 1:
        text = escape(text, '"$')
    return escape(text, r"[/\]}|]" if tag.partition("|")[0] in UNIVERSAL else r"[/\]}]")
