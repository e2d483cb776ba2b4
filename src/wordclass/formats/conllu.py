"""Reads CoNLL-U: words, both tags, spacing and paragraphs."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right

from wordclass.formats.builder import Builder, Lines, label
from wordclass.formats.conllu_lines import exact_form, fields_of

__all__ = ["looks_like_conllu", "read_conllu"]

_ROW = re.compile(r"\s*\d+([-.]\d+)?(\s+\S+){5}")
_NEW_PARAGRAPH = re.compile(r"#\s*new(par|doc)\b")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.\d+")


def looks_like_conllu(line: str) -> bool:
    return _ROW.match(line) is not None and ("\t" in line or len(line.split(maxsplit=10)) == 10)


def read_conllu(lines: Lines, builder: Builder) -> None:
    reader = _Reader(builder)
    reader.read(lines)
    reader.record_layout()


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.joined: set[int] = set()
        self.paragraph_starts: set[int] = set()
        # Multiword tokens: first word, the word after the last, FORM, MISC and line number.
        self.ranges: list[tuple[int, int, str, str, int]] = []

    def read(self, lines: Lines) -> None:
        builder = self.builder
        tokens, joined = builder.tokens, self.joined
        items: dict[tuple[str, str, str], int] = {}
        count = 0
        for builder.line, line in lines:
            fields = line.split("\t")
            # Nearly every line is the next word, well formed.
            if len(fields) != 10 or fields[0] != str(count + 1):
                word_fields = self._other_line(line, count)
                if word_fields is None:
                    continue
                fields, count = word_fields, int(word_fields[0]) - 1
            count += 1
            _, form, _, upos, xpos, _, _, _, _, misc = fields
            if misc != "_":
                if "SpaceAfter=No" in misc:
                    joined.add(len(tokens))
                form = exact_form(form, misc)
            number = items.get((form, upos, xpos))
            if number is None:
                number = items[form, upos, xpos] = self._item(form, upos, xpos)
            tokens.append(number)
        builder.end_sentence()

    def _item(self, form: str, upos: str, xpos: str) -> int:
        if not form:
            raise self.builder.error("the word's FORM is empty")
        return self.builder.item(form, label(upos.strip()), label(xpos.strip()))

    def _other_line(self, line: str, count: int) -> list[str] | None:
        """Deal with a line after a sentence's first ``count`` words; give a word's fields back."""
        builder = self.builder
        if line.startswith("#") or not line.strip():
            if _NEW_PARAGRAPH.match(line):
                builder.end_sentence()
                self.paragraph_starts.add(len(builder.corpus))
            return None
        try:
            fields = fields_of(line)
        except ValueError as error:
            raise builder.error(str(error)) from None
        place = fields[0]
        if _EMPTY_NODE.fullmatch(place) or (not builder.tokens and place.lower() == "id"):
            return None
        span = _RANGE.fullmatch(place)
        first = span[1] if span else place
        if first not in ("1", str(count + 1)) or (span and int(span[2]) < int(first)):
            expected = f"1 or {count + 1}" if count else "1"
            raise builder.error(f"expected the word ID {expected}, but found {place!r:.40}")
        if first == "1":
            builder.end_sentence()
        if span is None:
            return fields
        start = len(builder.tokens)
        end = start + int(span[2]) - int(first) + 1
        self.ranges.append((start, end, fields[1], fields[9], builder.line))
        return None

    def record_layout(self) -> None:
        builder, corpus = self.builder, self.builder.corpus
        done = 0
        for start, end, form, misc, builder.line in self.ranges:
            sentence = bisect_right(corpus.starts, start)
            if start < done or sentence > len(corpus) or end > corpus.starts[sentence]:
                raise builder.error("the range overlaps another, or runs past its sentence's end")
            done = end
            self.joined.update(range(start, end))
            if "SpaceAfter=No" not in misc:
                self.joined.remove(end - 1)
            corpus.multiwords.append((start, end, form))
        if self.joined:
            corpus.joined = array("q", sorted(self.joined))
        if self.paragraph_starts:
            corpus.paragraph_starts = array(
                "q", sorted(self.paragraph_starts - {len(corpus)} | {0})
            )
