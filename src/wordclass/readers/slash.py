"""Reads a sentence a line: ``word/tag``, ``word_tag``, or Chinese words alone.

People's Daily adds line ids and ``[a/n b/n]nt`` compounds. Inside ``<s>``, lines run on.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from wordclass.errors import DataError
from wordclass.readers.builder import Builder, Lines, label
from wordclass.readers.untagged import fault_in
from wordclass.readers.vrt import structure_of
from wordclass.tagsets.universal import TAGS as UNIVERSAL
from wordclass.writers.escaping import unescape

__all__ = ["read_slash"]

_LINE_ID = re.compile(r"\s*[0-9]{8}-[0-9]{2}-[0-9]{3}-[0-9]{3}(/m)?(?!\S)")
_COMPOUND_END = re.compile(r"(.+/\w+)\]/?(\w+)")


def read_slash(lines: Lines, builder: Builder, separator: str, merge_compounds: bool) -> None:
    """``separator`` stands before each tag, and is empty if there are no tags."""
    known = _Items(builder, separator)
    number_of = known.__getitem__
    tokens, in_element = builder.tokens, False
    for builder.line, line in lines:
        if "<" in line and (tag := structure_of(line)):
            if tag.name.lower() in ("s", "sentence"):
                in_element = not tag.closes
                builder.end_sentence()
            continue
        if line_id := _LINE_ID.match(line):
            line = line[line_id.end() :]
        items = line.split()
        if separator == "/" and ("]" in line or (line_id and "[" in line)):
            items = _without_brackets(items, builder, merge_compounds, bool(line_id))
        tokens.extend(map(number_of, items))
        builder.note_line()
        if not in_element:
            builder.end_sentence()
    if separator:
        _refuse_more_fields(known, separator, builder)


def _refuse_more_fields(items: Collection[str], separator: str, builder: Builder) -> None:
    """In ``cats/NNS/cat`` the word would read as ``cats/NNS``, and its tag as ``cat``."""
    if all(sum(map(bool, item.split(separator))) > 2 for item in items if item[0] != separator):
        lettered = [item for item in items if item[0].isalpha()]
        if len(lettered) > 1:
            raise DataError(
                f"{builder.corpus.name}: every item has more fields, as in {lettered[0]!r:.80}; "
                f"only word{separator}tag is read, so use CoNLL-U, tsv or jsonl for other fields"
            )


class _Items(dict[str, int]):
    """Parses each distinct item once."""

    def __init__(self, builder: Builder, separator: str) -> None:
        self._builder, self._separator = builder, separator

    def __missing__(self, item: str) -> int:
        number = self[item] = _item(self._builder, item, self._separator)
        return number


def _item(builder: Builder, item: str, separator: str) -> int:
    if not separator:
        if fault := fault_in(item):
            raise builder.error(fault)
        return builder.item(unescape(item), None, None)
    word, _, tag = item.rpartition(separator)
    if not tag and item.endswith(("///", "__")):
        word, tag = item[:-2], separator
    if not (word and tag):
        raise builder.error(f"expected word{separator}tag, but found {item!r:.80}")
    upos, bar, xpos = tag.partition("|")
    if bar and upos in UNIVERSAL:
        return builder.item(unescape(word), upos, label(xpos))
    return builder.item(unescape(word), None, label(tag))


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
