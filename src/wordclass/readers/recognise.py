"""Tells the tagged formats apart by their content."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, tee

from wordclass.readers.columns import find_columns

__all__ = ["looks_tagged", "recognise"]

_SAMPLE_LINES = 200
_COMMENT = re.compile(r"\s*#(\w+\s*=[^/]*$|\s+new(par|doc)|\s+\S+\s+\S)")
_CONLLU_ID = re.compile(r"\s*\d+([-.]\d+)?\s")
# Penn's, PKU's and the Universal tags, unlike most of what follows a slash or a word in prose.
_COMMON_TAG = re.compile(r"[A-Z]{2,5}\$?(\|.+)?|[A-Za-z]g?|[anv][a-z]")


def recognise(lines: Iterable[str]) -> str | None:
    """The format that most of the first lines fit, so that a bad line is a fault in that one."""
    lines, start = tee(lines)
    if find_columns(start):
        return "tsv"
    # Comments come first in CoNLL-U, in any number, and can look like anything.
    rows = (line for line in lines if line.strip() and not _COMMENT.match(line))
    votes = Counter(map(_kind, islice(rows, _SAMPLE_LINES)))
    best = max(filter(None, votes), key=votes.__getitem__, default=None)
    return best if 3 * votes[best] >= votes.total() else None


def looks_tagged(text: str) -> str | None:
    """The format of text that seems to be tagged already; ``None`` for prose or a list."""
    lines = text[:20_000].splitlines()
    kind = recognise(lines)
    if kind == "jsonl":
        return kind if '"upos"' in text[:20_000] else None
    if kind not in ("slash", "vertical"):
        return kind
    rows = [line.split() for line in lines if line.strip()]
    if kind == "slash":
        tags = [item.rpartition("/")[2] for row in rows for item in row]
    else:
        tags = [row[-1] for row in rows]
    common = sum(_COMMON_TAG.fullmatch(tag) is not None for tag in tags)
    return kind if common > 1 and 2 * common > len(tags) else None


def _kind(line: str) -> str | None:
    line = line.strip()
    items = line.split(maxsplit=20)[:20]
    tabs = line.count("\t")
    if _CONLLU_ID.match(line) and (tabs >= 5 or (not tabs and len(items) == 10)):
        return "conllu"
    if line.startswith("{") and line.endswith("}"):
        return "jsonl"
    if tabs == 1 and "/" not in line.rpartition("\t")[2]:
        return "vertical"
    if 2 * sum("/" in item for item in items) > len(items):
        return "slash"
    if len(items) == 2 or (items[0].isdecimal() and len(items) == 3) or 0 < tabs < 5:
        return "vertical"
    return None
