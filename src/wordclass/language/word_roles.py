"""What the rules for spaced text know of one language: the roles of its special words."""

from collections.abc import Iterator
from typing import Any

import cython
from cython.cimports.wordclass._native.characters import copy_text
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.language.word_roles import (
    ABBREVIATION,
    CALENDAR,
    CAPITAL_ABBREVIATION,
    CLIPPED,
    CLITIC,
    ELIDED,
    ENDING,
    EXTENSION,
    FUSED,
    LAST_ITEM,
    LINKING,
    LONGEST_LISTED,
    NUMBERING,
    OPENER,
    PREFIX,
    REPORTING,
    TITLE,
    UNIT,
    WHOLE,
    Listed,
    hash_word,
    outline_of,
)

from wordclass.errors import ModelError
from wordclass.language import english
from wordclass.section import Section

_ROLES = {
    "title": TITLE,
    "abbreviation": ABBREVIATION,
    "capital_abbreviation": CAPITAL_ABBREVIATION,
    "numbering": NUMBERING,
    "prefix": PREFIX,
    "clitic": CLITIC,
    "clipped": CLIPPED,
    "ending": ENDING,
    "unit": UNIT,
    "whole": WHOLE,
    "elided": ELIDED,
    "extension": EXTENSION,
    "linking": LINKING,
    "opener": OPENER,
    "calendar": CALENDAR,
    "last_item": LAST_ITEM,
    "reporting": REPORTING,
}
_IN_ANY_LANGUAGE = {
    "extension": """txt pdf doc docx xls xlsx ppt pptx rtf csv tsv json xml yaml yml toml htm html
        css js ts py rb rs cpp java php asp sh md exe dll zip gz tar jpg jpeg png gif svg bmp
        mp3 mp4 wav avi mov wpd""",
    "whole": "c++ c# f#",
}


class Rules:
    """Built from the settings ``rules``, and optionally ``split_hyphens`` and ``words``.

    ``words`` maps the names of roles to more words, with spaces between them.
    """

    _slots: cython.pointer[Listed]

    def __init__(self, section: Section) -> None:
        name = section.setting("rules", str)
        if name not in ("english", "generic"):
            raise ModelError(f"the rules for text should be english or generic, not {name!r:.60}")
        self.is_english = name == "english"
        self.splits_hyphens = bool(section.settings.get("split_hyphens", self.is_english))
        own_words = section.setting("words", dict) if "words" in section.settings else {}
        entries = [*_entries(_IN_ANY_LANGUAGE), *_entries(own_words)]
        if self.is_english:
            entries += _entries(english.ROLES)
            entries += [(x.replace("|", ""), FUSED * x.index("|")) for x in english.FUSED.split()]

        slot_count = 4 << len(entries).bit_length()
        self._array = bytearray(slot_count * cython.sizeof(Listed))
        self._slots = cython.cast(cython.pointer[Listed], address_of(self._array))
        self._mask = slot_count - 1
        codes = cython.declare(cython.uint[LONGEST_LISTED])  # type: ignore[misc]
        for word, roles in entries:
            if len(word) <= LONGEST_LISTED:
                copy_text(word, codes)
                key: cython.ulonglong = hash_word(codes, len(word))
                slot: cython.pointer[Listed] = self.slot(key)
                slot.key = key
                slot.roles |= roles
                outline: cython.uint = outline_of(codes, len(word))
                self.outline_roles[outline] |= roles  # type: ignore[attr-defined]

    def slot(self, key: cython.ulonglong) -> cython.pointer[Listed]:
        """The slot that holds ``key``, or else an empty one."""
        i: cython.size_t = key & self._mask
        while self._slots[i].key != key and self._slots[i].key != 0:
            i = (i + 1) & self._mask
        return self._slots + i


def _entries(lists: dict[str, Any]) -> Iterator[tuple[str, int]]:
    for role, words in lists.items():
        if role not in _ROLES or not isinstance(words, str):
            raise ModelError(f"the rules for text hold a word list that is not valid: {role!r:.60}")
        for word in words.split():
            yield word, _ROLES[role]
