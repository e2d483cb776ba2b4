"""``jieba.finalseg``, which cuts with no dictionary. Here that is the model with no entries."""

from collections.abc import Iterator

from wordclass.integrations.jieba.results import with_spaces
from wordclass.integrations.jieba.tokenizer import Text, as_text, dt

__all__ = ["add_force_split", "cut"]

add_force_split = dt.del_word


def cut(sentence: Text) -> Iterator[str]:
    text = as_text(sentence)
    yield from with_spaces(text, dt._book.live().base.tokenize(text))
