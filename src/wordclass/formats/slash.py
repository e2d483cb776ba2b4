"""Reads ``word/tag`` lines, with People's Daily's line ids and ``[a/n b/n]nt`` compounds."""

from __future__ import annotations

import re

from wordclass.formats.builder import Builder, Lines, label
from wordclass.formats.escapes import unescape
from wordclass.tagsets.universal import TAGS as UNIVERSAL

__all__ = ["read_slash"]

_LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}(/m)?")
_COMPOUND_END = re.compile(r"(.+/\w+)\]/?(\w+)")


def read_slash(lines: Lines, builder: Builder, merge_compounds: bool) -> None:
    number_of = _Items(builder).__getitem__
    tokens, starts = builder.tokens, builder.corpus.starts
    for builder.line, line in lines:
        items = line.split()
        has_id = bool(items) and _LINE_ID.fullmatch(items[0]) is not None
        if has_id:
            del items[0]
        if "]" in line or (has_id and "[" in line):
            items = _without_brackets(items, builder, merge_compounds, has_id)
        if items:
            tokens.extend(map(number_of, items))
            starts.append(len(tokens))


class _Items(dict[str, int]):
    def __init__(self, builder: Builder) -> None:
        self._builder = builder

    def __missing__(self, item: str) -> int:
        word, _, tag = item.rpartition("/")
        if item.endswith("///"):
            word, tag = item[:-2], "/"
        if not (word and tag):
            raise self._builder.error(f"expected word/tag, but found {item!r:.80}")
        upos, bar, xpos = tag.partition("|")
        if not bar or upos not in UNIVERSAL:
            upos, xpos = "", tag
        number = self[item] = self._builder.item(unescape(word), label(upos), label(xpos))
        return number


def _without_brackets(items: list[str], builder: Builder, merge: bool, has_id: bool) -> list[str]:
    """Take the compounds' marks off a line. Elsewhere a bracket is part of its word."""
    plain: list[str] = []
    first = None
    for item in items:
        if item[0] == "[" and item.rfind("/") > 1:
            if first is not None and has_id:
                break
            first = len(plain)
        closing = _COMPOUND_END.fullmatch(item) if "]" in item else None
        if closing and first is not None:
            plain.append(closing[1])
            plain[first] = plain[first][1:]
            _add_compound(plain, first, closing[2], builder, merge)
            first = None
        elif closing and "]/" not in item:
            raise builder.error(f"{item!r:.80} ends a compound that no [ began")
        else:
            plain.append(item)
    # Only People's Daily is known to have no words that begin with a bracket.
    if first is not None and has_id:
        raise builder.error(f"{plain[first]!r:.80} begins a compound that no ] ends")
    return plain


def _add_compound(items: list[str], first: int, tag: str, builder: Builder, merge: bool) -> None:
    if merge and all("/" in item for item in items[first:]):
        items[first:] = ["".join(item.rpartition("/")[0] for item in items[first:]) + "/" + tag]
    else:
        before = len(builder.tokens)
        builder.corpus.compounds.append((before + first, before + len(items), tag))
