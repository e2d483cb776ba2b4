"""jieba's ``Tokenizer``: a dictionary that can change, over a ``Tagger`` that cannot."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from wordclass._native.exact_types import plain
from wordclass.dictionary.index import EntryTag, entries_of
from wordclass.errors import UsageError
from wordclass.files import FilePath, TextFile
from wordclass.integrations.jieba.compat import NEW_WORD, JiebaCompat
from wordclass.integrations.jieba.results import Vocabulary, with_spaces
from wordclass.tagger import Tagger, load

__all__ = ["Tokenizer", "as_text", "dt"]

Text = str | bytes


class _Built(NamedTuple):
    """What the first ``changes`` changes to a dictionary led to."""

    changes: int
    tagger: Tagger
    vocabulary: Vocabulary


class Tokenizer:
    """Cuts with its own dictionary. ``HMM`` and ``use_paddle`` are accepted, and change nothing.

    ``model`` is "zh", "zh-ud", a path or a ``Tagger``; ``dictionary`` is a file of entries.
    """

    def __init__(self, dictionary: FilePath | None = None, *, model: Tagger | FilePath = "zh"):
        self._model = model
        self._entries: dict[str, EntryTag] = {}
        self._splits: dict[str, list[int]] = {}
        # A tagger is made when it is next needed, so that a change costs next to nothing.
        self._changed: list[str] = []
        self._built: _Built | None = None
        if dictionary is not None:
            self.load_userdict(dictionary)

    def tagger(self) -> Tagger:
        """A ``Tagger`` with jieba's words and flags, and the dictionary as it is now."""
        return self._current().tagger

    def set_model(self, model: Tagger | FilePath) -> None:
        """Change the model, and keep the dictionary."""
        self._model, self._built = model if isinstance(model, Tagger) else load(model), None

    def initialize(self, dictionary: FilePath | None = None) -> None:
        """Open the model now, not at the first cut."""
        if dictionary is not None:
            self.set_dictionary(dictionary)
        self._current()

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        """Words that concatenate to the text; with ``cut_all``, every known word in it."""
        text = sentence if type(sentence) is str else as_text(sentence)
        built = self._current()
        words = with_spaces(text, built.tagger.tokenize(text))
        return built.vocabulary.all_words(words) if cut_all else words

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        """Each word's known parts of two characters, then of three, then the word."""
        return self._current().vocabulary.search_words(self.lcut(sentence))

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        """Each word with its start and end; any other mode adds ``cut_for_search``'s parts."""
        if not isinstance(unicode_sentence, str):
            raise UsageError(f"tokenize takes a str, not {type(unicode_sentence).__name__}")
        words = self.lcut(unicode_sentence)
        yield from self._current().vocabulary.tokens(words, mode != "default")

    def add_word(self, word: Text, freq: int | str | None = None, tag: str | None = None) -> None:
        """Keep a word whole. Of a frequency only zero matters: it means ``del_word``."""
        text = as_text(word)
        if text.strip():
            is_deleted = freq is not None and int(freq) == 0
            self._change(*entries_of({text: False if is_deleted else tag})[:2])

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
            self._change(*read_dictionary(f)[:2])
            return
        lines = (line.encode() if isinstance(line, str) else line for line in f)
        data = b"\n".join(line.removesuffix(b"\n") for line in lines)
        name = str(getattr(f, "name", "the dictionary"))
        self._change(*parse_dictionary(TextFile(io.BytesIO(data), name))[:2])

    def set_dictionary(self, dictionary_path: FilePath) -> None:
        """Put a file's entries in the place of all that were added. The model's words stay."""
        self.__dict__ = Tokenizer(dictionary_path, model=self._model).__dict__

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_built": None}

    def _change(self, words: list[str], tags: list[EntryTag]) -> None:
        for word, tag in zip(words, tags, strict=True):
            # Adding a word again without a tag keeps the tag that it has.
            self._entries[word] = (self._entries.get(word) or None) if tag is None else tag
            if tag is False:
                self._splits[word] = []
            else:
                self._splits.pop(word, None)
        self._changed += words

    def _split(self, pieces: list[str]) -> None:
        word = "".join(pieces)
        if len(word.split()) > 1 or word != word.strip():
            self.del_word(word)
        else:
            entries_of({word: None})  # refuses a word that is too long
            self._splits[word] = list(map(len, pieces))
            self._changed.append(word)

    def _current(self) -> _Built:
        built = self._built
        if built is None or built.changes != len(self._changed):
            built = self._built = self._build(built)
        return built

    def _build(self, old: _Built | None) -> _Built:
        base = self._model if isinstance(self._model, Tagger) else load(self._model)
        done, tagger = (0, base) if old is None else (old.changes, old.tagger)
        changed = self._changed[done:]
        vocabulary = Vocabulary(base, self._entries)
        if entries := self._tags_of(changed, vocabulary):
            tagger = tagger.with_dictionary(entries)
        compat = partial(JiebaCompat, dict(self._splits))
        return _Built(done + len(changed), Tagger(tagger._engine.with_compat(compat)), vocabulary)

    def _tags_of(self, words: list[str], vocabulary: Vocabulary) -> Mapping[str, EntryTag]:
        tags = {word: self._entries[word] for word in words if word in self._entries}
        return {
            word: NEW_WORD if tag is None and not vocabulary.model_knows(word) else tag
            for word, tag in tags.items()
        }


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
