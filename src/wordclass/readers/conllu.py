"""Reads a CoNLL-U corpus: words, both tags, spacing and paragraphs."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable

from wordclass.fields import FIELDS, LEARNT
from wordclass.readers.builder import Builder, label
from wordclass.readers.conllu_blocks import ConlluBlock

__all__ = ["read_conllu"]

_NO_SPACE = "SpaceAfter=No"
_COLUMNS = [str(FIELDS[name].conllu) for name in ("upos", "tag", *LEARNT)]


def read_conllu(blocks: Iterable[ConlluBlock], builder: Builder) -> None:
    corpus, tokens = builder.corpus, builder.tokens
    items: dict[tuple[str, ...], int] = {}
    tag_pairs: set[tuple[str, str]] = set()
    joined = array("q")
    paragraphs: list[int] = []
    for block in blocks:
        before = len(tokens)
        misc_column = block.column("MISC")
        for row in zip(block.words(), *map(block.column, _COLUMNS), strict=True):
            number = items.get(row)
            if number is None:
                word, upos, xpos, *values = row
                # Counting lines is slow, and only a new tag can be reported.
                if (upos, xpos) not in tag_pairs:
                    tag_pairs.add((upos, xpos))
                    builder.line = block.line_of(len(tokens) - before)
                tags = label(upos.strip()), label(xpos.strip())
                number = items[row] = builder.item(word, *tags, *values)
            tokens.append(number)
        if corpus.lines is not None:
            corpus.lines.extend(block.line_numbers())
        for start, end, form, misc in block.multiwords:
            misc_column[start:end] = [_NO_SPACE] * (end - start - 1) + [misc]
            corpus.multiwords.append((before + start, before + end, form))
        joined.extend(
            i
            for i, misc in enumerate(misc_column, before)
            if _NO_SPACE in misc and _NO_SPACE in map(str.strip, misc.split("|"))
        )
        corpus.starts.extend([before + end for end in block.sentence_ends()])
        paragraphs += [before + word for word in block.paragraphs]
    corpus.joined = joined or None
    if paragraphs:
        firsts = {0} | {bisect_left(corpus.starts, token) for token in paragraphs}
        corpus.paragraph_starts = array("q", sorted(firsts - {len(corpus)}))
