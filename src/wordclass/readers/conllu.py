"""Reads a CoNLL-U corpus: words, both tags, spacing and paragraphs."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from itertools import compress, count

from wordclass.fields import FIELDS, LEARNT
from wordclass.readers.builder import Builder, label
from wordclass.readers.conllu_blocks import ConlluBlock

__all__ = ["read_conllu"]

_NO_SPACE = "SpaceAfter=No"


class _Items(dict[tuple[str, ...], int]):
    """The builder's number for each row of a word, its tags and any other fields."""

    block: ConlluBlock
    before: int  # tokens

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._labels: dict[tuple[str, str], tuple[str | None, str | None]] = {}

    def __missing__(self, row: tuple[str, ...]) -> int:
        word, upos, xpos, *values = row
        # Counting lines is slow, and only a new tag can be reported.
        if (tags := self._labels.get((upos, xpos))) is None:
            tags = self._labels[upos, xpos] = label(upos.strip()), label(xpos.strip())
            self._builder.line = self.block.line_of(len(self._builder.tokens) - self.before)
        number = self[row] = self._builder.item(word, *tags, *values)
        return number


def read_conllu(blocks: Iterable[ConlluBlock], builder: Builder, tags_alone: bool) -> None:
    fields = ("upos", "tag", *(() if tags_alone else LEARNT))
    columns = [str(FIELDS[name].conllu) for name in fields]
    corpus, tokens, items = builder.corpus, builder.tokens, _Items(builder)
    joined = array("q")
    paragraphs: list[int] = []
    for block in blocks:
        items.block = block
        items.before = before = len(tokens)
        misc_column = block.column("MISC")
        rows = zip(block.words(), *map(block.column, columns), strict=True)
        tokens.extend(map(items.__getitem__, rows))
        if corpus.lines is not None:
            corpus.lines.extend(block.line_numbers())
        for start, end, form, misc in block.multiwords:
            misc_column[start:end] = [_NO_SPACE] * (end - start - 1) + [misc]
            corpus.multiwords.append((before + start, before + end, form))
        joining = {
            misc for misc in set(misc_column) if _NO_SPACE in map(str.strip, misc.split("|"))
        }
        joined.extend(compress(count(before), map(joining.__contains__, misc_column)))
        corpus.starts.extend([before + end for end in block.sentence_ends()])
        paragraphs += [before + word for word in block.paragraphs]
    corpus.joined = joined or None
    if paragraphs:
        firsts = {0} | {bisect_left(corpus.starts, token) for token in paragraphs}
        corpus.paragraph_starts = array("q", sorted(firsts - {len(corpus)}))
