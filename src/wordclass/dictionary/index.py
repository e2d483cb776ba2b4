"""A user's dictionary: its entries as a section to save, and an index that finds them in text."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from itertools import chain

import cython
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.strings import Characters, characters_of, code_at
from cython.cimports.wordclass.dictionary import index
from cython.cimports.wordclass.dictionary.index import Index

from wordclass._native.exact_types import plain
from wordclass._native.light_typing import Literal, NamedTuple
from wordclass._native.memory import zeroed
from wordclass.errors import DataError, ModelError
from wordclass.interfaces import MAX_LABELS
from wordclass.section import Section

__all__ = [
    "MAX_ENTRY",
    "Dictionary",
    "Entries",
    "EntryTag",
    "EntryValue",
    "build_dictionary",
    "entries_of",
    "word_set",
]

# A tag, None to let the tagger decide, or False for "never one word".
EntryTag = str | None | Literal[False]
EntryValue = EntryTag | tuple[str | None, str]  # or a tag and a lemma

MAX_ENTRY: int = index.LONGEST_ENTRY
_HINTS_PER_ENTRY = 24


class Entries(NamedTuple):
    """Words and lemmas have single spaces, and no other blanks."""

    words: list[str]
    tags: list[EntryTag]
    lemmas: dict[str, str]


@cython.final
@cython.cclass
class Dictionary:
    """If a word has two entries, the later wins.

    It is immutable unless it has ``room`` for more entries. Those reach only the index and not the
    section, so no ``Tagger`` that a user holds has such a dictionary.
    """

    index: Index
    has_never: cython.bint
    has_untagged: cython.bint
    _room: cython.Py_ssize_t

    def __init__(self, section: Section, room: int = 0) -> None:
        self.section, self._room = section, room
        self.tags = tuple(section.setting("tags", list))
        if len(self.tags) > MAX_LABELS or not all(isinstance(tag, str) for tag in self.tags):
            raise ModelError("its dictionary's tags are damaged")
        self._numbers = _numbered(self.tags)
        try:
            words = str(section.array("words", "B"), "utf-8", "surrogatepass")
        except UnicodeError:
            raise ModelError("its dictionary's words are damaged") from None
        values = section.array("values", "H", words.count("\n"))
        slot_count = 2 << ((len(values) + room) * 3 // 4).bit_length()
        hint_count = 4096 << ((len(values) + room) * _HINTS_PER_ENTRY // 8192).bit_length()
        self._slot_memory, self._hint_memory = zeroed(8 * slot_count), zeroed(hint_count // 4)
        self.index.slots = cython.cast(cython.p_ulonglong, address_of(self._slot_memory))
        self.index.hints = cython.cast(cython.p_uchar, address_of(self._hint_memory))
        self.index.slot_mask, self.index.hint_mask = slot_count - 1, hint_count - 1
        self._opening_memory = zeroed(hint_count // 8)
        self.index.openings = cython.cast(cython.p_uchar, address_of(self._opening_memory))
        self.index.opening_mask = hint_count - 1
        self._insert_all(words, values)

    @property
    def has_lemmas(self) -> bool:
        return "lemmas" in self.section.arrays

    def lemmas(self) -> dict[str, str]:
        """The lemmas that entries give, by word."""
        lines = str(self.section.arrays.get("lemmas", b""), "utf-8", "replace").split("\n")
        return dict(zip(lines[::2], lines[1::2], strict=False))

    def put(self, word: str, tag: EntryTag) -> bool:
        """Add an entry in place, unless there is no room or the tag is new.

        No memory moves, so other threads may go on matching.
        """
        if self._room == 0 or tag not in self._numbers:
            return False
        self._room -= 1
        self._insert_all(word + "\n", array("H", [self._numbers[tag]]))
        return True

    def __reduce__(self) -> tuple[object, ...]:
        arrays = {name: bytes(view) for name, view in self.section.arrays.items()}
        return _unpickle, (self.section.settings, arrays)

    def _insert_all(self, words: str, values: object) -> cython.int:
        table: cython.pointer[Index] = cython.address(self.index)
        value: cython.p_ushort = cython.cast(cython.p_ushort, address_of(values))
        text: Characters = characters_of(words)
        value_limit: cython.int = index.FIRST_TAG + len(self.tags)
        state: cython.ulonglong = index.EMPTY_STATE
        previous: cython.uint = 0
        start: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(len(words)):
            code: cython.uint = code_at(cython.address(text), i)
            if i == start + 1:
                index.add_opening(table, previous, code)
            if code != index.END_OF_ENTRY:
                if i > start and index.is_checkpoint(previous, code):
                    index.add_hint(table, state, index.MAY_GO_ON)
                state, previous = absorb(state, code), code
                continue
            index.add_hint(table, state, index.MAY_END)
            kind: cython.int = value[0] & ~index.FORCED
            if not (index.NEVER <= kind < value_limit and 0 < i - start <= index.LONGEST_ENTRY):
                raise ModelError("its dictionary has a damaged entry")
            self.has_never = self.has_never or kind == index.NEVER
            self.has_untagged = self.has_untagged or kind == index.UNTAGGED
            key: cython.ulonglong = scramble(state)
            index.slot_for(table, key)[0] = key >> 16 << 16 | value[0]
            state, start, value = index.EMPTY_STATE, i + 1, value + 1
        return 0


def value_of(
    table: cython.pointer[Index], word: cython.p_uint, length: cython.Py_ssize_t
) -> cython.uint:
    """The value of the entry for exactly this word, without ``FORCED``; else ``ABSENT``."""
    state: cython.ulonglong = index.state_of(word, length)
    if not index.hints_for(table, state) & index.MAY_END:
        return cython.cast(cython.uint, index.ABSENT)
    return cython.cast(cython.uint, index.slot_for(table, scramble(state))[0] & (index.FORCED - 1))


def build_dictionary(
    entries: Entries,
    force: bool,
    base: Dictionary | None = None,
    room: int = 0,
    later_tags: Sequence[str] = (),
) -> Dictionary:
    """The entries of ``base``, then these. ``room`` and ``later_tags`` are for ``put``."""
    words, tags, lemmas = entries
    known = () if base is None else base.tags
    names = [tag for tag in dict.fromkeys((*known, *tags, *later_tags)) if isinstance(tag, str)]
    if len(names) > MAX_LABELS:
        raise DataError(f"the dictionary has {len(names):,} tags; the limit is {MAX_LABELS:,}")
    numbers = {tag: n | (index.FORCED if force else 0) for tag, n in _numbered(names).items()}
    arrays = {
        "words": "\n".join([*words, ""]).encode("utf-8", "surrogatepass"),
        "values": array("H", [numbers[tag] for tag in tags]).tobytes(),
    }
    if base is not None:
        arrays = {name: bytes(base.section.arrays[name]) + arrays[name] for name in arrays}
        kept = base.lemmas()
        for word in words if kept else ():
            kept.pop(word, None)  # the later entry wins as a whole
        lemmas = kept | lemmas
    if lemmas:
        arrays["lemmas"] = "\n".join(chain(*lemmas.items())).encode(errors="replace")
    return Dictionary(Section({"tags": names}, arrays), room)


def _numbered(tags: Sequence[str]) -> dict[EntryTag, int]:
    numbers: dict[EntryTag, int] = {tag: index.FIRST_TAG + i for i, tag in enumerate(tags)}
    return {**numbers, False: index.NEVER, None: index.UNTAGGED}


def word_set(lines: str) -> Dictionary:
    """Untagged entries, each of which ends in a line feed."""
    values = array("H", [index.UNTAGGED]) * lines.count("\n")
    return Dictionary(Section({"tags": []}, {"words": lines.encode(), "values": values.tobytes()}))


def entries_of(mapping: Mapping[str, EntryValue]) -> Entries:
    entries = Entries([], [], {})
    for word, value in mapping.items():
        tag, lemma = value if isinstance(value, tuple) and len(value) == 2 else (value, "")
        if not isinstance(word, str):
            raise TypeError(f"a dictionary's word must be a str, not {word!r:.60}")
        if not (tag is None or tag is False or isinstance(tag, str)) or not isinstance(lemma, str):
            raise TypeError(
                f"the tag of {word!r:.60} must be a str, None or False, or a pair of a tag and a "
                f"lemma, not {value!r:.60}"
            )
        entry = " ".join(plain(word).split())
        if not 0 < len(entry) <= MAX_ENTRY:
            raise DataError(f"the entry {word!r:.60} must have from 1 to {MAX_ENTRY} characters")
        entries.words.append(entry)
        entries.tags.append(None if tag == "" else plain(tag))
        entries.lemmas.pop(entry, None)
        if lemma.strip():
            entries.lemmas[entry] = " ".join(lemma.split())
    return entries


def _unpickle(settings: dict[str, object], arrays: dict[str, bytes]) -> Dictionary:
    return Dictionary(Section(settings, arrays))
