"""jieba's ``Tokenizer``."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, chain
from types import MappingProxyType

from wordclass._native.exact_types import plain
from wordclass.dictionary.index import entries_of
from wordclass.errors import UsageError
from wordclass.files import FilePath, TextFile
from wordclass.integrations.jieba.results import with_spaces
from wordclass.integrations.jieba.wordbook import Wordbook
from wordclass.tagger import Tagger, load

__all__ = ["Tokenizer", "as_text", "dt"]

Text = str | bytes


class Tokenizer:
    """Cuts with its own dictionary. ``HMM`` and ``use_paddle`` are accepted, and change nothing.

    ``model`` is "zh", "zh-ud", a path or a ``Tagger``; ``dictionary`` is a file of entries.
    """

    initialized = True

    def __init__(self, dictionary: FilePath | None = None, *, model: Tagger | FilePath = "zh"):
        self._book = Wordbook(model)
        if dictionary is not None:
            self.load_userdict(dictionary)

    def tagger(self) -> Tagger:
        """A ``Tagger`` with jieba's words and flags, and the dictionary as it is now."""
        return self._book.snapshot()

    def set_model(self, model: Tagger | FilePath) -> None:
        """Change the model, and keep the dictionary."""
        self._book = self._book.copy(model if isinstance(model, Tagger) else load(model))

    def initialize(self, dictionary: FilePath | None = None) -> None:
        """Open the model now, not at the first cut."""
        if dictionary is not None:
            self.set_dictionary(dictionary)
        self._book.live()

    check_initialized = initialize

    @property
    def FREQ(self) -> Mapping[str, int]:
        """The frequency of each of jieba's words and of each entry. None decides a cut."""
        return _Frequencies(self)

    @property
    def total(self) -> int:
        return sum(self.FREQ.values())

    @property
    def user_word_tag_tab(self) -> Mapping[str, str]:
        return MappingProxyType({word: tag for word, tag in self._book.entries.items() if tag})

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        """Words that concatenate to the text; with ``cut_all``, every known word in it."""
        text = sentence if type(sentence) is str else as_text(sentence)
        if cut_all:
            return self._book.live().finder().words(text, False)
        return with_spaces(text, self._book.live().engine.tokenize(text))

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        """The words of the text, and every known word and entry that is in it."""
        text = sentence if type(sentence) is str else as_text(sentence)
        return self._book.live().finder().words(text, True)

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        """Each word with its start and end; any other mode adds ``cut_for_search``'s parts."""
        if not isinstance(unicode_sentence, str):
            raise UsageError(f"tokenize takes a str, not {type(unicode_sentence).__name__}")
        if mode == "default":
            words = self.lcut(unicode_sentence)
            edges = list(accumulate(map(len, words), initial=0))
            yield from zip(words, edges, edges[1:], strict=False)
        else:
            yield from self._book.live().finder().tokens(plain(unicode_sentence))

    def add_word(self, word: Text, freq: int | str | None = None, tag: str | None = None) -> None:
        """Keep a word whole. Of a frequency only zero matters: it means ``del_word``."""
        text = as_text(word)
        if text.strip():
            is_deleted = freq is not None and int(freq) == 0
            words, tags, _ = entries_of({text: False if is_deleted else tag})
            self._own_book().add(words, tags, int(freq or 0))

    def del_word(self, word: Text) -> None:
        """Never give this word as one."""
        self.add_word(word, 0)

    def suggest_freq(self, segment: Text | Iterable[Text], tune: bool = False) -> int:
        """A frequency for ``add_word`` that joins a string, or splits a tuple; ``tune`` does so."""
        if isinstance(segment, str | bytes):
            if tune:
                self.add_word(segment)
            return 1
        pieces = [piece for piece in map(as_text, segment) if piece]
        if tune and len(pieces) > 1:
            self._split(pieces)
        return 0

    def load_userdict(self, f: FilePath | Iterable[Text]) -> None:
        """Add the entries of a UTF-8 file, given by its path, open, or as a list of lines."""
        from wordclass.dictionary.reader import parse_dictionary, read_dictionary

        if isinstance(f, str | os.PathLike):
            self._own_book().add(*read_dictionary(f)[:2])
            return
        lines = (line.encode() if isinstance(line, str) else line for line in f)
        data = b"\n".join(line.removesuffix(b"\n") for line in lines)
        name = str(getattr(f, "name", "the dictionary"))
        self._own_book().add(*parse_dictionary(TextFile(io.BytesIO(data), name))[:2])

    def set_dictionary(self, dictionary_path: FilePath) -> None:
        """Put a file's entries in the place of all that were added. The model's words stay."""
        self._book = Tokenizer(dictionary_path, model=self._book.model)._book

    def _own_book(self) -> Wordbook:
        if self._book.is_shared:
            self._book = self._book.copy(self._book.model)
        return self._book

    def _split(self, pieces: list[str]) -> None:
        word = "".join(pieces)
        if len(word.split()) > 1 or word != word.strip():
            self.del_word(word)
        else:
            entries_of({word: None})  # refuses a word that is too long
            self._own_book().split(pieces)


class _Frequencies(Mapping[str, int]):
    def __init__(self, tokenizer: Tokenizer) -> None:
        from wordclass.integrations.jieba.listed import listed_frequencies

        self._tokenizer, self._listed = tokenizer, listed_frequencies()

    def __getitem__(self, word: str) -> int:
        book = self._tokenizer._book
        if word in book.splits:
            return 0
        if word in book.entries:
            return book.frequencies.get(word) or self._listed.get(word, 1)
        return self._listed[word]

    def __iter__(self) -> Iterator[str]:
        return chain(self._listed, self._added())

    def __len__(self) -> int:
        return len(self._listed) + len(self._added())

    def _added(self) -> list[str]:
        book = self._tokenizer._book
        return [word for word in {**book.entries, **book.splits} if word not in self._listed]


def as_text(text: Text) -> str:
    """Bytes are read as jieba reads them: as UTF-8, or else as GBK."""
    if isinstance(text, str):
        return plain(text)
    if not isinstance(text, bytes | bytearray):
        raise TypeError(f"expected a str or bytes, not {type(text).__name__}: {text!r:.60}")
    try:
        return text.decode("utf-8")
    except UnicodeDecodeError:
        return text.decode("gb18030")


dt = Tokenizer()
