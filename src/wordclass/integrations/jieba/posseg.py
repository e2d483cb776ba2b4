"""Words with their flags, as ``jieba.posseg`` gives them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from wordclass.integrations.jieba import tokenizer as _tokenizer
from wordclass.integrations.jieba.results import pair, pairs_of
from wordclass.integrations.jieba.tokenizer import Text, Tokenizer, as_text

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]


class POSTokenizer:
    """Flags the words that ``tokenizer`` cuts, and passes changes to the dictionary on to it."""

    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    def lcut(self, sentence: Text, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
        text = sentence if type(sentence) is str else as_text(sentence)
        return pairs_of(self.tokenizer._book.live().engine.tag(text))

    def cut(self, sentence: Text, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
        yield from self.lcut(sentence)

    def __getattr__(self, name: str) -> Any:
        if name == "tokenizer" or name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.tokenizer, name)


dt = POSTokenizer(_tokenizer.dt)
cut, lcut, initialize = dt.cut, dt.lcut, _tokenizer.dt.initialize
