"""jieba's own dictionary, as ``recipes/jieba_words.py`` packs it. It never decides a cut."""

from __future__ import annotations

import lzma
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from wordclass.dictionary.index import Dictionary, word_set
from wordclass.integrations.jieba.compat import data_path

if TYPE_CHECKING:
    from wordclass.language.folding import Folding

__all__ = ["listed_frequencies", "listed_words"]


@lru_cache(2)
def listed_words(folding: Folding | None) -> Dictionary:
    lines = _read("words.xz", "utf-16-be")
    return word_set(lines if folding is None else folding.fold(lines))


@cache
def listed_frequencies() -> dict[str, int]:
    words, counts = _read("words.xz", "utf-16-be"), _read("frequencies.xz", "ascii")
    return dict(zip(words.split(), map(int, counts.split()), strict=True))


def _read(name: str, encoding: str) -> str:
    with lzma.open(data_path(name)) as file:
        return file.read().decode(encoding)
