"""A dictionary that can change, over engines that are made for one that cannot.

Changes are only noted, and the next cut catches up with them. It writes them into the engine's own
index while that has room, so a cut after ``add_word`` does not cost a new engine.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from wordclass.dictionary.index import Dictionary, Entries, EntryTag, build_dictionary
from wordclass.files import FilePath
from wordclass.integrations.jieba.compat import NEW_WORD, JiebaCompat
from wordclass.integrations.jieba.parcels import SentOnce
from wordclass.tagger import Tagger, load

if TYPE_CHECKING:
    from wordclass.integrations.jieba.search import Finder

__all__ = ["Wordbook"]

_LEAST_ROOM = 1024  # entries
_WHOLE_AGAIN = "whole"  # the tag, among the words taken apart, of one that was added again


class Wordbook(SentOnce):
    """``splits`` has the lengths of some words' pieces, or none if they were just deleted."""

    def __init__(
        self, model: Tagger | FilePath, entries: Any = (), splits: Any = (), frequencies: Any = ()
    ) -> None:
        self.model = model
        self.entries: dict[str, EntryTag] = dict(entries)
        self.splits: dict[str, Sequence[int]] = dict(splits)
        self.frequencies: dict[str, int] = dict(frequencies)
        self.changed = [*self.entries, *self.splits]
        self._live: _Built | None = None
        self._snapshot: _Built | None = None

    @property
    def version(self) -> int:  # type: ignore[override]
        return len(self.changed)

    def copy(self, model: Tagger | FilePath) -> Wordbook:
        return Wordbook(model, self.entries, self.splits, self.frequencies)

    def __reduce__(self) -> tuple[Any, ...]:
        return Wordbook, (self.model, self.entries, self.splits, self.frequencies)

    def add(self, words: Iterable[str], tags: Iterable[EntryTag], frequency: int = 0) -> None:
        for word, tag in zip(words, tags, strict=True):
            before = self._facts(word)
            # Adding a word again without a tag keeps the tag that it has.
            self.entries[word] = (self.entries.get(word) or None) if tag is None else tag
            if tag is False:
                self.splits[word] = ()
            else:
                self.splits.pop(word, None)
            if frequency:
                self.frequencies[word] = frequency
            if self._facts(word) != before:
                self.changed.append(word)

    def _facts(self, word: str) -> tuple[object, ...]:
        return self.entries.get(word, ()), self.splits.get(word), self.frequencies.get(word)

    def split(self, pieces: Sequence[str]) -> None:
        self.splits["".join(pieces)] = list(map(len, pieces))
        self.changed.append("".join(pieces))

    def live(self) -> _Built:
        """It follows later changes, so it must not be handed out."""
        built = self._live
        if built is None or (built.version != len(self.changed) and not built.catch_up(self)):
            built = self._live = _Built(self, built, max(_LEAST_ROOM, len(self.entries) // 4))
        return built

    def snapshot(self) -> Tagger:
        if self._snapshot is None or self._snapshot.version != self.version:
            self._snapshot = _Built(self, self._snapshot or self._live, 0)
        return self._snapshot.tagger


class _Built:
    """An engine for a wordbook's first ``version`` changes, with ``room`` for more."""

    def __init__(self, book: Wordbook, old: _Built | None, room: int) -> None:
        self.base: Tagger = old.base if old else _opened(book.model)
        self.model = model = self.base._engine.models[-1]
        self.dictionary: Dictionary | None = (old or self.base._engine).dictionary
        self.version = self._in_section = book.version
        changed = book.changed[old._in_section if old else 0 : self.version]
        if words := [word for word in dict.fromkeys(changed) if word in book.entries]:
            entries = Entries(words, [self._tag_of(word, book) for word in words], {})
            # A tag that the engine lacks would cost a new one.
            likely = [NEW_WORD, *(label.tag for label in model.tagger.labels)] if room else []
            self.dictionary = build_dictionary(entries, False, self.dictionary, room, likely)
        elif self.dictionary is not None:
            self.dictionary = Dictionary(self.dictionary.section, room)
        cuts = {model.fold(word): lengths for word, lengths in dict(book.splits).items()}
        apart = Entries(list(cuts), [None if lengths else False for lengths in cuts.values()], {})
        self._cuts, self._apart = cuts, build_dictionary(apart, False, None, room, [_WHOLE_AGAIN])
        self._unjoined = self.base._engine.with_dictionary(self.dictionary)
        self.engine = self._unjoined.with_compat(partial(JiebaCompat, self._apart, cuts))
        self.tagger = Tagger(self.engine)

    @cached_property
    def _finder(self) -> Finder:
        from wordclass.integrations.jieba.search import Finder

        return Finder(self.engine, self._unjoined, self._apart)

    def finder(self) -> Finder:
        self._finder.version = self.version
        return self._finder

    def catch_up(self, book: Wordbook) -> bool:
        """Whether all the changes could be made in place."""
        version = book.version
        for word in book.changed[self.version : version]:
            if word in book.entries and not (
                self.dictionary is not None and self.dictionary.put(word, self._tag_of(word, book))
            ):
                return False
            folded, lengths = self.model.fold(word), book.splits.get(word)
            if lengths:
                self._cuts[folded] = lengths
            elif lengths is not None:
                self._cuts.setdefault(folded, ())  # another thread may be about to read its cuts
            tag: EntryTag = _WHOLE_AGAIN if lengths is None else None if lengths else False
            if folded in self._cuts and not self._apart.put(folded, tag):
                return False
        self.version = version
        return True

    def _tag_of(self, word: str, book: Wordbook) -> EntryTag:
        tag = book.entries[word]
        if tag is not None:
            return tag
        folded, knows = self.model.fold(word), getattr(self.model.tokenizer, "knows", None)
        is_known = (knows and knows(folded)) or self.model.tagger.lexicon.counts(folded)
        return None if is_known else NEW_WORD


def _opened(model: Tagger | FilePath) -> Tagger:
    return model if isinstance(model, Tagger) else load(model)
