"""Tells the tagged formats apart by their content."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import tee

from wordclass.readers.columns import find_columns
from wordclass.readers.roles import is_chunk_tag, is_lemma_of
from wordclass.readers.untagged import is_cut_into_words
from wordclass.readers.vrt import structure_of

__all__ = ["SEPARATORS", "looks_tagged", "recognise"]

# The formats with a sentence a line, and what each has between a word and its tag.
SEPARATORS = {"slash": "/", "underscore": "_", "words": ""}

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
    sample: list[str] = []
    elements = set()
    for line in filter(str.strip, lines):
        if structure := structure_of(line):
            elements.add(structure.name)
        # Comments come first in CoNLL-U, in any number, and can look like anything.
        elif "s" in elements or not _COMMENT.match(line):
            sample.append(line)
        if len(sample) == _SAMPLE_LINES:
            break
    votes = Counter(map(_kind, sample))
    best = max(filter(None, votes), key=votes.__getitem__, default=None)
    best = best if 3 * votes[best] >= votes.total() else None
    best = "words" if best in (None, "vertical") and is_cut_into_words(sample) else best
    if "s" not in elements or (best in SEPARATORS and not any("\t" in line for line in sample)):
        return best
    widths = Counter(len(line.split()) for line in sample)
    has_columns = any(2 * widths[width] > len(sample) for width in widths.keys() - {1})
    return "vertical" if has_columns else best


def looks_tagged(text: str) -> str | None:
    """The format of text that seems to be tagged already; ``None`` for prose or a list."""
    lines = text[:20_000].splitlines()
    kind = recognise(lines)
    if kind == "jsonl":
        return kind if '"upos"' in text[:20_000] else None
    if kind in ("conllu", "tsv", None):
        return kind
    rows = [line.split() for line in lines if line.strip() and not structure_of(line)]
    if kind == "vertical":
        tags = [next(filter(_COMMON_TAG.fullmatch, row[1:]), "") for row in rows]
    elif separator := SEPARATORS[kind]:
        tags = [item.rpartition(separator)[2] for row in rows for item in row]
    else:
        return None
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
    if tabs == 1 and "/" not in line.rpartition("\t")[2] and not all("_" in i for i in items):
        return "vertical"
    if 2 * sum("/" in item for item in items) > len(items):
        return "slash"
    underscored = sum("_" in item[1:-1] for item in items)
    if underscored == len(items) or (2 * underscored > len(items) and not 0 < tabs < 5):
        return "underscore"
    if len(items) == 2 or (items[0].isdecimal() and len(items) == 3) or tabs:
        return "vertical"
    # Between spaces, more columns must show that they are not a short line of prose.
    last = items[-1]
    is_row = 2 < len(items) < 6 and (
        is_chunk_tag(last) or any(is_lemma_of(items[0], i) for i in items[1:3])
    )
    return "vertical" if is_row else None
